package validate

import "io"

// Options says what to check. The zero value checks the process's working
// directory with an empty environment, and so opens no connection.
type Options struct {
	// Dir is the working directory: every other path, and every path in the
	// report, is relative to it.
	Dir string
	// Paths are directories to search, or files, which stand for the roots that
	// use them. None means ".".
	Paths []string
	// Changed says that Paths are the files of a commit, of any kind: it is no
	// problem if no root uses them.
	Changed bool
	// Shallow takes each of Paths as the directory of a root, and searches no further.
	Shallow bool
	// Variables apply in order, as -var and -var-file do.
	Variables []Variable
	// Env is the environment, as os.Environ returns it. It supplies TF_VAR_*,
	// TF_DATA_DIR, the provider's region, credentials, endpoints and proxies.
	Env []string
	// Overlay gives the contents of Terraform and variable files by path, to
	// check in place of what is on disk. A file need not exist there.
	Overlay map[string][]byte
	// Cloud says whether to ask IBM Cloud.
	Cloud CloudMode

	// Plan and State name Terraform's JSON for a single root; "-" is Stdin.
	Plan, State string
	Stdin       io.Reader

	// Config names the config file. Empty means the nearest .kmscheck.hcl.
	Config string
	// Only, if not empty, keeps just these rules. Disable drops rules.
	Only, Disable []string
	// EnableAll switches on the rules that are off by default. Disable and the config still apply.
	EnableAll bool
	// Baseline names a file of accepted findings, which are left out.
	Baseline string

	// FailOnUnchecked makes a problem of each unchecked argument that no comment accepts.
	FailOnUnchecked bool

	// PerResource reports a fault once for each resource that it reaches, and not once in all.
	PerResource bool
	// Inventory asks for Report.Inventory, and the rest of the inventory.
	Inventory bool

	// Progress, if set, is called before the first look-up in IBM Cloud and
	// after each, never concurrently.
	Progress func(done, total int)
}

// Variable is one -var (Name and Value) or one -var-file (File).
type Variable struct {
	Name, Value string
	File        string
}

// CloudMode says whether a run asks IBM Cloud about what already exists.
type CloudMode int

const (
	// Auto verifies when Env holds credentials.
	Auto CloudMode = iota
	// Offline never opens a connection.
	Offline
	// Live makes it a problem if anything that exists was not verified.
	Live
)
