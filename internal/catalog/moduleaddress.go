package catalog

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	tfaddr "github.com/hashicorp/terraform-registry-address"
)

const organisation = "terraform-ibm-modules"

// moduleAddress names one of IBM's modules, however its source is written.
type moduleAddress struct {
	// repository lacks the prefix "terraform-ibm-", as in the registry.
	repository string
	// folder is "." for the top of the repository.
	folder string
	// ref is the tag, branch or commit of a git address or an archive.
	ref string
}

// parseModuleAddress reports false for a source that is not one of IBM's.
func parseModuleAddress(source string) (moduleAddress, bool) {
	source = strings.ToLower(source)
	if !strings.Contains(source, organisation) {
		return moduleAddress{}, false
	}
	m, err := tfaddr.ParseModuleSource(source)
	if err != nil {
		return parseGitHubAddress(source)
	}
	isPublic := slices.Contains([]string{"registry.terraform.io", "registry.opentofu.org"}, m.Package.Host.String())
	return moduleAddress{repository: m.Package.Name, folder: path.Clean(m.Subdir)},
		isPublic && m.Package.Namespace == organisation && m.Package.TargetSystem == "ibm"
}

// parseGitHubAddress reads the address of a git repository, or of an archive of one.
func parseGitHubAddress(source string) (moduleAddress, bool) {
	isShorthand := strings.HasPrefix(source, "github.com/")
	source = strings.Replace(strings.TrimPrefix(source, "git::"), "git@github.com:", "git@github.com/", 1)
	if !strings.Contains(source, "://") {
		source = "https://" + source
	}
	u, err := url.Parse(source)
	if err != nil || u.Hostname() != "github.com" {
		return moduleAddress{}, false
	}
	rest, official := strings.CutPrefix(u.Path, "/"+organisation+"/terraform-ibm-")
	rest, folder, _ := strings.Cut(rest, "//")
	// The folder may also follow the query.
	query, lateFolder, _ := strings.Cut(u.RawQuery, "//")
	folder = cmp.Or(folder, lateFolder)
	parameters, _ := url.ParseQuery(query)
	ref := parameters.Get("ref")
	repository, tail, _ := strings.Cut(rest, "/")
	if strings.HasPrefix(tail, "archive/") {
		ref = strings.TrimSuffix(strings.TrimSuffix(tail, ".zip"), ".tar.gz")
		// An archive has one folder of its own at the top.
		_, folder, _ = strings.Cut(folder, "/")
	} else if isShorthand && folder == "" {
		folder = tail
	}
	// A tag may be written in full, as refs/tags/v1.0.0.
	_, ref = path.Split(ref)
	return moduleAddress{repository: strings.TrimSuffix(repository, ".git"), folder: path.Join(".", folder), ref: ref}, official
}
