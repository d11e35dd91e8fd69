package catalog

// CloudError is an error that IBM Cloud gives for wrong wiring.
type CloudError struct {
	Code    string `hcl:"code,label"`
	Meaning string `hcl:"meaning"`
}

var errorsFile = decodeOnce[struct {
	Errors []CloudError `hcl:"error,block"`
}]("errors.hcl")

// CloudErrors lists the errors in errors.hcl.
func CloudErrors() []CloudError { return errorsFile().Errors }
