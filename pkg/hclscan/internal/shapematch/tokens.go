package shapematch

import "strings"

// A token in a string stands for a symbol. Its marks are bytes that UTF-8
// never uses, so no input can forge one.
const (
	TokenStart = "\xff"
	TokenEnd   = "\xfe"
)

// IsLiteral reports whether text is free of tokens.
func IsLiteral(text string) bool { return strings.IndexByte(text, TokenStart[0]) < 0 }

// Redact replaces each token in text with mark.
func Redact(text, mark string) string {
	return ReplaceTokens(text, func(string) string { return mark })
}

// ReplaceTokens puts what replace returns in the place of each token in text.
func ReplaceTokens(text string, replace func(token string) string) string {
	var out strings.Builder
	for text != "" {
		var literal, token string
		literal, token, text = CutToken(text)
		out.WriteString(literal)
		if token != "" {
			out.WriteString(replace(token))
		}
	}
	return out.String()
}

// CutToken splits text around its first token.
func CutToken(text string) (before, token, after string) {
	start := strings.IndexByte(text, TokenStart[0])
	if start < 0 {
		return text, "", ""
	}
	end := start + strings.IndexByte(text[start:], TokenEnd[0]) + 1
	return text[:start], text[start:end], text[end:]
}
