package configs

// Settings configure a Loader.
type Settings struct {
	// Dir is the absolute working directory.
	Dir string
	// Env supplies TF_VAR_* and TF_DATA_DIR, in the form of os.Environ.
	Env []string
	// Assignments apply to every root, in order.
	Assignments []Assignment
	// Describe, if set, returns what to evaluate in place of a remote module.
	Describe func(source string) (Description, bool)
	// DescribeVersion, if set, is used in place of Describe. It also gets the
	// call's version constraint, which is empty if there is none or it is not known.
	DescribeVersion func(source, version string) (Description, bool)
	// Exclude, if set, keeps a directory out of the search for roots.
	Exclude func(path string) bool
	// Overlay gives contents to read in place of what is on disk, by a path that
	// is absolute or relative to Dir. A file that exists only here is listed too.
	Overlay map[string][]byte
	// Withhold, if set, is asked about each root variable that nothing supplies.
	// If it gives a reason, the variable is unknown for that reason, whatever its default.
	Withhold func(dir string, varFiles []string, variable string) (reason string, ok bool)
}

// Assignment is one -var (Name and Value) or one -var-file (File).
type Assignment struct {
	Name, Value string
	File        string
}

// Description is a small module that stands in for a remote one. Inputs that it
// does not declare are ignored, and outputs that it does not declare are unknown.
type Description struct {
	Name string
	// Source is Terraform's native syntax.
	Source []byte
	// Always prefers the description even to the module's installed source.
	Always bool
	// Note, if set, tells the user how the description may differ from the module.
	Note string
}
