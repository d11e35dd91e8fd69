package wiring

import (
	"maps"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// anyValue is the text of an attribute that limits nothing.
const anyValue = "*"

// policySide reads a subject or a target, by IAM's names for its attributes.
func (pr *policyReader) policySide(u *model.Use, schema catalog.PolicySide) map[string]*model.Argument {
	side := map[string]*model.Argument{}
	argument := func(attribute, name string) *model.Argument {
		if side[attribute] == nil {
			side[attribute] = &model.Argument{Name: name, Use: u, Spec: &catalog.Argument{Needs: catalog.Anything}}
		}
		return side[attribute]
	}
	body := pr.resources.body(u.Resource)
	for _, attribute := range slices.Sorted(maps.Keys(schema.Arguments)) {
		if field := body.Get(schema.Arguments[attribute]); field.IsWritten() {
			pr.ids.addCandidates(argument(attribute, schema.Arguments[attribute]), field.Alternatives())
		}
	}
	describedCall, _ := u.Resource.DescribedCall()
	for _, block := range body.Blocks(schema.Blocks) {
		for _, t := range pr.attributeTests(block) {
			if t.isWildcard && t.attribute == model.ServiceName && schema.Blocks == catalog.Policies().Target.Blocks {
				// A pattern does not settle whether the target is a KMS.
				t.attribute = ""
			}
			name := schema.Blocks
			if t.attribute != "" {
				name += "." + t.attribute
			}
			a := argument(t.attribute, name)
			pr.ids.addCandidates(a, []hclscan.Alternative{t.value})
			a.Candidates[len(a.Candidates)-1].Wildcard = t.isWildcard
			// A null argument is left out, but a block must have a value.
			a.Spec.Required = describedCall == "" && !slices.ContainsFunc(a.Candidates, func(c *model.Candidate) bool { return c.Text == anyValue })
		}
	}
	return side
}

// attributeTest is one thing that an attribute's block may demand.
type attributeTest struct {
	// attribute is empty if the demand cannot be told.
	attribute  string
	value      hclscan.Alternative
	isWildcard bool
}

func (pr *policyReader) attributeTests(block hclscan.Field) []attributeTest {
	var tests []attributeTest
	for _, name := range block.Get("name").Alternatives() {
		if name.Kind == hclscan.Failure || (pr.formsOnly && name.Text == model.AccountID) {
			continue
		}
		attribute := ""
		if name.Kind == hclscan.Text && hclscan.IsLiteral(name.Text) {
			attribute = name.Text
		}
		operators := block.Get("operator").Alternatives()
		if operators == nil {
			operators = []hclscan.Alternative{{Kind: hclscan.Null}}
		}
		for _, value := range block.Get("value").Alternatives() {
			whenWritten := value.When.And(name.When)
			for _, operator := range operators {
				if value.When = whenWritten.And(operator.When); value.When.Possible() {
					tests = append(tests, applyOperator(attribute, operator, value))
				}
			}
		}
	}
	return tests
}

// applyOperator turns a test into one for equality where it can.
func applyOperator(attribute string, operator, value hclscan.Alternative) attributeTest {
	hasWildcards := strings.ContainsAny(value.Text, "*?")
	isFlag := value.Text == "true" || value.Text == "false"
	switch {
	case model.IsBlank(operator) || operator.Text == "stringEquals" || model.IsBlank(value):
	case operator.Text == "stringExists" && value.Text == "true":
		value.Text = anyValue
	case operator.Text == "stringMatch" && (!hasWildcards || value.Text == anyValue):
	case operator.Text == "stringMatch" && takesWildcards(attribute, value.Text):
		return attributeTest{attribute: attribute, value: value, isWildcard: true}
	case operator.Reason != "" && !hasWildcards && !isFlag:
		// Every operator that takes such a value tests for equality.
	default:
		attribute = ""
	}
	return attributeTest{attribute: attribute, value: value}
}

// takesWildcards is false for the IDs, whose form is judged, and for a pattern that is partly unknown.
func takesWildcards(attribute, pattern string) bool {
	return attribute != model.ServiceInstance && attribute != model.ResourceID && hclscan.IsLiteral(pattern) && !strings.ContainsAny(pattern, `[\`)
}
