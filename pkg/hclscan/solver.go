package hclscan

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/logic"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/symbolic"
)

// Solver finds settings under which the conditions of an evaluation hold. It
// chooses among the values that the code compares the freed variables with. Other
// tests, such as a regular expression, are beyond it, so a setting is only a
// proposal until an evaluation under it has confirmed it. A variable without a
// value stays without one.
type Solver struct {
	e *Evaluation
	// inputs is nil once something more has been evaluated.
	inputs []*input
	// owners gives the input that an atom compares with a literal.
	owners map[logic.Atom]*input
	passes map[Guard]Condition
}

// Solver allows the evaluation so many more steps, for solving.
func (e *Evaluation) Solver(steps int) *Solver {
	e.meter.Allow(steps)
	return &Solver{e: e, passes: map[Guard]Condition{}}
}

// Solve finds a setting that includes fixed, makes c hold, and changes no value needlessly.
func (s *Solver) Solve(c Condition, fixed Setting) (Setting, bool) {
	table, f := s.e.logic, c.formula
	for _, in := range s.allInputs() {
		if value, ok := fixed[in.path]; ok {
			f = table.And(f, in.isSetTo(value))
		}
	}
	if f == logic.Never {
		return nil, false
	}
	// It is best if the outcome does not hang on a test that is beyond the solver.
	if sure := table.Not(table.Exists(table.Not(f), s.isBeyond)); sure != logic.Never {
		f = sure
	}
	// A word that has to change becomes another that its validation allows.
	for _, in := range s.inputsOf(f) {
		if _, ok := fixed[in.path]; !ok && in.kind() == configs.TypeString && !in.isBlank() && table.And(f, in.isUnchanged()) == logic.Never {
			f = table.And(f, s.validates(in.path).formula)
		}
	}
	if s.allInputs(); f == logic.Never {
		return nil, false
	}
	var changing []*input
	for _, in := range s.inputsOf(f) {
		if _, ok := fixed[in.path]; ok {
			continue
		}
		if kept := table.And(f, in.isUnchanged()); kept != logic.Never {
			f = kept
		} else {
			changing = append(changing, in)
		}
	}
	setting := Setting{}
	maps.Copy(setting, fixed)
	for _, in := range changing {
		choices := in.choices()
		i := slices.IndexFunc(choices, func(value cty.Value) bool { return table.And(f, in.is(value)) != logic.Never })
		if i < 0 {
			return nil, false
		}
		f, setting[in.path] = table.And(f, in.is(choices[i])), choices[i]
	}
	return setting, true
}

func (s *Solver) isBeyond(atom logic.Atom) bool { return s.owners[atom] == nil }

// Holds is the condition that the freed variables are as a setting says, and otherwise unchanged.
func (s *Solver) Holds(setting Setting) Condition {
	f := logic.Always
	for _, in := range s.allInputs() {
		if value, ok := setting[in.path]; ok {
			f = s.e.logic.And(f, in.isSetTo(value))
		} else {
			f = s.e.logic.And(f, in.isUnchanged())
		}
	}
	return s.e.condition(f)
}

// WithGivenValues is that of the solver's evaluation.
func (s *Solver) WithGivenValues(text string) string { return s.e.WithGivenValues(text) }

// Loosen adds to a setting, as unknown, the variables that c tests in ways that are beyond the solver.
func (s *Solver) Loosen(c Condition, setting Setting) Setting {
	s.allInputs()
	loose := Setting{}
	for _, atom := range s.e.logic.Atoms(c.formula) {
		for _, name := range s.e.symbols.VariablesTestedBy(atom) {
			if _, given := s.e.variables.freed[name]; given && s.isBeyond(atom) {
				loose[name] = cty.DynamicVal
			}
		}
	}
	maps.Copy(loose, setting)
	return loose
}

// Option is another value for a variable, or for one of its attributes.
type Option struct {
	Path  string
	Value cty.Value
	// FillsBlank is set if it gives a value to what is null or empty.
	FillsBlank bool
}

// Options lists the other values that some variables could be given.
func (s *Solver) Options(variables []string) []Option {
	var options []Option
	for _, name := range variables {
		v := s.e.top.call.Module.Variables[name]
		if s.e.named(configs.Reference{Variable: v}, s.e.top); s.e.variables.unknown[name] == nil {
			// It has not been freed, so nothing is known of the values that matter.
			options = append(options, Option{Path: name, Value: cty.DynamicVal})
		}
	}
	s.inputs = nil
	for _, in := range s.allInputs() {
		if name, _, _ := strings.Cut(in.path, "."); !slices.Contains(variables, name) {
			continue
		}
		current, given := in.literal()
		for _, value := range in.choices() {
			if literal, known := literalOf(value); !known || !given || literal != current {
				options = append(options, Option{in.path, value, !known && in.isBlank()})
			}
		}
	}
	return options
}

