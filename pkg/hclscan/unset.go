package hclscan

// IsUnsetVariable reports whether the alternative is the root variable of that name, which has no value.
func (a Alternative) IsUnsetVariable(name string) bool {
	if a.Kind != Unknown {
		return false
	}
	s := a.e.variableSymbols[name]
	return s != nil && a.Text == s.Token
}
