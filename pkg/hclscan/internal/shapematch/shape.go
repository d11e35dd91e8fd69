package shapematch

import "strings"

// Shape is what is known of a stand-in's text. It never holds a colon, a
// slash, a space or a capital, and is never empty.
type Shape struct {
	// Samples are the texts it may be. In them, # is any hexadecimal digit.
	Samples []string
	// Open admits other words of letters, digits and dashes. A pattern is
	// still taken to treat those as it treats all the samples.
	Open bool
}

// HexDigits are what # stands for in a sample.
const HexDigits = "0123456789abcdef"

// Admits reports whether a token of this shape may stand for text.
func (s *Shape) Admits(text string) bool {
	if s.Open {
		return strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
	}
	for _, sample := range s.Samples {
		fits := len(sample) == len(text)
		for i := 0; fits && i < len(text); i++ {
			fits = sample[i] == text[i] && text[i] != '#' || (sample[i] == '#' && strings.IndexByte(HexDigits, text[i]) >= 0)
		}
		if fits {
			return true
		}
	}
	return false
}
