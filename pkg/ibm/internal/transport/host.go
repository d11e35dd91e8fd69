package transport

import (
	"context"
	"sync"
)

// maxStrikes is how many requests in a row must fail, on a host that does
// accept connections, before the fault is taken for the host's.
const maxStrikes = 3

// hostKey includes the service, since one gateway may front several.
type hostKey struct {
	service Service
	origin  string
}

// host remembers whether an endpoint is worth waiting for.
type host struct {
	// alive ends, with the reason as its cause, when the host is given up.
	alive  context.Context
	giveUp context.CancelCauseFunc
	pace   pace

	mu               sync.Mutex
	answers, strikes int
}

func (t *Transport) host(req Request) *host {
	key := hostKey{req.Service, origin(req.URL)}
	t.mu.Lock()
	defer t.mu.Unlock()
	h := t.hosts[key]
	if h == nil {
		h = &host{pace: pace{turn: make(chan struct{}, 1)}}
		h.alive, h.giveUp = context.WithCancelCause(context.Background())
		t.hosts[key] = h
	}
	return h
}

// ended says why no more should be sent to h within ctx, or is nil.
func (h *host) ended(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return context.Cause(h.alive)
}

func (h *host) answerCount() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.answers
}

func (h *host) answered() {
	h.pace.speedUp()
	h.mu.Lock()
	defer h.mu.Unlock()
	h.answers++
	h.strikes = 0
}

// failed records a request that was given up. It does not count against a
// host that has answered another since answerCount gave answersBefore.
func (h *host) failed(f *failure, answersBefore int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.answers != answersBefore {
		return
	}
	h.strikes++
	if f.kind != flaky || h.strikes >= maxStrikes {
		h.giveUp(f)
	}
}
