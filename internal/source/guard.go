package source

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// The parser recurses without a bound, and a stack overflow cannot be
// recovered from. These limits are checked before it runs.
const (
	// MaxNesting bounds brackets, strings and template directives inside each other.
	MaxNesting = 1000
	// MaxChain bounds the operators, indexes and attributes of one expression.
	MaxChain = 10_000
	// MaxTokens bounds the words and punctuation marks of one file.
	MaxTokens = 1_500_000
	// MaxDigits bounds the length of a number, whose parsing takes quadratic time.
	MaxDigits = 1000
	// maxTemplateWork bounds the bytes that the parser copies to join the lines
	// of a file's templates, which also takes quadratic time. It allows one
	// heredoc of about 15,000 ordinary lines.
	maxTemplateWork = 8 << 30
	// pieceSize is what moving one piece of a template costs, in bytes.
	pieceSize = 16
)

type lexer func(src []byte, name string, start hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)

// guard refuses text that passes a limit. Counting bytes clears nearly every
// file; only the rest pay for a pass of the real lexer.
func guard(name string, src []byte, start hcl.Pos, lex lexer) error {
	c := count(src)
	if err := c.check(name); err != nil {
		return err
	}
	if c.clear() {
		return nil
	}
	// Lexing takes memory, and a fault in the start is a fault in the whole.
	const head = 128 << 10
	if len(src) > 8*head {
		tokens, _ := lex(src[:head], name, start)
		if err := checkTokens(name, tokens); err != nil {
			return err
		}
	}
	tokens, diags := lex(src, name, start)
	if diags.HasErrors() {
		return syntaxError(name, src, start, diags)
	}
	return checkTokens(name, tokens)
}

// census holds upper bounds, since it also counts inside strings and comments.
type census struct {
	tokens, openers, operators int
	// innermost counts the brackets that close after one word, as in list(string). They add one level in all.
	innermost int
	// digits is the longest run of characters that could form a number.
	digits int
	// templateWork is what joining the pieces of templates could cost.
	templateWork int64
}

// clear reports whether the counts alone show that no limit is passed.
func (c census) clear() bool {
	return c.openers-c.innermost < MaxNesting && c.openers+c.operators <= MaxChain && c.digits <= MaxDigits && c.templateWork <= maxTemplateWork
}

func (c census) check(name string) error {
	if c.tokens > MaxTokens {
		return &Error{File: name, Message: fmt.Sprintf("passes the limit of %d words and punctuation marks in one file: split it", MaxTokens)}
	}
	return nil
}

func count(src []byte) census {
	var c census
	var pieces int64
	inWord, digits := false, 0
	var lastMark byte
	for _, b := range src {
		isDigit := b >= '0' && b <= '9'
		if isDigit || b == '.' || b == 'e' || b == 'E' {
			digits++
			c.digits = max(c.digits, digits)
		} else {
			digits = 0
		}
		if isDigit || b == '_' || (b|0x20 >= 'a' && b|0x20 <= 'z') {
			if !inWord {
				c.tokens++
			}
			inWord = true
			continue
		}
		inWord = false
		if b == '\n' || b == '$' || b == '%' {
			pieces += 2
		}
		switch b {
		case ' ', '\t':
			continue
		case '(', '[', '{':
			c.openers++
		case ')':
			if lastMark == '(' {
				c.innermost++
			}
		case '!', '?', '-', '+', '*', '/', '%', '<', '>', '=', '&', '|', '.':
			c.operators++
		}
		c.tokens, lastMark = c.tokens+1, b
	}
	c.templateWork = pieces * (int64(len(src)) + pieceSize*pieces)
	return c
}

// level is one open bracket or template.
type level struct {
	closer hclsyntax.TokenType
	// byLine is set where a line end finishes an expression.
	byLine            bool
	chain, directives int
	// joined is the size of a template so far.
	joined int64
}

