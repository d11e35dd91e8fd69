package catalog

// Retirement is the announced end of a KMS.
type Retirement struct {
	// Service is the name in a CRN, and Name the one in a sentence.
	Service string `hcl:"service,label"`
	Name    string `hcl:"name"`
	Cite    string `hcl:"cite"`
	Ends    string `hcl:"ends"`
	Advice  string `hcl:"advice"`
}

var servicesFile = decodeOnce[struct {
	Retirements []Retirement `hcl:"retirement,block"`
}]("services.hcl")

// Retirements lists the entries in services.hcl.
func Retirements() []Retirement { return servicesFile().Retirements }
