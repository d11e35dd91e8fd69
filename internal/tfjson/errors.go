package tfjson

import (
	"errors"
	"fmt"
)

// The causes for which input is refused. They are fixed text, so that none can leak a secret.
var (
	errEmpty      = errors.New("the input is empty")
	errTooLarge   = errors.New("the input is larger than 512 MiB, which is the most that is read")
	errBinaryPlan = errors.New("the input is a binary plan file")
	errNoise      = errors.New("the input does not start with a JSON object: it may be output for people, or a wrapper's log lines may come first")
	errTrailing   = errors.New("more text follows the JSON, such as a wrapper's log lines")
	errTruncated  = errors.New("the JSON is cut short")
	errSyntax     = errors.New("the JSON is damaged")
	errEvents     = errors.New("the input is the stream of events that `plan -json` and `apply -json` print")
	errEncrypted  = errors.New("the input is encrypted by OpenTofu")
	errBackend    = errors.New("the input is .terraform/terraform.tfstate, which holds the backend's settings and no resources")
	errOther      = errors.New("the JSON is neither a plan nor a state")
	errIsPlan     = errors.New("the input is a plan, not a state")
	errIsState    = errors.New("the input is a state, not a plan")
	errVersion    = errors.New("the format version is unknown: state files of version 4 and `show -json` formats before 2.0 are read")
	errErrored    = errors.New("the plan failed, so it is incomplete")
	errShape      = errors.New("a field has a type that Terraform does not write")
	errAddress    = errors.New("a resource has a malformed address")
	errAction     = errors.New("a resource has an unknown action")
)

const (
	makeState = "run `terraform state pull > state.json` and pass state.json to --state"
	makePlan  = "run `terraform plan -out=tfplan`, then `terraform show -json tfplan > plan.json`, and pass plan.json to --plan"
)

// advise adds what to do next to a cause. The recipe makes the kind of file that the caller asked for.
func advise(cause error, recipe string) error {
	advice := recipe
	switch {
	case errors.Is(cause, errBinaryPlan):
		advice = "run `terraform show -json PLAN > plan.json` and pass plan.json to --plan"
	case errors.Is(cause, errEncrypted):
		advice = "where the key is configured, run `tofu show -json > state.json` for --state, or `tofu show -json PLAN > plan.json` for --plan"
	case errors.Is(cause, errIsPlan):
		advice = "pass it to --plan, or " + recipe
	case errors.Is(cause, errIsState):
		advice = "pass it to --state, or " + recipe
	case errors.Is(cause, errErrored):
		advice = "fix the errors that it reported, " + recipe
	case errors.Is(cause, errNoise), errors.Is(cause, errTrailing):
		advice = "without any wrapper (for setup-terraform, set terraform_wrapper: false), " + recipe
	case errors.Is(cause, errVersion), errors.Is(cause, errAction):
		advice = "upgrade kmscheck if the file comes from a newer Terraform; otherwise " + recipe
	case errors.Is(cause, errTooLarge):
		advice = "run kmscheck without --plan and --state to check the configuration alone"
	}
	return fmt.Errorf("%w; %s", cause, advice)
}
