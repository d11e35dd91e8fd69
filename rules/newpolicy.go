package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/model"
	"github.com/kmscheck/kmscheck/pkg/ibm"
)

// policyTarget is a KMS instance in Terraform's syntax.
type policyTarget struct {
	service, guid string
	// call is the module call in whose module both are valid, or empty for the root.
	call string
}

// newPolicyAdvice writes a policy for each need. Each covers the whole instance
// and the whole source service, which is a scope that every service allows.
func newPolicyAdvice(u *model.Use, needs []model.Need, keys []*model.Candidate) string {
	target := targetOf(u, keys)
	var blocks []string
	for _, need := range needs {
		blocks = append(blocks, policyBlock(need, target))
	}
	enclosing := u.Resource.Enclosing()
	waiter := enclosing[sharedDepth(enclosing, target.call+".")]
	what, them := "this policy", "it"
	if len(needs) > 1 {
		what, them = "these policies", "them"
	}
	return fmt.Sprintf("add %s beside %s%s, and list %s in that block's depends_on:\n%s", what, waiter.Address, at(waiter.Header), them, strings.Join(blocks, "\n"))
}

func policyBlock(need model.Need, target policyTarget) string {
	schema := catalog.Policies()
	name := strings.ReplaceAll(need.Source, "-", "_") + "_to_kms"
	lines := []string{fmt.Sprintf("resource %q %q {", schema.Type, name)}
	set := func(argument, expression string) { lines = append(lines, argument+" = "+expression) }
	set(schema.Subject.Arguments[model.ServiceName], strconv.Quote(need.Source))
	if need.ResourceType != "" {
		set(schema.Subject.Arguments[model.ResourceType], strconv.Quote(need.ResourceType))
	}
	set(schema.Target.Arguments[model.ServiceName], target.service)
	set(schema.Target.Arguments[model.ServiceInstance], target.guid)
	roles := strconv.Quote(schema.Roles.Reader())
	if need.Delegator != "" {
		roles += ", " + strconv.Quote(schema.Roles.Delegator)
	}
	set(schema.Roles.Argument, "["+roles+"]")
	return string(hclwrite.Format([]byte(strings.Join(append(lines, "}"), "\n"))))
}

// targetOf names the instance of a use's key by the most direct reference that the user's code has for it.
func targetOf(u *model.Use, keys []*model.Candidate) policyTarget {
	key := keys[0]
	target := policyTarget{service: strconv.Quote(serviceOf(key, "")), guid: `"<the instance's GUID>"`}
	in := key.Instance
	if slices.ContainsFunc(keys, func(c *model.Candidate) bool { return c.Instance != in }) {
		in = nil
	}
	if name, ok := localName(in, u); ok {
		target.guid, target.call = name+".guid", in.Resource.Call()
		return target
	}
	for _, c := range append(u.Instance.Given(), key) {
		text, call := c.Trace.Reference()
		switch {
		case text == "":
		case c.Form == catalog.InstanceGUID || c.Argument.Spec.Needs == catalog.InstanceGUID && !strings.HasPrefix(c.Text, "crn:"):
			target.guid, target.call = text, call
			return target
		case strings.HasPrefix(c.Text, "crn:"):
			target.guid, target.call = `split(":", `+text+`)[7]`, call
			if in == nil || in.Service.Literal(key.When) == "" {
				target.service = `split(":", ` + text + `)[4]`
			}
			return target
		}
	}
	if in != nil && in.IsNamed() {
		target.guid = strconv.Quote(in.ID)
		return target
	}
	// Whatever fills the placeholder is surest to be at hand beside the consumer.
	target.call = u.Resource.Call()
	return target
}

// localName is how the module that holds an instance's block names it, if that module is around the use.
func localName(in *model.Instance, u *model.Use) (string, bool) {
	if in == nil || in.Resource == nil || in.Resource.ExternalCall() != "" {
		return "", false
	}
	r := in.Resource
	if r.Call() != "" && !strings.HasPrefix(u.Resource.Block(), r.Call()+".") {
		return "", false
	}
	// The label differs if a call on the way has instances.
	name, ok := strings.CutPrefix(r.Label(), r.Call())
	return strings.TrimPrefix(name, "."), ok && !strings.HasPrefix(name, "[") && !strings.Contains(name, "[*]")
}

// serviceOf is the service of a key's instance. If that is not known, it is the
// one that the written name may mean, or else Key Protect.
func serviceOf(key *model.Candidate, written string) string {
	if key.Instance != nil && ibm.IsKMS(key.Instance.Service.Literal(key.When)) {
		return key.Instance.Service.Literal(key.When)
	}
	if meant := catalog.Policies().MeantService(written); ibm.IsKMS(meant) {
		return meant
	}
	return ibm.KeyProtect
}
