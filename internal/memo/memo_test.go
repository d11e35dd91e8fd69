package memo

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
)

func TestFailureIsRememberedAndNotPrimedOver(t *testing.T) {
	var m Map[string, int]
	failure, calls := errors.New("failure"), 0
	for range 2 {
		if _, err := m.Get(t.Context(), "k", func() (int, error) { calls++; return 0, failure }); !errors.Is(err, failure) {
			t.Errorf("error %v, want %v", err, failure)
		}
		m.Prime("k", 1)
	}
	if calls != 1 {
		t.Errorf("%d calls, want 1", calls)
	}
}

func TestWaiterTakesOverFromACancelledCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var m Map[string, int]
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			_, err := m.Get(ctx, "k", func() (int, error) { <-ctx.Done(); return 0, ctx.Err() })
			if !errors.Is(err, context.Canceled) {
				t.Errorf("first caller: error %v, want context.Canceled", err)
			}
		}()
		synctest.Wait()
		go func() {
			synctest.Wait()
			cancel()
		}()
		if got, err := m.Get(t.Context(), "k", func() (int, error) { return 7, nil }); got != 7 || err != nil {
			t.Errorf("waiter: got %d, %v; want 7", got, err)
		}
	})
}

func TestComputeRemembersAValueButNotAPanic(t *testing.T) {
	var m Map[string, int]
	func() {
		defer func() { _ = recover() }()
		m.Compute("key", func() int { panic("abandoned") })
	}()
	first, second := m.Compute("key", func() int { return 1 }), m.Compute("key", func() int { return 2 })
	if first != 1 || second != 1 {
		t.Errorf("got %d and %d, want 1 both times", first, second)
	}
}
