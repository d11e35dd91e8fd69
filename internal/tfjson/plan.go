package tfjson

import (
	"encoding/json"
	"io"
	"slices"

	terraformjson "github.com/hashicorp/terraform-json"
)

// ReadPlan reads what `terraform show -json PLAN` prints.
func ReadPlan(r io.Reader) (*Snapshot, error) {
	snapshot, err := readPlan(r)
	if err != nil {
		return nil, advise(err, makePlan)
	}
	return snapshot, nil
}

func readPlan(r io.Reader) (*Snapshot, error) {
	doc, err := readDocument(r)
	switch {
	case err != nil:
		return nil, err
	case !doc.isPlan():
		return nil, errIsState
	case doc.Errored:
		return nil, errErrored
	}

	var changed, deposed []*Resource
	for _, change := range doc.ResourceChanges {
		if !change.persists() {
			continue
		}
		resource, err := change.resource()
		if err != nil {
			return nil, err
		}
		if change.Deposed != "" {
			deposed = append(deposed, resource)
		} else {
			changed = append(changed, resource)
		}
	}

	// What has no change stays as it is: data sources read during the plan, and all that -target leaves out.
	prior, err := doc.PriorState.Values.RootModule.appendTo(nil)
	if err != nil {
		return nil, err
	}
	changes := Snapshot{Resources: byAddress(changed)}
	prior = slices.DeleteFunc(prior, func(r *Resource) bool { return changes.Resource(r.Address) != nil })
	for _, resource := range prior {
		resource.Action, resource.After = Keep, resource.Before
	}

	variables := make(map[string]json.RawMessage, len(doc.Variables))
	for name, variable := range doc.Variables {
		if variable.Value != nil {
			variables[name] = variable.Value
		}
	}
	return &Snapshot{Plan: true, Variables: variables, Resources: byAddress(slices.Concat(changes.Resources, prior)), Deposed: deposed}, nil
}

func checkPlanFormat(version string) error {
	if (&terraformjson.Plan{FormatVersion: version}).Validate() != nil {
		return errVersion
	}
	return nil
}

type planVariable struct {
	Value json.RawMessage `json:"value"`
}

type resourceChange struct {
	header
	Module  string          `json:"module_address"`
	Index   json.RawMessage `json:"index"`
	Deposed string          `json:"deposed"`
	Change  struct {
		Actions      terraformjson.Actions `json:"actions"`
		Before       json.RawMessage       `json:"before"`
		After        json.RawMessage       `json:"after"`
		ReplacePaths [][]json.RawMessage   `json:"replace_paths"`
		AfterUnknown json.RawMessage       `json:"after_unknown"`
	} `json:"change"`
}

func (c *resourceChange) resource() (*Resource, error) {
	module, err := parseModulePath(c.Module)
	if err != nil {
		return nil, err
	}
	resource, err := c.instance(module, c.Index)
	if err != nil {
		return nil, err
	}
	if resource.Action, err = actionOf(c.Change.Actions); err != nil {
		return nil, err
	}
	if resource.Action != Create {
		resource.Before = shownObject(c.Change.Before, nil)
	}
	resource.GoesLast = c.Deposed != "" || c.Change.Actions.CreateBeforeDestroy()
	resource.After = shownObject(c.Change.After, c.Change.AfterUnknown)
	for _, path := range c.Change.ReplacePaths {
		var name string
		if len(path) > 0 && json.Unmarshal(path[0], &name) == nil && !slices.Contains(resource.ReplacedFor, name) {
			resource.ReplacedFor = append(resource.ReplacedFor, name)
		}
	}
	return resource, nil
}

func actionOf(actions terraformjson.Actions) (Action, error) {
	switch {
	case actions.NoOp():
		return Keep, nil
	case actions.Create():
		return Create, nil
	case actions.Update():
		return Update, nil
	case actions.Replace():
		return Replace, nil
	case actions.Delete():
		return Delete, nil
	case actions.Forget():
		return Forget, nil
	case actions.Read():
		return Read, nil
	case len(actions) == 2 && slices.Contains(actions, terraformjson.ActionCreate) && slices.Contains(actions, terraformjson.ActionForget):
		return Create, nil
	}
	return Keep, errAction
}
