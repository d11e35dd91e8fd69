package applylog

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kmscheck/kmscheck/internal/catalog"
)

// matcher compares whole words only, so that line breaks and quoting make no
// difference, and a code is not found inside a request's ID.
type matcher struct {
	known   []catalog.CloudError
	phrases [][]string
}

func newMatcher(known []catalog.CloudError) matcher {
	m := matcher{known: known}
	for _, e := range known {
		phrases := []string{words(e.Code)}
		for _, text := range e.Texts {
			phrases = append(phrases, words(text))
		}
		m.phrases = append(m.phrases, phrases)
	}
	return m
}

// find lists the errors whose code or text is in text.
func (m matcher) find(text string) []*catalog.CloudError {
	text = words(text)
	var found []*catalog.CloudError
	for i, phrases := range m.phrases {
		if slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) }) {
			found = append(found, &m.known[i])
		}
	}
	return found
}

// quotedSpace is white space as it is written inside a JSON string.
var quotedSpace = strings.NewReplacer(`\n`, " ", `\t`, " ", `\r`, " ")

// words is text in lower case, with one space before and after each word.
func words(text string) string {
	isBreak := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(quotedSpace.Replace(text)), isBreak), " ") + " "
}

// canGive reports whether a resource of the type can give the error. An empty type is one that is not known.
func canGive(typ string, e *catalog.CloudError) bool {
	return typ == "" || len(e.Types) == 0 || slices.ContainsFunc(e.Types, func(prefix string) bool { return strings.HasPrefix(typ, prefix) })
}
