package form

import (
	"slices"

	"github.com/kmscheck/kmscheck/internal/catalog"
)

// Accepts reports whether a value of a form may work in an argument. The form
// AnyCRN stands for both an instance's CRN and a key's, and is accepted if both are.
func Accepts(a *catalog.Argument, f catalog.Form) bool {
	switch {
	case f == catalog.AnyCRN:
		return Accepts(a, catalog.InstanceCRN) && Accepts(a, catalog.KeyCRN)
	case a.Needs == catalog.AnyCRN:
		return !IsBareID(f)
	}
	return f == a.Needs || a.Needs == catalog.Anything || slices.Contains(a.Tolerates, f) || slices.Contains(a.Doubts, f)
}
