package hclscan

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// generator writes random expressions over the fixture's variables. They are
// well typed, since the evaluator does not unify the types of what it never reads.
//
// In a form, <S> is a string, <N> a number, <B> a bool, <L> a list of strings,
// <Z> a set of them, <M> a map of them, <O> a list of objects, <P> a pattern and
// <C> a filter. <S+> and its like may use the strings that the form binds, _k and _x.
type generator struct {
	random        *rand.Rand
	leaves, forms map[byte][]string
	hole          *regexp.Regexp
}

const generatedTypes = "SSSNBBLLZMO"

func newGenerator(random *rand.Rand, moreStrings ...string) *generator {
	g := &generator{random: random, leaves: leaves(), forms: forms(), hole: regexp.MustCompile(`<[A-Z]\+?>`)}
	g.leaves['S'] = append(g.leaves['S'], moreStrings...)
	return g
}

func (g *generator) any(depth int) string {
	return g.expression(generatedTypes[g.random.IntN(len(generatedTypes))], depth, nil)
}

func (g *generator) expression(typ byte, depth int, bound []string) string {
	if typ == 'C' {
		depth++
	}
	if depth <= 0 || g.random.IntN(5) == 0 {
		if typ == 'S' && len(bound) > 0 && g.random.IntN(3) > 0 {
			return oneOf(g.random, bound...)
		}
		return oneOf(g.random, g.leaves[typ]...)
	}
	return g.fill(oneOf(g.random, g.forms[typ]...), depth, bound)
}

func (g *generator) fill(form string, depth int, bound []string) string {
	inner := slices.Clone(bound)
	for _, name := range []string{"_k", "_x"} {
		if unique := name[1:] + strconv.Itoa(len(bound)); strings.Contains(form, name) {
			form, inner = strings.ReplaceAll(form, name, unique), append(inner, unique)
		}
	}
	return g.hole.ReplaceAllStringFunc(form, func(hole string) string {
		if hole[2] == '+' {
			return g.expression(hole[1], depth-1, inner)
		}
		return g.expression(hole[1], depth-1, bound)
	})
}

func leaves() map[byte][]string {
	return map[byte][]string{
		'S': {`var.s`, `var.s`, `var.t`, `"a"`, `"a"`, `"b"`, `""`, `"1"`, `"a:b"`, `":"`, `" B-é\n"`, `"true"`},
		'N': {`var.n`, `var.n`, `0`, `0`, `1`, `1`, `2`, `3`, `(-1)`, `1.5`},
		'B': {`var.b`, `var.b`, `var.c`, `true`, `false`},
		'L': {`var.l`, `var.l`, `var.l`, `[]`, `["a"]`, `["b", "a", "b"]`, `["", "1"]`},
		'Z': {`var.z`, `var.z`, `toset(["b", "a"])`},
		'M': {`var.m`, `var.m`, `{}`, `{ a = "b" }`, `{ b = "a", a = "1" }`},
		'O': {`var.o`, `var.o`, `[{ name = "a", on = true, tags = ["b"] }]`},
		'C': {`var.c`},
		'P': {
			`"a"`, `"[a-f]+"`, `"^[^:]*"`, `"[^:]*$"`, `"\\d"`, `".?"`, `"b*"`, `"kms:eu"`, `"(?i)^CRN"`, `"\\b\\w"`,
			`"[0-9a-f]{4}-[0-9a-f]{4}"`, `":+"`,
		},
	}
}

