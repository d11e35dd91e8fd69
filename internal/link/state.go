package link

import (
	"cmp"
	"path/filepath"
	"regexp"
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
	// path is the part of the settings that often holds an environment's name, if it is known.
	path string
	// inWorkspace says that the workspace may be another than the default one. If workspace is empty, it is not known which.
	inWorkspace bool
	workspace   string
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

// stateReadBy reads a terraform_remote_state block of the root in dir.
func stateReadBy(dir string, e *hclscan.Evaluation, r *hclscan.Resource) state {
	s := stateOf(dir, e.Export(r.Argument("backend")).Text, e.Export(r.Argument("config")))
	if workspace, known := literal(e.Export(r.Argument("workspace"))); !known || (workspace != "" && workspace != "default") {
		s.inWorkspace, s.workspace = true, workspace
	}
	return s
}

// stateOf reads a backend's settings, which the root in dir holds.
func stateOf(dir, backend string, settings hclscan.Exported) state {
	var s state
	if path, known := setting(settings, "path"); backend == "local" && known {
		s = localState(paths.Absolute(dir, filepath.FromSlash(cmp.Or(path, "terraform.tfstate"))))
	} else {
		s = remoteState(backend, settings)
	}
	for _, name := range []string{"key", "prefix", "path", "address", "workspaces.name"} {
		text, _ := setting(settings, name)
		s.path = cmp.Or(s.path, text)
	}
	return s
}

// s3WorkspaceKey matches the key under which the s3 backend keeps a workspace's state.
var s3WorkspaceKey = regexp.MustCompile(`^env:/([^/]+)/(.+)$`)

func remoteState(backend string, settings hclscan.Exported) state {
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
		if match := s3WorkspaceKey.FindStringSubmatch(text); match != nil {
			s.inWorkspace, s.workspace, text = true, match[1], match[2]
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
		s.inWorkspace = true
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
	return literal(settings)
}

// literal is empty for null.
func literal(value hclscan.Exported) (text string, known bool) {
	if value.Kind == hclscan.Null || (value.Kind == hclscan.Text && hclscan.IsLiteral(value.Text)) {
		return value.Text, true
	}
	return "", false
}

// commonWith keeps what two states agree on.
func (s state) commonWith(other state) state {
	keepEqual := func(a, b string) string {
		if a == b {
			return a
		}
		return ""
	}
	s.name, s.path, s.workspace = keepEqual(s.name, other.name), keepEqual(s.path, other.path), keepEqual(s.workspace, other.workspace)
	s.inWorkspace = s.inWorkspace || other.inWorkspace
	return s
}

// addsTo reports whether something is known of the state that is not known, or is otherwise, in the other.
func (s state) addsTo(other state) bool {
	common := s.commonWith(other)
	return common.name != s.name || common.path != s.path || common.workspace != s.workspace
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
