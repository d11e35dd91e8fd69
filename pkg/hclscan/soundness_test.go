package hclscan

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/shapematch"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// world is one way for the unknowns to turn out.
type world struct {
	variables map[string]string
	// parts has the text of each stand-in, by its label.
	parts map[string]string
}

func newWorld(random *rand.Rand, texts ...string) world {
	w := world{variableValues(random, texts...), map[string]string{}}
	for _, address := range []string{"key.a", "key.b"} {
		for _, name := range []string{"guid", "region", "service"} {
			w.parts[address+"."+name] = spellOut(random, shapeOf(name))
		}
	}
	return w
}

func spellOut(random *rand.Rand, shape *shapematch.Shape) string {
	return strings.Map(func(r rune) rune {
		if r == '#' {
			return oneOf(random, []rune("ab1"+shapematch.HexDigits)...)
		}
		return r
	}, oneOf(random, shape.Samples...))
}

func (w world) variable(t *testing.T, e *Evaluation, name string) symbolic.Value {
	return e.applyDeclaration(e.eval(mustParse(t, w.variables[name]), &e.top.scope), e.top.call.Module.Variables[name], e.top)
}

// scope gives the variables their values, passed through change.
func (w world) scope(t *testing.T, e *Evaluation, change func(symbolic.Value) symbolic.Value) *scope {
	b := symbolic.NewMapBuilder(e.values)
	for name := range w.variables {
		b.Add(symbolic.Item{Key: name, Lazy: &symbolic.Lazy{Compute: func() symbolic.Value { return change(w.variable(t, e, name)) }}})
	}
	return e.top.scope.bind("var", symbolic.Ready(b.Value(symbolic.FlavorStructural)))
}

// outcome evaluates an expression with everything known.
func (w world) outcome(t *testing.T, root *Root, text string) (result any, known bool) {
	inEvaluation(t, root, func(e *Evaluation, host *keyHost) {
		host.part = func(address, name string) string { return w.parts[address+"."+name] }
		result, known = plain(e, e.eval(mustParse(t, text), w.scope(t, e, func(v symbolic.Value) symbolic.Value { return v })))
	})
	return result, known
}

// considers reports whether evaluating with nothing known allows for the real
// result, under conditions that agree with the world.
func (w world) considers(t *testing.T, root *Root, text string, actual any) (considered bool, withTokens string) {
	complete := inEvaluation(t, root, func(e *Evaluation, host *keyHost) {
		v := e.eval(mustParse(t, text), &e.top.scope)
		j, facts := judge{e, map[string]string{}}, logic.Always
		for _, label := range slices.Sorted(maps.Keys(w.parts)) {
			j.texts[host.part(label[:len("key.a")], label[len("key.a."):])] = w.parts[label]
		}
		for _, name := range slices.Sorted(maps.Keys(w.variables)) {
			unknown, value := e.eval(mustParse(t, "var."+name), &e.top.scope), w.variable(t, e, name)
			switch {
			case value.Contents == nil:
				facts = e.logic.And(facts, e.values.Equal(unknown, value))
				j.texts[unknown.Symbol.Token] = symbolic.ScalarText(value)
			case len(value.Items) == 0:
				facts = e.logic.And(facts, e.symbols.IsEmpty(unknown.Symbol))
			default:
				facts = e.logic.And(facts, e.symbols.HasElements(unknown.Symbol))
			}
		}
		if considered = e.logic.And(facts, j.admits(v, actual)) != logic.Never; !considered {
			withTokens = render(e, v)
		}
	})
	return considered || !complete, withTokens
}

func (w world) describe(text string) string {
	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(w.variables)) {
		if strings.Contains(text, "var."+name) {
			fmt.Fprintf(&out, " %s=%s", name, w.variables[name])
		}
	}
	if strings.Contains(text, "key.") {
		fmt.Fprint(&out, " ", w.parts)
	}
	return out.String()
}

// caught gives an expression a value even where it fails.
func caught(text string) string { return `try([` + text + `], "error")` }

