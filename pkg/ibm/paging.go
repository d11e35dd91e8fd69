package ibm

import "github.com/kmscheck/kmscheck/pkg/ibm/internal/transport"

// maxPages ends a listing whose server invents cursors for ever.
const maxPages = 1000

// allPages calls page with each cursor in turn, from the zero one until it
// returns the zero one.
func allPages[C comparable, T any](service transport.Service, page func(cursor C) (items []T, next C, err error)) ([]T, error) {
	var (
		all          []T
		cursor, none C
	)
	for seen := map[C]bool{}; !seen[cursor] && len(seen) < maxPages; {
		seen[cursor] = true
		items, next, err := page(cursor)
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
		if next == none {
			return all, nil
		}
		cursor = next
	}
	return nil, service.Malformed()
}

// orZero reads one of the SDKs' optional fields.
func orZero[T any](p *T) T {
	if p == nil {
		var zero T
		return zero
	}
	return *p
}
