// Package credential finds the literals in Terraform text that may be
// credentials, by the name that they are given to or by their own shape.
package credential

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

var (
	secretName = regexp.MustCompile(`pass(?:word|wd|phrase|code)|pwd|secret|token|credential|payload|connection_?string|` +
		`(?:api|access|private)[_-]?key|(?:^|[_-])(?:pass|auth|creds|psk|pin)(?:$|[_-])`)
	keyName    = regexp.MustCompile(`.key$`)
	kmsKeyName = regexp.MustCompile(`kms|kp|hpcs|crk|root|crypt|protect|standard`)
	// product is a service whose name says nothing about a value.
	product = regexp.MustCompile(`secrets?[_-]?manager`)

	guid = regexp.MustCompile(`^\s*[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}\s*$`)
	crn  = regexp.MustCompile(`^\s*(?:[\w-]+:keyRing:)?crn:v1(?::[\w./-]*){8}\s*$`)

	// setting is NAME=VALUE or its like in a comment, or in a script or JSON inside a string.
	setting     = regexp.MustCompile(`([\w-]+)[\\"']*\s*[=:]`)
	secretShape = regexp.MustCompile(`PRIVATE KEY-----|://[^/\s:@]*:[^/\s@]+@|\bBearer \S`)
	longWord    = regexp.MustCompile(`[\w+/-]{24,}`)
)

// Span is a range of bytes. End is exclusive.
type Span struct{ Start, End int }

// IsIdentifier reports whether text is a well-formed GUID or CRN.
func IsIdentifier(text string) bool { return guid.MatchString(text) || crn.MatchString(text) }

// Mask replaces each character of what Find finds with an asterisk, so that columns stay.
func Mask(text string) string {
	var out strings.Builder
	done := 0
	for _, span := range Find(text) {
		out.WriteString(text[done:span.Start])
		out.WriteString(strings.Repeat("*", utf8.RuneCountInString(text[span.Start:span.End])))
		done = span.End
	}
	return out.String() + text[done:]
}

// Find lists, in order, the literals and comments that may hold a credential.
// The text is HCL or JSON, and may be a fragment that does not parse.
func Find(text string) []Span {
	tokens, _ := hclsyntax.LexConfig([]byte(text), "", hcl.InitialPos)
	var spans []Span
	// names has, for each open bracket, what the names around it say of a value.
	names := []struct{ outer, own suspicion }{{}}
	for i, token := range tokens {
		top := &names[len(names)-1]
		suspected := max(top.outer, top.own)
		isSecret := false
		switch token.Type {
		case hclsyntax.TokenEqual, hclsyntax.TokenColon:
			top.own = max(top.own, suspect(nameBefore(tokens[:i])))
		case hclsyntax.TokenNewline, hclsyntax.TokenComma:
			top.own = innocent
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			names = append(names, struct{ outer, own suspicion }{outer: inside(tokens[:i+1], suspected)})
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
			names = names[:max(1, len(names)-1)]
		case hclsyntax.TokenNumberLit:
			isSecret = top.own == secret
		case hclsyntax.TokenQuotedLit, hclsyntax.TokenStringLit:
			isSecret = mayBeSecret(string(token.Bytes), suspected)
		case hclsyntax.TokenComment:
			isSecret = mayBeSecret(string(token.Bytes), innocent)
			// A line comment includes the line end that closes the value.
			if token.Range.End.Line > token.Range.Start.Line {
				top.own = innocent
			}
		}
		if start := token.Range.Start.Byte; isSecret {
			spans = append(spans, Span{start, start + len(strings.TrimRight(string(token.Bytes), "\r\n"))})
		}
	}
	return spans
}

// suspicion is what a name says of its value.
type suspicion int

const (
	innocent suspicion = iota
	// someKey is key material, or else the ID of a key.
	someKey
	secret
)

func suspect(name string) suspicion {
	name = product.ReplaceAllString(strings.ToLower(name), "")
	switch {
	case secretName.MatchString(name):
		return secret
	case keyName.MatchString(name) && !kmsKeyName.MatchString(name):
		return someKey
	}
	return innocent
}

// nameBefore is the word, quoted or not, that tokens end with.
func nameBefore(tokens hclsyntax.Tokens) string {
	switch n := len(tokens); {
	case n > 0 && tokens[n-1].Type == hclsyntax.TokenIdent:
		return string(tokens[n-1].Bytes)
	case n > 1 && tokens[n-1].Type == hclsyntax.TokenCQuote:
		return string(tokens[n-2].Bytes)
	}
	return ""
}

// inside is the suspicion within the bracket that tokens end with.
func inside(tokens hclsyntax.Tokens, around suspicion) suspicion {
	bracket, before := tokens[len(tokens)-1], tokens[:len(tokens)-1]
	const label = 3 // a quote, the text and a quote
	if n := len(before); n > label && string(before[n-label-1].Bytes) == "variable" {
		return suspect(nameBefore(before))
	}
	if bracket.Type == hclsyntax.TokenOBrack && len(before) > 0 {
		switch before[len(before)-1].Type {
		case hclsyntax.TokenIdent, hclsyntax.TokenCBrack, hclsyntax.TokenCParen:
			// An index picks a value, and is none.
			return innocent
		}
	}
	return around
}

func mayBeSecret(text string, byName suspicion) bool {
	switch {
	case strings.TrimSpace(text) == "", text == ":", crn.MatchString(text):
		return false
	case guid.MatchString(text):
		return byName == secret
	case byName != innocent, secretShape.MatchString(text):
		return true
	}
	for _, match := range setting.FindAllStringSubmatch(text, -1) {
		if suspect(match[1]) != innocent {
			return true
		}
	}
	for _, word := range longWord.FindAllString(text, -1) {
		if looksRandom(word) {
			return true
		}
	}
	return false
}

// looksRandom tells generated text from names and hexadecimal IDs, which seldom
// go from a small letter to a capital, and seldom have digits too.
func looksRandom(word string) bool {
	const leastHumps = 3
	humps := 0
	for i := 1; i < len(word); i++ {
		if unicode.IsLower(rune(word[i-1])) && unicode.IsUpper(rune(word[i])) {
			humps++
		}
	}
	return humps >= leastHumps && strings.ContainsFunc(word, unicode.IsDigit)
}
