package wiring

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// input is a place outside the catalog: a module's input, a resource's argument, or a parameter.
type input struct {
	path []string
	// suspect is false if only the inputs beside it could make it take a KMS value.
	suspect bool
	parts   func() []hclscan.Part
}

func newInput(path []string, suspect bool, parts func() []hclscan.Part) input {
	return input{path, suspect, sync.OnceValue(parts)}
}

func (in input) name() string { return strings.Join(in.path, ".") }

func (in input) pathOf(part hclscan.Part) []string { return slices.Concat(in.path, part.Path) }

// withoutBlanks leaves out the parts that are null or empty at the variables' present values.
func withoutBlanks(inputs []input) []input {
	given := make([]input, len(inputs))
	for i, in := range inputs {
		given[i] = newInput(in.path, in.suspect, func() []hclscan.Part {
			return slices.DeleteFunc(slices.Clone(in.parts()), func(p hclscan.Part) bool { return p.IsBlank })
		})
	}
	return given
}

// kmsInputs gives the positions of those inputs of one block that a KMS value may enter.
func (g *gapLister) kmsInputs(inputs []input) []int {
	// Objects are told apart by their paths, so the elements of a list count as one.
	objectOf := func(path []string) string { return strings.Join(path[:len(path)-1], ".") }
	kmsPolicies := map[string]bool{}
	for _, in := range inputs {
		if in.suspect {
			for _, part := range in.parts() {
				if ibm.IsKMS(part.Text) && catalog.NameOf(in.pathOf(part)...).SaysTargetService() {
					kmsPolicies[objectOf(in.pathOf(part))] = true
				}
			}
		}
	}
	var found []int
	for i, in := range inputs {
		mayBeTarget := kmsPolicies[objectOf(in.path)] && catalog.NameOf(in.path...).SaysTargetID()
		if (in.suspect || mayBeTarget) && slices.ContainsFunc(in.parts(), func(part hclscan.Part) bool {
			path := in.pathOf(part)
			name := catalog.NameOf(path...)
			isTarget := kmsPolicies[objectOf(path)] && name.SaysTargetID() && (!model.IsWord(part.Text) || ibm.IsUUID(part.Text))
			return isTarget || name.SaysKMS() || catalog.NameOf(part.Variable()).SaysKMS() || part.Holds(g.hasKMSValue)
		}) {
			found = append(found, i)
		}
	}
	return found
}

// hasKMSValue is isKMSValue, also for an identifier inside a longer text such as a script.
func (g *gapLister) hasKMSValue(text string, whole *hclscan.Resource) bool {
	if g.sources.isKMSValue(text, whole) || g.outside.kmsTokens[text] {
		return true
	}
	if len(text) <= uuidLength {
		return false
	}
	isBetweenIdentifiers := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(":/-", r)
	}
	for word := range strings.FieldsFuncSeq(hclscan.Redact(text, "x"), isBetweenIdentifiers) {
		if len(word) >= uuidLength && g.sources.isKMSValue(word, nil) {
			return true
		}
	}
	return false
}

const uuidLength = 36

func partsOf(values []hclscan.Alternative) []hclscan.Part {
	var parts []hclscan.Part
	for _, a := range values {
		parts = append(parts, a.Parts()...)
	}
	return parts
}
