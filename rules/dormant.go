package rules

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// Symptoms judges the model of a root under other values of its variables, by
// the rules for switched-off paths. Like Check, it is meant for package validate.
func Symptoms(m *model.Model) []model.Symptom {
	var symptoms []model.Symptom
	for d, f := range switchedOffFindings(m) {
		symptoms = append(symptoms, model.Symptom{
			Fault: model.Fault{Rule: f.Rule, At: f.Range}, Address: f.Address, Minor: f.Severity == finding.Notice, InGraph: d.inGraph,
		})
	}
	return symptoms
}

func switchedOffFindings(m *model.Model) iter.Seq2[definition, finding.Finding] {
	return func(yield func(definition, finding.Finding) bool) {
		p := newPass(m)
		p.dormant = true
		for _, p.definition = range definitions() {
			if p.findings = nil; p.switchedOff {
				p.run(p)
			}
			for _, f := range p.findings {
				if !yield(p.definition, f) {
					return
				}
			}
		}
	}
}

// dormantFindings words the faults of a scenario, as warnings that say how to bring them about.
func dormantFindings(s *model.Scenario) []finding.Finding {
	var findings []finding.Finding
	for _, f := range switchedOffFindings(s.Model) {
		if f.Severity != finding.Notice && s.Faults[model.Fault{Rule: f.Rule, At: f.Range}] {
			f.Severity, f.When = finding.Warning, settingAsJSON(s.Setting, "")
			f.Message += " (dormant: switched off by " + listVariables(s.Setting) + ")"
			f.Effect = "with " + describeSetting(s.Setting) + ", " + f.Effect
			findings = append(findings, f)
		}
	}
	return findings
}

func listVariables(setting hclscan.Setting) string {
	const most = 3
	names := setting.Paths()
	if len(names) > most {
		return "var." + strings.Join(names[:most], ", var.") + " and others"
	}
	return "var." + strings.Join(names, ", var.")
}

// describeSetting gives as flags the values that a flag can carry, and the rest in words.
func describeSetting(setting hclscan.Setting) string {
	var flags, others []string
	for _, path := range setting.Paths() {
		switch value := setting[path]; {
		case !value.IsKnown():
			others = append(others, "a value for var."+path)
		case value.IsNull() || strings.Contains(path, "."):
			others = append(others, "var."+path+" = "+string(valueAsJSON(value)))
		case value.Type() == cty.String:
			flags = append(flags, "--var "+shellWord(path+"="+value.AsString()))
		default:
			flags = append(flags, "--var "+shellWord(path+"="+string(valueAsJSON(value))))
		}
	}
	if flags != nil {
		others = slices.Insert(others, 0, "`"+strings.Join(flags, " ")+"`")
	}
	return strings.Join(others, " and ")
}

func shellWord(text string) string {
	if strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789_-=.:/") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// settingAsJSON nests the values of the paths that start with a prefix.
func settingAsJSON(setting hclscan.Setting, prefix string) map[string]json.RawMessage {
	object := map[string]json.RawMessage{}
	for path := range setting {
		rest, ok := strings.CutPrefix(path, prefix)
		if !ok {
			continue
		}
		name, _, _ := strings.Cut(rest, ".")
		if value, whole := setting[prefix+name]; whole {
			object[name] = valueAsJSON(value)
		} else {
			// A map of valid JSON always encodes.
			object[name], _ = json.Marshal(settingAsJSON(setting, prefix+name+"."))
		}
	}
	return object
}

func valueAsJSON(value cty.Value) json.RawMessage {
	switch {
	case !value.IsKnown():
		return json.RawMessage(`"(any value)"`)
	case value.IsNull():
		return json.RawMessage("null")
	}
	// A known value of its own type always encodes.
	text, _ := ctyjson.Marshal(value, value.Type())
	return text
}