func checkTokens(name string, tokens hclsyntax.Tokens) error {
	levels := []level{{closer: hclsyntax.TokenEOF, byLine: true}}
	depth, chain := 0, 0
	var templateWork int64
	previous := hclsyntax.TokenNil
	for _, token := range tokens {
		top := &levels[len(levels)-1]
		open := func(closer hclsyntax.TokenType, cost int) {
			levels = append(levels, level{closer: closer, byLine: closer == hclsyntax.TokenCBrace})
			depth += cost
		}
		switch token.Type {
		case top.closer:
			if len(levels) > 1 {
				if top.closer != hclsyntax.TokenCQuote && top.closer != hclsyntax.TokenCHeredoc {
					depth--
				}
				depth -= top.directives
				chain -= top.chain
				levels = levels[:len(levels)-1]
			}
		case hclsyntax.TokenOParen:
			open(hclsyntax.TokenCParen, 1)
		case hclsyntax.TokenOBrack:
			top.chain++
			chain++
			open(hclsyntax.TokenCBrack, 1)
		case hclsyntax.TokenOBrace:
			open(hclsyntax.TokenCBrace, 1)
		case hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			open(hclsyntax.TokenTemplateSeqEnd, 1)
		case hclsyntax.TokenOQuote:
			open(hclsyntax.TokenCQuote, 0)
		case hclsyntax.TokenOHeredoc:
			open(hclsyntax.TokenCHeredoc, 0)
		case hclsyntax.TokenComma, hclsyntax.TokenNewline, hclsyntax.TokenComment:
			if token.Type == hclsyntax.TokenComma || (top.byLine && token.Bytes[len(token.Bytes)-1] == '\n') {
				chain -= top.chain
				top.chain = 0
			}
			if token.Type != hclsyntax.TokenComma {
				continue
			}
		case hclsyntax.TokenIdent:
			word := string(token.Bytes)
			if previous == hclsyntax.TokenOBrace && word == "for" {
				top.byLine = false
			}
			if previous == hclsyntax.TokenTemplateControl {
				template := &levels[len(levels)-2]
				if word == "if" || word == "for" {
					template.directives++
					depth++
				} else if (word == "endif" || word == "endfor") && template.directives > 0 {
					template.directives--
					depth--
				}
			}
		case hclsyntax.TokenStringLit, hclsyntax.TokenQuotedLit:
			templateWork, top.joined = templateWork+top.joined, top.joined+pieceSize+int64(len(token.Bytes))
			if templateWork > maxTemplateWork {
				return &Error{name, token.Range.Start.Line, "passes the template size limit of about 15,000 lines: move the text to a file of its own"}
			}
		case hclsyntax.TokenNumberLit:
			if len(token.Bytes) > MaxDigits {
				return numberError(name, token.Range.Start.Line)
			}
		default:
			if isOperator(token.Type) {
				top.chain++
				chain++
			}
		}
		previous = token.Type
		if depth > MaxNesting {
			return nestingError(name, token.Range.Start.Line)
		}
		if chain > MaxChain {
			return &Error{name, token.Range.Start.Line, fmt.Sprintf("passes the limit of %d operators chained in one expression: split it into locals", MaxChain)}
		}
	}
	return nil
}

func isOperator(t hclsyntax.TokenType) bool {
	switch t {
	case hclsyntax.TokenBang, hclsyntax.TokenQuestion, hclsyntax.TokenDot, hclsyntax.TokenAnd, hclsyntax.TokenOr,
		hclsyntax.TokenPlus, hclsyntax.TokenMinus, hclsyntax.TokenStar, hclsyntax.TokenSlash, hclsyntax.TokenPercent,
		hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual, hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq,
		hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq:
		return true
	}
	return false
}

func nestingError(name string, line int) error {
	return &Error{name, line, fmt.Sprintf("passes the nesting limit of %d levels: flatten it", MaxNesting)}
}

func numberError(name string, line int) error {
	return &Error{name, line, fmt.Sprintf("passes the number size limit of %d digits: write it as a string", MaxDigits)}
}
