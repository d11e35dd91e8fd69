package report

import (
	"fmt"
	"io"

	"github.com/kmscheck/kmscheck/pkg/validate"
)

// InventoryTree writes each root's instances, their keys, and what those protect.
func InventoryTree(w io.Writer, r validate.Report, o Options) error {
	var p page
	keyCount := 0
	for _, root := range groups(sortedUses(r), rootLabel) {
		p.line(o.paint(bold, rootLabel(root[0])))
		instances := groups(root, instanceLabel)
		for i, instance := range instances {
			underInstance := branch(&p, "", i == len(instances)-1, o.paint(blue, instanceLabel(instance[0])))
			keys := groups(instance, keyLabel)
			keyCount += len(keys)
			for j, key := range keys {
				underKey := branch(&p, underInstance, j == len(keys)-1, o.paint(green, keyLabel(key[0])))
				for k, use := range key {
					underUse := branch(&p, underKey, k == len(key)-1, consumerLabel(use))
					p.line(underUse, o.paint(faint, join(" at ", argumentLabel(use), place(use.File, use.Line, 0))))
					for _, policy := range use.Policies {
						p.line(underUse, o.paint(faint, "through "+Escape(policy)))
					}
					if len(use.Policies) == 0 {
						p.line(underUse, o.paint(faint, "no authorization found"))
					}
				}
			}
		}
		p.line()
	}
	problemLines(&p, r, o)

	total := fmt.Sprintf("%s of %s in %s.", Count(len(r.Inventory), "use"), Count(keyCount, "key"), Count(r.Summary.Roots, "root"))
	if len(r.Problems) > 0 {
		total = o.paint(red, "Incomplete: "+Count(len(r.Problems), "problem")+".") + " " + total
	}
	if len(r.Unchecked) > 0 {
		total += fmt.Sprintf(" %d unchecked (kmscheck --verbose says why).", len(r.Unchecked))
	}
	p.line(total)
	return p.writeTo(w)
}

// branch writes one node and returns the prefix of the lines under it.
func branch(p *page, prefix string, last bool, label string) string {
	if last {
		p.line(prefix, "└── ", label)
		return prefix + "    "
	}
	p.line(prefix, "├── ", label)
	return prefix + "│   "
}