func forms() map[byte][]string {
	return map[byte][]string{
		'S': {
			`(<B> ? <S> : <S>)`, `(<B> ? <S> : <S>)`, `"${<S>}-${<S>}"`, `"${<S>}${<S>}"`, `"n${<N>}"`, `"${<B>}${""}"`,
			`"%{ if <B> }${<S>}%{ else }b%{ endif }"`, `"%{ for _x in <L> }${<S+>},%{ endfor }"`, `(<B> ? <N> : "a")`,
			`<L>[<N>]`, `<L>[0]`, `<L>[1]`, `<M>[<S>]`, `<M>.a`, `<M>["b"]`, `<O>[<N>].name`, `try(<S>, <S>)`, `try(<L>[<N>], <M>[<S>], "b")`,
			`chomp(<S>)`, `coalesce(<S>, <S>)`, `coalesce(<L>...)`, `element(<L>, <N>)`, `file("note.txt")`, `file( abspath("a/../note.txt"))`,
			`format("%s/%v", <S>, <S>)`, `format("%d%%%s", <N>, <N>)`, `format("%3s|%q|%.1f", <S>, <S>, <N>)`,
			`join(<S>, <L>)`, `join(",", <L>, <Z>)`, `jsondecode(jsonencode({ a = <S>, b = <N> })).a`, `jsonencode(<M>)`,
			`jsonencode([<S>, <N>, <B>, <Z>])`, `jsondecode("{\"a\": \"${<S>}\"}").a`, `lookup(<M>, <S>, <S>)`, `lookup(<M>, <S>)`,
			`lower(<S>)`, `upper(<S>)`, `title(<S>)`, `nonsensitive(sensitive(<S>))`, `one(<L>)`, `one(<Z>)`, `regex(<P>, <S>)`,
			`regex("^(.*):([^:]+)", <S>)[1]`, `regex("(?P<x>a)|(?P<y>.)", <S>).y`, `replace(<S>, <S>, <S>)`,
			`replace(<S>, "/${<P>}/", <S>)`, `replace(<S>, "/([^:]+):/", "$1${<S>}")`, `split(":", <S>)[<N>]`, `substr(<S>, <N>, <N>)`,
			`substr(<S>, -9, 9)`, `tostring(<N>)`, `tostring(<B>)`, `trim(<S>, <S>)`, `trimprefix(<S>, <S>)`, `trimsuffix(<S>, <S>)`,
			`trimspace(<S>)`, `urlencode(<S>)`, `base64decode(base64encode(<S>))`, `sha256(<S>)`, `strrev(<S>)`, `indent(<N>, <S>)`,
			`yamlencode(<M>)`, `yamldecode(yamlencode({ a = <S> })).a`, `templatestring(lower("$${a}-$${b}"), { a = <S>, b = <N> })`,
		},
		'N': {
			`(<B> ? <N> : <N>)`, `(<N> + <N>)`, `(<N> - <N>)`, `(<N> * <N>)`, `(<N> / 3)`, `(<N> % 2)`, `(-<N>)`, `abs(<N>)`, `ceil(<N>)`,
			`floor(<N>)`, `index(<L>, <S>)`, `length(<L>)`, `length(<L>)`, `length(<M>)`, `length(<Z>)`, `length(<S>)`, `length(<O>)`,
			`max(<N>, <N>)`, `min([<N>, <N>]...)`, `sum([<N>, <N>])`, `sum([for _x in <L> : <N+>])`, `tonumber(<S>)`, `try(<N>, <N>)`,
			`length(range(<N>))`, `[for i, _x in <L> : i][<N>]`, `[for i, _x in tolist(<Z>) : i][0]`,
		},
		'B': {
			`(<S> == <S>)`, `(<S> == <S>)`, `(<S> != <S>)`, `(<S> == "a")`, `(<S> == null)`, `(<N> == <N>)`, `(<B> == <B>)`, `(<L> == <L>)`,
			`(<M> != <M>)`, `(<Z> == <Z>)`, `(<S> == <N>)`, `(<B> == <S>)`, `(<L> == <Z>)`, `(<N> < <N>)`, `(<N> <= <N>)`, `(<N> > <N>)`,
			`(<N> >= <N>)`, `(length(<L>) > 0)`, `(<B> && <B>)`, `(<B> || <B>)`, `(!<B>)`, `(<B> ? <B> : <B>)`,
			`alltrue([for _x in <L> : <B+>])`, `anytrue([for _x in <L> : <B+>])`, `anytrue([for _k, _x in <M> : <B+>])`,
			`alltrue([<B>, <B>])`, `anytrue(<O>[*].on)`, `can(<S>)`, `can(<N>)`, `can(<B>)`, `can(<L>)`, `can(<M>)`, `contains(<L>, <S>)`,
			`contains(<Z>, <S>)`, `endswith(<S>, <S>)`, `startswith(<S>, <S>)`, `strcontains(<S>, <S>)`, `tobool(<S>)`,
		},
		'L': {
			`[<S>]`, `[<S>, <S>]`, `(<B> ? <L> : <L>)`, `(<B> ? [<S>] : [])`, `[for _x in <L> : <S+>]`, `[for _x in <L> : _x if <C+>]`,
			`[for _x in <L> : <S+> if _x != "a"]`, `[for _k, _x in <M> : <S+> if <C+>]`, `[for _k, _x in <Z> : <S+>]`, `(<O>[*].name)`,
			`[for o in <O> : o.name if o.on]`, `(<S>[*])`, `(<Z>[*])`, `coalescelist(<L>, <L>)`, `compact(<L>)`, `concat(<L>, <L>)`,
			`concat([], [for _x in <L> : <L+>]...)`, `distinct(<L>)`, `flatten([concat(<L>), [<S>, var.z]])`, `flatten([for _x in <L> : concat(<L+>)])`,
			`flatten(<O>[*].tags)`, `keys(<M>)`, `values(<M>)`, `regexall(<P>, <S>)`, `reverse(<L>)`, `slice(<L>, <N>, <N>)`,
			`slice(<L>, 0, 1)`, `sort(<L>)`, `split(<S>, <S>)`, `split(":", <S>)`, `tolist(<Z>)`, `tolist(["${<S>}.", <N>])`, `try(<L>, <L>)`,
			`formatlist("%s-%s", <L>, <S>)`, `formatlist("%s%s", <L>, <L>)`, `chunklist(<L>, <N>)[0]`, `matchkeys(<L>, <L>, <L>)`,
			`transpose({ a = <L>, b = <L> })[<S>]`,
			`[for p in setproduct(<L>, <L>) : p[0] if p[1] != "a"]`, `{ for _x in <L> : <S+> => _x... }[<S>]`,
		},
		'Z': {`toset(<L>)`, `toset(<L>)`, `setunion(<Z>, <Z>)`, `setintersection(<Z>, <Z>)`, `setsubtract(<Z>, <Z>)`, `(<B> ? <Z> : <Z>)`},
		'M': {
			`{ a = <S>, b = <S> }`, `{ (<S>) = <S>, a = <S> }`, `{ b = <S>, (<S>) = <S> }`, `(<B> ? <M> : <M>)`, `(<B> ? { a = <S> } : {})`,
			`merge(<M>, <M>)`, `merge(<M>, <M>, <M>)`, `merge([for _x in <L> : <M+>]...)`, `{ for _x in <L> : <S+> => <S+> }`,
			`{ for _k, _x in <M> : _k => <S+> if <C+> }`, `{ for _x in <Z> : _x => <S+> }`, `tomap(<M>)`, `zipmap(<L>, <L>)`,
			`zipmap([<S>, <S>], [<S>, <S>])`, `try(<M>, <M>)`, `jsondecode(jsonencode(<M>))`,
		},
		'O': {`[for _x in <L> : { name = <S+>, on = <B+>, tags = <L+> }]`, `concat(<O>, <O>)`, `[for o in <O> : o if o.name != try(<S>, "a")]`},
		// OpenTofu sees a filter fail even if there is no element to test, so these never fail.
		'C': {`try(<B> == true, false)`, `try(<S> == <S>, false)`, `try(<S> != "a", true)`},
		'P': leaves()['P'],
	}
}

// variableValues writes a value for each variable of the fixture that the generator uses.
func variableValues(random *rand.Rand, texts ...string) map[string]string {
	several := func(element func() string) string {
		elements := make([]string, random.IntN(4))
		for i := range elements {
			elements[i] = element()
		}
		return strings.Join(elements, ", ")
	}
	text := func() string { return strconv.Quote(oneOf(random, texts...)) }
	truth := func() string { return oneOf(random, "true", "false") }
	list := func() string { return "[" + several(text) + "]" }
	orNull := func(value string) string {
		if random.IntN(12) == 0 {
			return "null"
		}
		return value
	}
	return map[string]string{
		"s": orNull(text()), "t": text(), "n": orNull(oneOf(random, "0", "1", "2", "-1", "0.5")), "b": orNull(truth()), "c": truth(),
		"l": orNull("[" + several(func() string { return orNull(text()) }) + "]"), "z": list(),
		"m": orNull("{" + several(func() string { return text() + " = " + text() }) + "}"),
		"o": "[" + several(func() string { return "{ name = " + text() + ", on = " + truth() + ", tags = " + list() + " }" }) + "]",
	}
}

func ordinaryTexts() []string { return []string{"a", "a", "b", "b", "", "1", "01", "true", "a:b", "c"} }
