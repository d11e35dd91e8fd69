package catalog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
)

var versionNumber = regexp.MustCompile(`\d+(\.\d+){0,2}`)

func mustParseVersion(text string) *version.Version { return version.Must(version.NewVersion(text)) }

// pickRelease finds a release that behaves like the one that Terraform would
// install. Where the catalog cannot tell, that is the newest, and doubt says
// what the call asks for.
func (r *Repository) pickRelease(constraint, ref string) (release *version.Version, doubt string) {
	if r.Newest == "" {
		return mustParseVersion("0.0.0"), ""
	}
	newest := mustParseVersion(r.Newest)
	if !slices.Contains([]string{"", "main", "master"}, ref) {
		// A commit's hash can pass for a version, but has no dot.
		tag, err := version.NewVersion(ref)
		if err != nil || !strings.Contains(ref, ".") {
			return newest, "a branch or a commit"
		}
		constraint = tag.String()
	}
	allowed, err := version.NewConstraint(constraint)
	if err != nil {
		return newest, ""
	}
	candidates := slices.DeleteFunc(r.boundaries(constraint), func(v *version.Version) bool { return !allowed.Check(v) })
	known := slices.DeleteFunc(slices.Clone(candidates), newest.LessThan)
	switch {
	case len(known) > 0:
		return slices.MaxFunc(known, (*version.Version).Compare), ""
	case len(candidates) > 0:
		return newest, "a later version"
	}
	return newest, "a version that matches no release"
}

// boundaries lists the versions at which either a repository's behaviour or a
// constraint's answer can change. Terraform picks the highest release that the
// constraint allows, and that behaves like the highest of these that it allows.
func (r *Repository) boundaries(constraint string) []*version.Version {
	texts := []string{"0.0.0", r.Newest, strings.Trim(constraint, "= ")}
	for _, first := range r.Changes {
		texts = append(texts, first)
	}
	for _, number := range versionNumber.FindAllString(constraint, -1) {
		if named, err := version.NewVersion(number); err == nil {
			s := named.Segments()
			texts = append(texts, number, fmt.Sprintf("%d.%d.%d", s[0], s[1], s[2]+1))
		}
	}
	var versions []*version.Version
	for _, text := range texts {
		if v, err := version.NewVersion(text); err == nil {
			versions = append(versions, v)
		}
	}
	return versions
}

// lastChange is the first release that behaves like the given one.
func (r *Repository) lastChange(release *version.Version) *version.Version {
	last := mustParseVersion("0.0.0")
	for _, first := range r.Changes {
		if v := mustParseVersion(first); v.GreaterThan(last) && v.LessThanOrEqual(release) {
			last = v
		}
	}
	return last
}
