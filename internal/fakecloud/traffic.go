package fakecloud

import (
	"net/http"
	"slices"
	"time"
)

// SetLatency delays every reply.
func (c *Cloud) SetLatency(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.latency = d
}

// LimitRate answers 429, without Retry-After, to all but the first few requests of each period.
func (c *Cloud) LimitRate(requests int, period time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.quota = quota{requests: requests, period: period}
}

type quota struct {
	requests, used int
	period         time.Duration
	renewal        time.Time
}

func (q *quota) allows(now time.Time) bool {
	if !now.Before(q.renewal) {
		q.used, q.renewal = 0, now.Add(q.period)
	}
	q.used++
	return q.period == 0 || q.used <= q.requests
}

// Requests counts the requests so far for the given calls, or for all.
func (c *Cloud) Requests(calls ...Call) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	total := 0
	for call, n := range c.requests {
		if len(calls) == 0 || slices.Contains(calls, call) {
			total += n
		}
	}
	return total
}

// PeakInFlight is the most requests that were being served at one time.
func (c *Cloud) PeakInFlight() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.peak
}

// Arrived is closed when the first request for call comes in.
func (c *Cloud) Arrived(call Call) <-chan struct{} { return c.arrived[call] }

func (c *Cloud) enter(call Call) (time.Duration, Fault) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.requests[call] == 0 {
		close(c.arrived[call])
	}
	c.requests[call]++
	c.inFlight++
	c.peak = max(c.peak, c.inFlight)
	if !c.quota.allows(time.Now()) {
		return c.latency, Status(http.StatusTooManyRequests)
	}
	return c.latency, c.nextFault(call)
}

func (c *Cloud) leave() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.inFlight--
}
