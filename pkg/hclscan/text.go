package hclscan

import "github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"

// Shape is what is known of a stand-in's text. It never holds a colon, a
// slash, a space or a capital, and is never empty.
type Shape struct {
	// Samples are the texts it may be. In them, # is any hexadecimal digit.
	Samples []string
	// Open admits other words of letters, digits and dashes. A pattern is
	// still taken to treat those as it treats all the samples.
	Open bool
}

// StandIn returns a new token for text of a known shape. It may be joined with
// other text, and survives split, regex and their kin.
func (e *Evaluation) StandIn(shape *Shape) string {
	return e.symbols.StandIn((*shapematch.Shape)(shape))
}

// Show spells text for a user: a root variable's token by its name, and any
// other token as an ellipsis. It may be called after the evaluation has ended.
func (e *Evaluation) Show(text string) string { return e.symbols.Show(text) }

// IsLiteral reports whether text is free of tokens.
func IsLiteral(text string) bool { return shapematch.IsLiteral(text) }

// Redact replaces each token in text with mark.
func Redact(text, mark string) string { return shapematch.Redact(text, mark) }

// ReplaceTokens puts what replace returns in the place of each token in text.
func ReplaceTokens(text string, replace func(token string) string) string {
	return shapematch.ReplaceTokens(text, replace)
}

// AboutToken gives the shape of a stand-in or, for any other token, the reason why it is not known.
func (e *Evaluation) AboutToken(token string) (shape *Shape, reason string) {
	s := e.symbols.SymbolAt(token)
	return (*Shape)(s.Shape), s.Reason
}
