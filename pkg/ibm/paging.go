package ibm

import (
	"slices"

	"github.com/kmscheck/kmscheck/pkg/ibm/internal/transport"
)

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

// kmsPageSize is the limit that each of the KMS's lists is asked for.
const kmsPageSize = 200

// allOffsets reads one of the KMS's lists, which have no cursor: a short page is the last.
func allOffsets[T any](id func(T) string, page func(offset int) ([]T, error)) ([]T, error) {
	seen := map[string]bool{}
	return allPages(transport.KMS, func(offset int) ([]T, int, error) {
		items, err := page(offset)
		size := len(items)
		// An item that is created meanwhile shifts the pages.
		items = slices.DeleteFunc(items, func(item T) bool { return seen[id(item)] })
		for _, item := range items {
			seen[id(item)] = true
		}
		switch {
		case err != nil || size < kmsPageSize:
			return items, 0, err
		case len(items) == 0:
			return nil, 0, transport.KMS.Malformed()
		}
		return items, offset + size, nil
	})
}

// orZero reads one of the SDKs' optional fields.
func orZero[T any](p *T) T {
	if p == nil {
		var zero T
		return zero
	}
	return *p
}
