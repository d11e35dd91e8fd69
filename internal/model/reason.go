package model

import (
	"cmp"

	"github.com/kmscheck/kmscheck/pkg/finding"
)

// ReasonKind is a stable word for why something was not checked.
type ReasonKind string

// The comment on each kind says what Subject and Detail hold. Where Detail is
// a sentence of the evaluator's or of IBM Cloud's, it is passed on as it is.
const (
	// NoValue: Detail says which root variable has none, and what it must be.
	NoValue ReasonKind = "no-value"
	// NotKnown: Detail says why the evaluator does not know the value.
	NotKnown ReasonKind = "not-known"
	// Placeholder is a text such as "<your key>".
	Placeholder ReasonKind = "placeholder"
	// OnlyDefault: the value is Detail, but only because the variables in Subject are at their defaults.
	OnlyDefault ReasonKind = "only-default"
	// UncomputedChoice: a value that is beyond the evaluator, as Detail says, chooses between right and wrong.
	UncomputedChoice ReasonKind = "uncomputed-choice"
	// TooCostly: Detail says which expression passed a limit.
	TooCostly ReasonKind = "too-costly"
	// TooManySettings: Detail says what was checked of the switched-off paths.
	TooManySettings ReasonKind = "too-many-settings"
	// UnreadModule: Detail says why the module was not read.
	UnreadModule ReasonKind = "unread-module"
	// UndescribedInput: the description of the module call in Subject lacks the input.
	UndescribedInput ReasonKind = "undescribed-input"
	// UnknownParameter is an entry of a map that the provider forwards unread.
	UnknownParameter ReasonKind = "unknown-parameter"
	// UnknownUsers is a key that a plan deletes, and whose registrations it does not record.
	UnknownUsers ReasonKind = "unknown-users"
	// UndescribedArgument is an argument that the catalog does not list for the resource type in Subject.
	UndescribedArgument ReasonKind = "undescribed-argument"
	// UnreadPolicy: Subject is what is not known of an authorization, and Detail says why.
	UnreadPolicy ReasonKind = "unread-policy"
	// NotVerified: Detail says why IBM Cloud gave no answer.
	NotVerified ReasonKind = "not-verified"
)

// Reason says why something was not checked. The zero value is no reason.
type Reason struct {
	Kind            ReasonKind
	Subject, Detail string
}

// String words the reason for a report.
func (r Reason) String() string {
	switch r.Kind {
	case NotKnown:
		return cmp.Or(r.Detail, "its value is not known")
	case Placeholder:
		return "it holds a placeholder, not yet a value"
	case OnlyDefault:
		return "it is " + r.Detail + " with the default of " + r.Subject + ", which has no value yet"
	case UncomputedChoice:
		return r.Detail + ", and that decides which value it gets"
	case TooManySettings:
		return "the paths that variable values switch off pass the limit on evaluation steps: " + r.Detail
	case UndescribedInput:
		return "the catalog does not describe this input of " + r.Subject + ": run terraform init, or terraform get, which needs no credentials, to have the module read"
	case UnknownUsers:
		return "the plan deletes this key, and does not record whether resources of other roots use it: with credentials, Key Protect is asked"
	case UndescribedArgument:
		return "the catalog does not describe this argument of " + r.Subject
	case UnreadPolicy:
		return "it is not known " + r.Subject + ": " + r.Detail
	case UnknownParameter:
		return "the catalog does not know whether this service reads a parameter of this name, or in which form"
	}
	return r.Detail
}

// At makes the report's entry for an argument, or a module call, that is unchecked for this reason.
func (r Reason) At(address, argument string, at finding.Range) finding.Unchecked {
	return finding.Unchecked{Address: address, Argument: argument, File: at.File, Line: at.Line, Kind: string(r.Kind), Reason: r.String()}
}

// LeaveUnchecked takes back any verdict on the candidate.
func (c *Candidate) LeaveUnchecked(why Reason) {
	c.Verdict, c.SplitsBareID, c.ReasonKind, c.Reason = Unknown, false, why.Kind, why.String()
}
