package discover

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
)

// addVarFile applies a variable file to the nearest directory at or above it
// with Terraform files, and reports whether it belongs there.
func (x *userIndex) addVarFile(path string) bool {
	dir := filepath.Dir(path)
	if !configs.IsVarFile(path) || x.finder.Excludes(path) {
		return false
	}
	// Had a root loaded this file by itself, the index would have said so.
	if configs.IsAutoVarFile(filepath.Base(path)) && len(x.finder.List(dir).Files) > 0 {
		return false
	}
	top, _ := source.RepositoryTop(dir)
	for len(x.finder.List(dir).Files) == 0 {
		parent := filepath.Dir(dir)
		if dir == top || parent == dir {
			return false
		}
		dir = parent
	}
	if !x.finder.HoldsValuesFor(path, x.finder.Module(dir)) {
		return false
	}
	// Checking the whole directory would skip a file that does not parse, and one for a
	// directory that is no root. Checking a commit's files must not be stricter.
	if x.changed && (x.finder.VarFile(path).Err != nil || !slices.Contains(x.rootsUsing([]string{dir}), dir)) {
		return false
	}
	x.addRoot(dir, path)
	return true
}

// HoldsValuesFor is false for a backend's settings, and for a file that sets
// none of m's variables. A file or a module that does not parse counts, to be reported.
func (finder *Finder) HoldsValuesFor(path string, m *configs.Module) bool {
	names := finder.namesSetIn(path)
	if len(names) == 0 || len(m.Problems) > 0 {
		return true
	}
	undeclared := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return m.Variables[name] != nil })
	if len(undeclared) == len(names) {
		return false
	}
	// Names such as key and region suit both a backend and a variable.
	suitsBackend := m.Backend != nil && !slices.ContainsFunc(names, func(name string) bool { return !isBackendSetting(name) })
	return !suitsBackend || len(undeclared) == 0 && !strings.Contains(paths.Relative(m.Dir, path), "backend")
}

// namesSetIn lists a file's attributes and blocks, or nothing if it does not parse.
func (finder *Finder) namesSetIn(path string) []string {
	file := finder.VarFile(path)
	if file.Err == nil {
		return slices.Collect(maps.Keys(file.Values))
	}
	body, err := source.ParseHCL(file.Name, finder.Source(file.Name))
	if err != nil {
		return nil
	}
	names := slices.Collect(maps.Keys(body.Attributes))
	for _, b := range body.Blocks {
		names = append(names, b.Type)
	}
	return names
}

// isBackendSetting knows the usual settings of the s3, remote, http, pg, consul,
// kubernetes, gcs, azurerm and local backends.
func isBackendSetting(name string) bool {
	switch name {
	case "bucket", "key", "region", "endpoint", "endpoints", "access_key", "secret_key", "profile", "encrypt", "acl", "kms_key_id",
		"dynamodb_table", "workspace_key_prefix", "force_path_style", "shared_credentials_file", "shared_credentials_files", "assume_role",
		"hostname", "organization", "token", "workspaces",
		"address", "lock_address", "unlock_address", "lock_method", "unlock_method", "update_method", "username", "password",
		"conn_str", "schema_name", "path", "scheme", "secret_suffix", "namespace", "config_path", "prefix", "credentials",
		"resource_group_name", "storage_account_name", "container_name":
		return true
	}
	return strings.HasPrefix(name, "skip_") || strings.HasPrefix(name, "use_")
}
