package tfjson

import (
	"encoding/json"
	"io"

	terraformjson "github.com/hashicorp/terraform-json"
)

const stateFileVersion = 4

// ReadState reads a version 4 state file, or what `terraform show -json` prints for a state.
func ReadState(r io.Reader) (*Snapshot, error) {
	resources, err := readState(r)
	if err != nil {
		return nil, advise(err, makeState)
	}
	return &Snapshot{Resources: byAddress(resources)}, nil
}

func readState(r io.Reader) ([]*Resource, error) {
	doc, err := readDocument(r)
	switch {
	case err != nil:
		return nil, err
	case doc.isPlan():
		return nil, errIsPlan
	case doc.FormatVersion != "":
		return doc.Values.RootModule.appendTo(nil)
	}

	var resources []*Resource
	for _, resource := range doc.Resources {
		if resources, err = resource.appendTo(resources); err != nil {
			return nil, err
		}
	}
	return resources, nil
}

func checkStateFormat(version string) error {
	if (&terraformjson.State{FormatVersion: version}).Validate() != nil {
		return errVersion
	}
	return nil
}

// fileResource is a resource in a state file.
type fileResource struct {
	header
	Module    string `json:"module"`
	Instances []struct {
		Index      json.RawMessage `json:"index_key"`
		Status     string          `json:"status"`
		Deposed    string          `json:"deposed"`
		Attributes json.RawMessage `json:"attributes"`
	} `json:"instances"`
}

func (f *fileResource) appendTo(resources []*Resource) ([]*Resource, error) {
	module, err := parseModulePath(f.Module)
	if err != nil {
		return nil, err
	}
	for _, instance := range f.Instances {
		if instance.Deposed != "" || !f.persists() {
			continue
		}
		resource, err := f.instance(module, instance.Index)
		if err != nil {
			return nil, err
		}
		if instance.Status == "tainted" {
			resource.Action = Replace
		}
		resource.Before = storedObject(instance.Attributes)
		resources = append(resources, resource)
	}
	return resources, nil
}

// shownValues is a state as `show -json` prints it, alone or within a plan.
type shownValues struct {
	RootModule shownModule `json:"root_module"`
}

type shownModule struct {
	Address   string        `json:"address"`
	Children  []shownModule `json:"child_modules"`
	Resources []struct {
		header
		Index   json.RawMessage `json:"index"`
		Tainted bool            `json:"tainted"`
		Deposed string          `json:"deposed_key"`
		Values  json.RawMessage `json:"values"`
	} `json:"resources"`
}

func (m *shownModule) appendTo(resources []*Resource) ([]*Resource, error) {
	module, err := parseModulePath(m.Address)
	if err != nil {
		return nil, err
	}
	for _, shown := range m.Resources {
		if shown.Deposed != "" || !shown.persists() {
			continue
		}
		resource, err := shown.instance(module, shown.Index)
		if err != nil {
			return nil, err
		}
		if shown.Tainted {
			resource.Action = Replace
		}
		resource.Before = shownObject(shown.Values, nil)
		resources = append(resources, resource)
	}
	for _, child := range m.Children {
		if resources, err = child.appendTo(resources); err != nil {
			return nil, err
		}
	}
	return resources, nil
}