// Unchanged holds where a path has the value that it was given.
func (s *Solver) Unchanged(path string) Condition {
	if i := slices.IndexFunc(s.allInputs(), func(in *input) bool { return in.path == path }); i >= 0 {
		return s.e.condition(s.inputs[i].isUnchanged())
	}
	return Never()
}

// Passes holds where a guard lets Terraform go on.
func (s *Solver) Passes(g Guard) Condition {
	passes, ok := s.passes[g]
	if !ok {
		for m := range s.e.instances(func(n *configs.Call) bool { return n == g.call }) {
			passes = passes.Without(g.refusal(m).When)
		}
		s.passes[g], s.inputs = passes, nil
	}
	return passes
}

// validates holds where the root variable of a path passes its validations.
func (s *Solver) validates(path string) Condition {
	name, _, _ := strings.Cut(path, ".")
	root, passes := s.e.top.call, s.e.condition(logic.Always)
	for _, check := range root.Module.Named["variable."+name].Checks() {
		passes = passes.And(s.Passes(Guard{call: root, block: check.Block, condition: check.Condition}))
	}
	return passes
}

// WithoutSecrets makes unknown the texts of a setting that may not be printed.
func (s *Solver) WithoutSecrets(setting Setting) Setting {
	shown := maps.Clone(setting)
	for path, value := range setting {
		name, _, _ := strings.Cut(path, ".")
		if text, known := literalOf(value); known && value.Type() == cty.String && !slices.Contains([]string{"", "true", "false"}, text) &&
			(s.e.top.call.Module.Variables[name].Sensitive || s.e.values.WasSecret(text)) {
			shown[path] = cty.DynamicVal
		}
	}
	return shown
}

// Supplied holds where an alternative applies, and the variables that it is
// made from are not left null or empty.
func (s *Solver) Supplied(a Alternative) Condition {
	e, f := s.e, a.When.formula
	for _, symbol := range e.symbols.SymbolsIn(a.Text) {
		sources := []*symbolic.Symbol{symbol}
		for _, name := range symbol.Variables {
			sources = append(sources, e.variables.unknown[name])
		}
		for _, in := range s.allInputs() {
			if in.isBlank() && slices.ContainsFunc(sources, func(source *symbolic.Symbol) bool { return source.Origin() == in.symbol }) {
				literals := len(in.symbol.Literals())
				if f = e.logic.And(f, e.symbols.HasElements(in.symbol)); len(in.symbol.Literals()) > literals {
					s.inputs = nil
				}
			}
		}
	}
	return e.condition(f)
}

// Equals holds where an alternative is a text. A variable can be only a text that
// the code names, in a comparison or in the variable's validation.
func (s *Solver) Equals(a Alternative, text string) Condition {
	if a.Kind == Text && a.Text == text {
		return a.When
	}
	if a.Kind != Unknown {
		return Never()
	}
	symbol := a.value.Symbol
	for _, name := range symbol.Variables {
		s.validates(name)
	}
	if !slices.Contains(symbol.Literals(), text) {
		return Never()
	}
	return a.When.And(s.e.condition(s.e.symbols.Is(symbol, text)))
}

// allInputs lists the freed variables, each before its attributes.
func (s *Solver) allInputs() []*input {
	if s.inputs == nil {
		s.inputs, s.owners = []*input{}, map[logic.Atom]*input{}
		for _, name := range slices.Sorted(maps.Keys(s.e.variables.freed)) {
			s.addInput(&input{s.e.symbols, s.e.logic, name, s.e.variables.unknown[name], s.e.variables.freed[name]})
		}
	}
	return s.inputs
}

func (s *Solver) addInput(in *input) {
	s.inputs = append(s.inputs, in)
	for _, atom := range s.e.symbols.LiteralAtoms(in.symbol) {
		s.owners[atom] = in
	}
	if v := in.value; v.Kind == symbolic.KindMap && v.Listable() {
		for _, it := range v.Items {
			// The names in a secret are secret too.
			if member := s.e.symbols.ReadMember(in.symbol, it.Key); member != nil && hclsyntax.ValidIdentifier(it.Key) && (v.Trail == nil || !v.Trail.Secret) {
				s.addInput(&input{in.symbols, in.logic, in.path + "." + it.Key, member, s.e.values.Force(it.Lazy)})
			}
		}
	}
}

// inputsOf lists the inputs that f tests. Those that are null or empty come last,
// since to give one a value is the least surprising change.
func (s *Solver) inputsOf(f logic.Formula) []*input {
	tested := map[*input]bool{}
	for _, atom := range s.e.logic.Atoms(f) {
		tested[s.owners[atom]] = true
	}
	var filled, blank []*input
	for _, in := range s.inputs {
		if tested[in] && in.isBlank() {
			blank = append(blank, in)
		} else if tested[in] {
			filled = append(filled, in)
		}
	}
	return append(filled, blank...)
}
