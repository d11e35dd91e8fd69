package source

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// ParseHCL parses a file in native syntax. Its error is an *Error.
func ParseHCL(name string, src []byte) (*hclsyntax.Body, error) {
	if err := guard(name, src, hcl.InitialPos, hclsyntax.LexConfig); err != nil {
		return nil, err
	}
	file, diags := hclsyntax.ParseConfig(src, name, hcl.InitialPos)
	if diags.HasErrors() {
		return nil, syntaxError(name, src, hcl.InitialPos, diags)
	}
	if err := findStrayBytes(name, src); err != nil {
		return nil, err
	}
	return file.Body.(*hclsyntax.Body), nil
}

// findStrayBytes refuses, outside comments, the two bytes that UTF-8 never uses.
// The lexer lets some through, and the evaluator has its own use for them.
func findStrayBytes(name string, src []byte) error {
	isStray := func(text []byte) bool { return bytes.IndexByte(text, 0xff) >= 0 || bytes.IndexByte(text, 0xfe) >= 0 }
	if !isStray(src) {
		return nil
	}
	tokens, _ := hclsyntax.LexConfig(src, name, hcl.InitialPos)
	for _, token := range tokens {
		if token.Type != hclsyntax.TokenComment && isStray(token.Bytes) {
			return &Error{name, token.Range.Start.Line, "is not valid UTF-8: save the file as UTF-8"}
		}
	}
	return nil
}

// ParseExpression parses one expression. Its error is an *Error.
func ParseExpression(name string, src []byte) (hclsyntax.Expression, error) {
	// The parentheses make the guard ignore line ends, as the parser does here.
	if err := guard(name, append([]byte("("), src...), hcl.InitialPos, hclsyntax.LexExpression); err != nil {
		return nil, err
	}
	expr, diags := hclsyntax.ParseExpression(src, name, hcl.InitialPos)
	if diags.HasErrors() {
		return nil, syntaxError(name, src, hcl.InitialPos, diags)
	}
	return expr, nil
}

// syntaxError reports the first error only: the rest usually follow from it.
func syntaxError(name string, src []byte, start hcl.Pos, diags hcl.Diagnostics) *Error {
	first := diags[0]
	for _, diag := range diags {
		if diag.Severity == hcl.DiagError {
			first = diag
			break
		}
	}
	err := &Error{File: name, Message: first.Summary}
	if first.Subject != nil {
		err.Line = first.Subject.Start.Line
	}
	if cause := savingFault(src, start, first); cause != "" {
		err.Message += ": " + cause
	} else if first.Detail != "" && !quotesSource(first) {
		err.Message += ": " + strings.Join(strings.Fields(first.Detail), " ")
	}
	return err
}

// repeatedText matches the ways in which HCL and encoding/json repeat their
// input: a quoted word, symbol or character, an index, and a code point.
var repeatedText = regexp.MustCompile(`"[^"\s]*[\pL\pN_][^"\s]*"|symbol "|character '|\[\d|U\+`)

// quotesSource reports whether a diagnostic's detail may repeat part of a value.
// Text that does not parse cannot say whether it is sensitive, so all counts as such.
func quotesSource(diag *hcl.Diagnostic) bool {
	// This one names an argument that has parsed, and where it was set first.
	return diag.Summary != "Attribute redefined" && repeatedText.MatchString(diag.Detail)
}

// savingFault names what an editor or a merge left on the faulty line, which
// the parser's own message does not make visible.
func savingFault(src []byte, start hcl.Pos, diag *hcl.Diagnostic) string {
	if diag.Subject == nil {
		return ""
	}
	at := diag.Subject.Start.Byte - start.Byte
	if at < 0 || at >= len(src) {
		return ""
	}
	line := src[bytes.LastIndexByte(src[:at], '\n')+1:]
	switch {
	case bytes.HasPrefix(line, []byte("<<<<<<<")), bytes.HasPrefix(line, []byte("=======")), bytes.HasPrefix(line, []byte(">>>>>>>")):
		return "this is a merge conflict marker; resolve the conflict"
	case bytes.HasPrefix(src[at:], []byte("\u00a0")):
		return "this is a non-breaking space; replace it with a plain space"
	case bytes.HasPrefix(src[at:], []byte("\u200b")), bytes.HasPrefix(src[at:], []byte("\ufeff")):
		return "this is an invisible character (a zero-width space or a stray byte order mark); delete it"
	case src[at] == 0 || src[at] == 0x1a:
		return "this is a control character (NUL or Ctrl-Z); delete it"
	case src[at] == '\r' && !bytes.HasPrefix(src[at:], []byte("\r\n")):
		return "this is a stray carriage return; end lines with LF or CRLF"
	}
	return ""
}
