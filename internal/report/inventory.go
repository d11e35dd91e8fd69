package report

import (
	"cmp"
	"io"
	"slices"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

const inventoryVersion = 1

// InventoryJSON writes the inventory as a flat list of uses.
func InventoryJSON(w io.Writer, r validate.Report, _ Options) error {
	uses := orEmpty(sortedUses(r))
	for i := range uses {
		uses[i].Policies = orEmpty(uses[i].Policies)
	}
	return writeJSON(w, struct {
		Version     int                   `json:"version"`
		Protections []validate.Protection `json:"protections"`
		Unchecked   []finding.Unchecked   `json:"unchecked"`
		Problems    []finding.Problem     `json:"problems"`
	}{inventoryVersion, uses, orEmpty(r.Unchecked), orEmpty(r.Problems)})
}

// sortedUses orders a copy of the inventory so that groups are adjacent.
func sortedUses(r validate.Report) []validate.Protection {
	return slices.SortedStableFunc(slices.Values(r.Inventory), func(a, b validate.Protection) int {
		return cmp.Or(
			cmp.Compare(a.Root, b.Root), cmp.Compare(instanceLabel(a), instanceLabel(b)), cmp.Compare(a.Key, b.Key),
			cmp.Compare(a.Consumer, b.Consumer), cmp.Compare(a.Argument, b.Argument),
		)
	})
}

// groups splits uses into runs that share a label.
func groups(uses []validate.Protection, label func(validate.Protection) string) [][]validate.Protection {
	var runs [][]validate.Protection
	for i, use := range uses {
		if i == 0 || label(use) != label(uses[i-1]) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], use)
	}
	return runs
}

func rootLabel(use validate.Protection) string { return Escape(cmp.Or(use.Root, ".")) }

func instanceLabel(use validate.Protection) string {
	return qualified(cmp.Or(use.Instance, "unknown instance"), use.Service, use.InstanceRegion)
}

func keyLabel(use validate.Protection) string { return Escape(cmp.Or(use.Key, "unknown key")) }

func consumerLabel(use validate.Protection) string {
	return qualified(use.Consumer, use.ConsumerRegion)
}

func argumentLabel(use validate.Protection) string {
	if use.Conditional {
		return qualified(use.Argument, "conditional")
	}
	return Escape(use.Argument)
}

// qualified is "name (a, b)", with as many qualifiers as are known.
func qualified(name string, qualifiers ...string) string {
	if known := join(", ", qualifiers...); known != "" {
		name += " (" + known + ")"
	}
	return Escape(name)
}
