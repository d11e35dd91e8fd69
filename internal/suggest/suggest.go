// Package suggest finds the name that a user probably meant.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agext/levenshtein"
)

// maxName bounds the comparison, which is quadratic. Nothing longer is a typo.
const maxName = 100

// Nearest returns the choice closest to name, if one is close enough to be
// what was meant.
func Nearest(name string, choices []string) (string, bool) {
	if name == "" || len(name) > maxName {
		return "", false
	}
	name = fold(name)
	best, least := "", maxName
	for _, choice := range choices {
		folded := fold(choice)
		distance := levenshtein.Distance(name, folded, nil)
		typo := distance <= max(2, len(folded)/3) && distance < len(name)
		fragment := len(name) >= 4 && strings.Contains(folded, name)
		if (typo || fragment) && distance < least {
			best, least = choice, distance
		}
	}
	return best, best != ""
}

// Hint is `did you mean "x"?`, or otherwise when no choice is near name.
func Hint(name string, choices []string, otherwise string) string {
	if nearest, ok := Nearest(name, choices); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return otherwise
}

// Choice is Hint for a set that is short enough to be listed.
func Choice(name string, choices []string) string {
	return Hint(name, choices, "use "+List(choices))
}

// List joins choices as "a, b or c".
func List(choices []string) string {
	last := len(choices) - 1
	if last < 1 {
		return strings.Join(choices, "")
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

func fold(name string) string {
	return strings.ReplaceAll(strings.ToLower(name), "_", "-")
}
