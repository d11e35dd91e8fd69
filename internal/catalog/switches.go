package catalog

var switchesFile = decodeOnce[struct {
	Cite        string  `hcl:"cite"`
	OnWhenTrue  Pattern `hcl:"on_when_true"`
	OnWhenFalse Pattern `hcl:"on_when_false"`
}]("switches.hcl")

// EncryptionOff gives the value that turns encryption off, if a module's input of this name is such a switch.
func EncryptionOff(input string) (off, isSwitch bool) {
	off = switchesFile().OnWhenFalse.Matches(input)
	return off, off || switchesFile().OnWhenTrue.Matches(input)
}
