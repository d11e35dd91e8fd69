// Package memo remembers the results of slow calls, and lets concurrent
// callers share one call.
package memo

import (
	"context"
	"sync"
)

// Map holds one result, value or error, for each key. The zero Map is ready.
type Map[K comparable, V any] struct {
	mu    sync.Mutex
	calls map[K]*call[V]
}

type call[V any] struct {
	done  chan struct{}
	value V
	err   error
	// abandoned means that the caller gave up, so err says nothing of the key.
	abandoned bool
}

// Get returns the result for key, from fetch if there is none yet. It returns
// ctx.Err() as soon as ctx ends, and another caller then fetches in its place.
func (m *Map[K, V]) Get(ctx context.Context, key K, fetch func() (V, error)) (V, error) {
	for ctx.Err() == nil {
		c, first := m.claim(key)
		if first {
			go m.run(ctx, key, c, fetch)
		}
		select {
		case <-c.done:
			if !c.abandoned {
				return c.value, c.err
			}
		case <-ctx.Done():
		}
	}
	var none V
	return none, ctx.Err()
}

// Compute returns the value for key, from compute if there is none yet. It runs
// compute on the caller's goroutine. If that panics, the next caller computes anew.
func (m *Map[K, V]) Compute(key K, compute func() V) V {
	for {
		c, first := m.claim(key)
		if first {
			c.abandoned = true
			defer m.finish(key, c)
			c.value = compute()
			c.abandoned = false
			return c.value
		}
		if <-c.done; !c.abandoned {
			return c.value
		}
	}
}

// Prime gives key a value, unless it has a result or is being fetched.
func (m *Map[K, V]) Prime(key K, value V) {
	if c, first := m.claim(key); first {
		c.value = value
		close(c.done)
	}
}

func (m *Map[K, V]) claim(key K) (c *call[V], first bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if c, ok := m.calls[key]; ok {
		return c, false
	}
	if m.calls == nil {
		m.calls = map[K]*call[V]{}
	}
	c = &call[V]{done: make(chan struct{})}
	m.calls[key] = c
	return c, true
}

func (m *Map[K, V]) run(ctx context.Context, key K, c *call[V], fetch func() (V, error)) {
	defer m.finish(key, c)
	c.value, c.err = fetch()
	c.abandoned = c.err != nil && ctx.Err() != nil
}

// finish wakes those who wait for a call, and forgets it if it was abandoned.
func (m *Map[K, V]) finish(key K, c *call[V]) {
	defer close(c.done)
	if c.abandoned {
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.calls, key)
	}
}
