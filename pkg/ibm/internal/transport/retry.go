package transport

import (
	"context"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"
)

// maxPause is the longest Retry-After that is worth waiting for.
const maxPause = time.Minute

// retry sends req until the host answers, or until more attempts are pointless.
func (t *Transport) retry(ctx context.Context, req Request) (Reply, error) {
	h := t.host(req)
	answers := h.answerCount()

	// Whoever finds the host dead ends this wait as well.
	alive, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(h.alive, stop)()

	for attempt := 1; ; attempt++ {
		if err := h.ended(ctx); err != nil {
			return Reply{}, err
		}
		reply, err := t.attemptAtPace(alive, h, req)
		if err == nil && !transient(reply.Status) {
			h.answered()
			return reply, nil
		}
		if err := h.ended(ctx); err != nil {
			return Reply{}, err
		}

		f := statusFailure(req, reply.Status)
		if err != nil {
			f = t.networkFailure(req, err)
		}
		// A time-out is slow to repeat: once, and only if others get through.
		hopeless := reply.Status == http.StatusTooManyRequests || f.kind == refused || f.kind == silent && (attempt > 1 || h.answerCount() == answers)
		wait := max(t.backoff(attempt), retryAfter(reply.Header, time.Now()))
		if hopeless || attempt >= t.config.Limits.Attempts || !fits(ctx, wait) {
			h.failed(f, answers)
			return Reply{}, f
		}
		select {
		case <-time.After(wait):
		case <-alive.Done():
		}
	}
}

// attemptAtPace sends req again for as long as a rate limit is worth waiting
// out, so a 429 that it returns is final.
func (t *Transport) attemptAtPace(ctx context.Context, h *host, req Request) (Reply, error) {
	limits := t.config.Limits
	for h.pace.await(ctx) {
		sent := time.Now()
		reply, err := t.attempt(ctx, req)
		if err != nil || reply.Status != http.StatusTooManyRequests {
			return reply, err
		}
		patience := limits.RateLimited
		if h.answerCount() == 0 {
			patience = limits.RateLimitedFromStart
		}
		if h.pace.slowDown(sent, limits.Backoff, retryAfter(reply.Header, time.Now())) > patience {
			h.giveUp(statusFailure(req, reply.Status))
			break
		}
	}
	return Reply{Status: http.StatusTooManyRequests}, nil
}

func transient(status int) bool {
	return status == http.StatusTooManyRequests || status == http.StatusRequestTimeout ||
		status >= 500 && status != http.StatusNotImplemented
}

// backoff has jitter, so that parallel requests do not return all at once.
func (t *Transport) backoff(attempt int) time.Duration {
	wait := t.config.Limits.Backoff << (attempt - 1)
	return wait + rand.N(wait/4+1)
}

// retryAfter reads the header in both its forms. It is not positive if absent.
func retryAfter(header http.Header, now time.Time) time.Duration {
	text := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(text, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(text); err == nil {
		return at.Sub(now)
	}
	return 0
}

// fits reports whether another attempt could follow a pause.
func fits(ctx context.Context, pause time.Duration) bool {
	deadline, ok := ctx.Deadline()
	return pause <= maxPause && (!ok || pause < time.Until(deadline))
}
