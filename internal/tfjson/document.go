package tfjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// document is the union of the formats that are read and of those mistaken for them, so that
// one pass both identifies and decodes the input. The types of terraform-json are not used here:
// they decode every attribute of every resource, at many times the file's size in memory.
type document struct {
	// A state file.
	Version   *int           `json:"version"`
	Resources []fileResource `json:"resources"`
	Lineage   present        `json:"lineage"`

	// The output of `show -json`, for a state or a plan.
	FormatVersion string      `json:"format_version"`
	Values        shownValues `json:"values"`

	// A plan.
	PlannedValues   present                 `json:"planned_values"`
	Variables       map[string]planVariable `json:"variables"`
	ResourceChanges []resourceChange        `json:"resource_changes"`
	Errored         bool                    `json:"errored"`
	PriorState      struct {
		Values shownValues `json:"values"`
	} `json:"prior_state"`

	// Other things that Terraform writes.
	Level           present `json:"@level"`
	EncryptedData   present `json:"encrypted_data"`
	Backend         present `json:"backend"`
	Valid           present `json:"valid"`
	ProviderSchemas present `json:"provider_schemas"`
}

// present records that a field is there, and keeps nothing of it.
type present bool

func (p *present) UnmarshalJSON([]byte) error {
	*p = true
	return nil
}

func (d *document) isPlan() bool {
	return d.FormatVersion != "" && (bool(d.PlannedValues) || d.ResourceChanges != nil || d.Errored)
}

// readDocument decodes a plan or a state in a known format version, and refuses everything else.
func readDocument(r io.Reader) (*document, error) {
	data, err := readText(r, maxInput)
	if err != nil {
		return nil, err
	}

	var doc document
	err = json.Unmarshal(data, &doc)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, diagnose(data, syntax.Offset)
	}
	// Decoding goes on past a field of the wrong type, and what the file is explains more than that field does.
	if cause := doc.identify(); cause != nil {
		return nil, cause
	}
	if err != nil {
		return nil, errShape // the decoder's own message can quote the input
	}
	return &doc, nil
}

// identify says why the document is not a plan or a state that can be read, or returns nil.
func (d *document) identify() error {
	switch {
	case bool(d.Level):
		return errEvents
	case bool(d.EncryptedData):
		return errEncrypted
	case bool(d.Backend):
		return errBackend
	case bool(d.Valid || d.ProviderSchemas):
		return errOther
	case d.isPlan():
		return checkPlanFormat(d.FormatVersion)
	case d.FormatVersion != "":
		return checkStateFormat(d.FormatVersion)
	case d.Version == nil, d.Resources == nil && !bool(d.Lineage):
		return errOther
	case *d.Version != stateFileVersion:
		return errVersion
	}
	return nil
}

// diagnose says why data is not one JSON value. The decoder's message is dropped because it quotes the input.
func diagnose(data []byte, offset int64) error {
	var first struct {
		Level present `json:"@level"`
	}
	switch err := json.NewDecoder(bytes.NewReader(data)).Decode(&first); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errTruncated
	case err != nil:
		return fmt.Errorf("%w on line %d", errSyntax, 1+bytes.Count(data[:max(offset-1, 0)], []byte("\n")))
	case bool(first.Level):
		return errEvents
	}
	return errTrailing
}
