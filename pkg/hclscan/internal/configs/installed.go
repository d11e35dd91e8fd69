package configs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/hashicorp/go-version"
	tfaddr "github.com/hashicorp/terraform-registry-address"

	"github.com/kmscheck/kmscheck/internal/source"
)

type installedModule struct{ Key, Source, Version, Dir string }

// installedModules reads what terraform init recorded.
func (r *Root) installedModules() map[string]installedModule {
	ld := r.Loader
	dataDir := ld.env["TF_DATA_DIR"]
	if dataDir == "" && !ld.List(r.dir).Initialised {
		return nil
	}
	file := filepath.Join(r.Inside(cmp.Or(dataDir, ".terraform")), "modules", "modules.json")
	if _, err := os.Stat(file); err != nil {
		return nil
	}
	var manifest struct{ Modules []installedModule }
	text, err := source.Read(file)
	if err == nil && json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &manifest) != nil {
		err = &source.Error{Message: "is not a valid list of modules: run terraform init again"}
	}
	if err != nil {
		r.problems = append(r.problems, ProblemOf(ld.Display(file), err))
	}
	installed := map[string]installedModule{}
	for _, m := range manifest.Modules {
		installed[m.Key] = m
	}
	return installed
}

// answers reports whether what is installed is what a call asks for.
func (m installedModule) answers(address, constraint string) bool {
	if m.Source != "" && !isSameSource(m.Source, address) {
		return false
	}
	installed, versionErr := version.NewVersion(m.Version)
	wanted, constraintErr := version.NewConstraint(constraint)
	return versionErr != nil || constraintErr != nil || wanted.Check(installed)
}

// isSameSource compares a call's source with the full form that init records.
func isSameSource(recorded, written string) bool {
	a, errA := tfaddr.ParseModuleSource(recorded)
	b, errB := tfaddr.ParseModuleSource(written)
	switch {
	case errA == nil && errB == nil:
		// A source without a host means the public registry of whichever tool ran.
		if a.Package.Host == "registry.opentofu.org" && b.Package.Host == tfaddr.DefaultModuleRegistryHost {
			a.Package.Host = b.Package.Host
		}
		return strings.EqualFold(a.Package.String(), b.Package.String()) && path.Clean(a.Subdir) == path.Clean(b.Subdir)
	case errA == nil || errB == nil:
		return false
	case !strings.Contains(written, "::") && (strings.HasPrefix(recorded, "s3::") || strings.HasPrefix(recorded, "gcs::")):
		// Init rearranges the host and bucket of these short forms.
		return path.Base(recorded) == path.Base(written)
	}
	return remoteLocation(recorded) == remoteLocation(written)
}

// remoteLocation reduces the spellings of a repository or an archive to its
// host, path and query, whatever the protocol.
func remoteLocation(address string) string {
	if _, rest, forced := strings.Cut(address, "::"); forced {
		address = rest
	}
	if !strings.Contains(address, "://") {
		// This is host/path, or git's user@host:path.
		address = "//" + strings.Replace(address, ":", "/", 1)
	}
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	return strings.ToLower(u.Host) + path.Clean("/"+strings.ReplaceAll(u.Path+"/", ".git/", "/")) + "?" + u.Query().Encode()
}