// togetherForms ask several things of one value, whose answers must be possible together.
func togetherForms() []string {
	return []string{
		`[<B>, <B>]`, `[<N>, <L>]`,
		`[for v in [<L>] : [v[0] == "a", v[1] == "a", element(v, <N>) == "b"]]`,
		`[for v in [<L>] : [anytrue([for x in v : x == "a"]), alltrue([for x in v : x == "a"]), contains(v, "b")]]`,
		`[for v in [<L>] : [length([for x in v : x if x == "a"]) > 0, length([for x in v : x if x == "b"]) > 0]]`,
		`[for v in [<L>] : [for x in v : [for y in v : 1 if x == "a" && y == "b"]]]`,
		`[for v in [<L>] : flatten([for x in v : [for y in v : y if y == "b"] if x == "a"])]`,
		`[for v in [<L>] : [for p in setproduct(v, v) : 1 if p[0] == "a" && p[1] == "b"]]`,
		`[for v in [<L>] : merge([for x in v : x == "a" ? { k = 1, a = 1 } : { k = 2, b = 2 }]...)]`,
		`[for v in [<L>] : [for x in v : x == "a" ? 1 : 2][<N>]]`,
		`[for v in [<L>] : [for k, x in { for x in v : (x == "a" ? "p" : "q") => x... } : [k, length(x) > 1]]]`,
		`[for v in [<M>] : [lookup(v, "a", "") == "a", lookup(v, "b", "") == "b", lookup(v, <S>, "") == "a"]]`,
		`[for v in [<M>] : [length(v), length(keys(v)), values(v)]]`,
		`[for v in [tostring(<S>)] : [v == "1", try(tonumber(v) == 1, null), try(tobool(v), null), v == 1, v == true]]`,
		`[for v in [<N>] : [v == 1, v == "1", "${v}${""}" == "1", tostring(v) == 1]]`,
	}
}

// Whatever the unknowns turn out to be, the real result is among the
// alternatives. The oracle is the evaluator on known values, which the
// differential test holds against OpenTofu.
func TestRealResultIsAmongTheAlternatives(t *testing.T) {
	t.Parallel()
	random, cases := seeded(t, 1500)
	root, g := fixtureRoot(t, ""), newGenerator(random, "key.a.id", "key.a.guid", "key.b.guid")
	var complaints []string
	checks := 0
	for i := range cases {
		text := g.any(1 + random.IntN(3))
		if i%2 == 0 {
			text = g.fill(oneOf(random, togetherForms()...), 1+random.IntN(3), nil)
		}
		for range 3 {
			w := newWorld(random, ordinaryTexts()...)
			actual, known := w.outcome(t, root, caught(text))
			if !known {
				continue
			}
			// Outside try, evaluation is lazy and takes other paths.
			variants := []string{caught(text)}
			if actual != "error" {
				variants = append(variants, "["+text+"]")
			}
			for _, variant := range variants {
				checks++
				if ok, withTokens := w.considers(t, root, variant, actual); !ok {
					complaints = append(complaints, fmt.Sprintf("%s\n  with%s\n  is %#v, not %s", variant, w.describe(text), actual, withTokens))
					break
				}
			}
		}
	}
	t.Logf("%d expressions, %d checks", cases, checks)
	if checks < 3*cases {
		t.Errorf("only %d checks of %d expressions had a known outcome", checks, cases)
	}
	reportShortest(t, complaints)
}

// Only the variables hold a q or a 7, so text that has one came from them.
func TestNoExpressionLaundersASecret(t *testing.T) {
	t.Parallel()
	random, cases := seeded(t, 6000)
	root, g := fixtureRoot(t, ""), newGenerator(random)
	telltale := regexp.MustCompile(`(?i)q|7007`)
	var complaints []string
	secrets := 0
	for range cases {
		// With var.c unknown, secrets also pass through alternatives and doubtful items.
		text := strings.ReplaceAll(g.any(1+random.IntN(3)), "var.c", "local.off")
		w := newWorld(random, "q", "a:q", "qa", " Q ", "7007")
		inEvaluation(t, root, func(e *Evaluation, _ *keyHost) {
			check := func(printed string, history *symbolic.Trail) {
				if !telltale.MatchString(shapematch.Redact(printed, "")) {
					return
				}
				if secrets++; history == nil || !history.Secret {
					complaints = append(complaints, fmt.Sprintf("%s\n  with%s\n  gives %q unmarked", text, w.describe(text), printed))
				}
			}
			var visit func(symbolic.Value)
			visit = func(v symbolic.Value) {
				for _, o := range e.values.Branches(v) {
					switch v := o.Value; {
					case v.Kind == symbolic.KindFailure:
						check(strings.ReplaceAll(v.Text, "required", ""), nil)
					case v.Kind == symbolic.KindUnknown:
						check(v.Symbol.Reason, nil)
					case v.IsScalar():
						check(symbolic.ScalarText(v), v.Trail)
					case v.Contents != nil:
						for _, it := range e.values.ItemsOf(logic.Always, v) {
							check(it.Key, it.KeyTrail)
							visit(e.values.ValueOf(it))
						}
					}
				}
			}
			visit(e.eval(mustParse(t, text), w.scope(t, e, symbolic.Value.Secret)))
		})
	}
	t.Logf("%d expressions, %d secret texts", cases, secrets)
	if secrets < cases/10 {
		t.Errorf("only %d of %d results held a secret", secrets, cases)
	}
	reportShortest(t, complaints)
}
