package catalog

// CloudError is an error that IBM Cloud gives for wrong wiring.
type CloudError struct {
	// Code is IBM's. An error that has none gets a name in lower case with dashes.
	Code    string `hcl:"code,label"`
	Meaning string `hcl:"meaning"`
	// Texts are other codes and parts of messages that stand for the error. Only
	// their words count, not case, spacing or punctuation.
	Texts []string `hcl:"texts,optional"`
	// Types, if set, are how the type of the failed resource must start. Other
	// resources give the same words for reasons that have nothing to do with keys.
	Types []string `hcl:"types,optional"`
	// CausedBy are the types of other resources whose faults lead to the error.
	CausedBy []string `hcl:"caused_by,optional"`
	// Causes are the likely ones where the code shows none, the likeliest first.
	Causes []string `hcl:"causes"`
	// Next is the command that would tell more, and NextTells says what it tells.
	// They are left out if that is a live check.
	Next      string `hcl:"next,optional"`
	NextTells string `hcl:"next_tells,optional"`
}

var errorsFile = decodeOnce[struct {
	Errors []CloudError `hcl:"error,block"`
}]("errors.hcl")

// CloudErrors lists the errors in errors.hcl.
func CloudErrors() []CloudError { return errorsFile().Errors }
