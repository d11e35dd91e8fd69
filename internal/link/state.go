package link

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// state says where a backend keeps a root's state.
type state struct {
	// name is equal for two backends whose identifying settings are. It is empty if one is not known.
	name string
	// server holds the settings that say where such a name applies, if they are known.
	server map[string]string
	// workspace is empty for the default one, and if it is not known.
	workspace string
	// localDir holds the file of a local backend.
	localDir string
}

// identifyingSettings lists what a backend must be told to find one state, and what it may be told besides.
func identifyingSettings(backend string) (required, optional []string) {
	switch backend {
	case "s3":
		return []string{"bucket", "key"}, nil
	case "gcs", "cos", "oss":
		return []string{"bucket"}, []string{"prefix", "key"}
	case "azurerm":
		return []string{"storage_account_name", "container_name", "key"}, nil
	case "http":
		return []string{"address"}, nil
	case "remote":
		return []string{"organization", "workspaces.name"}, nil
	case "consul":
		return []string{"path"}, nil
	case "pg":
		return []string{"conn_str"}, []string{"schema_name"}
	case "kubernetes":
		return []string{"secret_suffix"}, []string{"namespace"}
	}
	return nil, nil
}

// stateWrittenBy reads a root's backend or cloud block, as hclscan exports it.
func stateWrittenBy(dir string, block hclscan.Exported) state {
	if cloud, ok := block.Entries["cloud"]; ok {
		return stateOf(dir, "remote", cloud)
	}
	for backend, settings := range block.Entries["backend"].Entries {
		return stateOf(dir, backend, settings)
	}
	return stateOf(dir, "local", hclscan.Exported{})
}

// stateOf reads a backend's settings, which the root in dir holds.
func stateOf(dir, backend string, settings hclscan.Exported) state {
	if backend == "local" {
		if path, known := setting(settings, "path"); known {
			return localState(paths.Absolute(dir, filepath.FromSlash(cmp.Or(path, "terraform.tfstate"))))
		}
		return state{}
	}
	required, optional := identifyingSettings(backend)
	if required == nil {
		return state{}
	}
	s := state{name: backend, server: map[string]string{}}
	for i, name := range append(required, optional...) {
		text, known := setting(settings, name)
		if !known || (text == "" && i < len(required)) {
			return state{}
		}
		s.name += " " + strconv.Quote(text)
	}
	// One server has a public and a private address.
	plain := strings.NewReplacer("https://", "", ".private.", ".", ".direct.", ".", "/", "")
	for _, name := range []string{"endpoint", "endpoints.s3", "hostname", "address"} {
		if text, _ := setting(settings, name); text != "" {
			s.server[strings.Replace(name, "endpoints.s3", "endpoint", 1)] = plain.Replace(text)
		}
	}
	return s
}

// localState names the file of any workspace after that of the default one.
func localState(path string) state {
	var s state
	if above := filepath.Dir(filepath.Dir(path)); filepath.Base(above) == "terraform.tfstate.d" {
		s.workspace, path = filepath.Base(filepath.Dir(path)), filepath.Join(filepath.Dir(above), filepath.Base(path))
	}
	s.localDir = paths.Resolved(filepath.Dir(path))
	s.name = "local " + filepath.Join(s.localDir, filepath.Base(path))
	return s
}

// setting is the text at a dotted path, which is empty if it is not set.
func setting(settings hclscan.Exported, path string) (text string, known bool) {
	for name := range strings.SplitSeq(path, ".") {
		if len(settings.Elements) == 1 {
			settings = settings.Elements[0]
		}
		inner, isSet := settings.Entries[name]
		if settings.Kind == hclscan.Unknown || (settings.Open && !isSet) {
			return "", false
		}
		settings = inner
	}
	if settings.Kind == hclscan.Null || (settings.Kind == hclscan.Text && hclscan.IsLiteral(settings.Text)) {
		return settings.Text, true
	}
	return "", false
}

// mayShareServer is false if two states of one name are known to be on different servers.
func (s state) mayShareServer(other state) bool {
	for name, text := range s.server {
		if theirs := other.server[name]; theirs != "" && theirs != text {
			return false
		}
	}
	return true
}
