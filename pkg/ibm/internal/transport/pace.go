package transport

import (
	"context"
	"sync"
	"time"
)

// maxInterval is the slowest pace, unless Retry-After asks for a longer pause.
const maxInterval = 4 * time.Second

// pace spaces the requests to a host that limits their rate. The interval is
// zero until the first 429, doubles with each, and shrinks with each answer.
type pace struct {
	// turn is held by the one request that is to go next.
	turn chan struct{}

	mu       sync.Mutex
	interval time.Duration
	next     time.Time
	slowedAt time.Time
	// limitedSince is the time of the first 429 after the latest answer, or zero.
	limitedSince time.Time
}

// await returns when a request may be sent, or when ctx ends. It reports false
// if that time is too far off to wait for.
func (p *pace) await(ctx context.Context) bool {
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
	case <-ctx.Done():
		return true
	}
	// A 429 that arrives during the wait moves the time again.
	for wait := p.take(); wait > 0; wait = p.take() {
		if !fits(ctx, wait) {
			return false
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return true
		}
	}
	return true
}

// take uses up the next sending time if it has come, and otherwise says how far off it is.
func (p *pace) take() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if p.next.After(now) {
		return p.next.Sub(now)
	}
	p.next = now.Add(p.interval)
	return 0
}

// slowDown records a 429, and returns for how long the host has given nothing else.
func (p *pace) slowDown(sent time.Time, leastInterval, retryAfter time.Duration) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	// Requests that were under way together count as one.
	if !sent.Before(p.slowedAt) {
		p.interval, p.slowedAt = min(max(2*p.interval, leastInterval), maxInterval), now
	}
	if resume := now.Add(max(p.interval, retryAfter)); resume.After(p.next) {
		p.next = resume
	}
	if p.limitedSince.IsZero() {
		p.limitedSince = now
	}
	return now.Sub(p.limitedSince)
}

// speedUp records an answer.
func (p *pace) speedUp() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.interval -= p.interval / 8
	p.limitedSince = time.Time{}
}
