package wiring

import (
	"maps"
	"slices"
	"strings"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/pkg/hclscan"
)

// reported is the value of an attribute that tells which key or instance a looked-up object uses.
func (sr *sourceReader) reported(r *hclscan.Resource, source *catalog.Source, attribute string) (hclscan.Value, bool) {
	if source.Reports[attribute] == "" && namesBelow(source.Reports, attribute) == nil {
		return hclscan.Value{}, false
	}
	if v, ok := sr.resources.stored(r, attribute); ok {
		return v, true
	}
	return sr.reportedAt(r, source, attribute), true
}

func (sr *sourceReader) reportedAt(r *hclscan.Resource, source *catalog.Source, path string) hclscan.Value {
	reason := r.Block() + "." + path + " is known only once Terraform has read it (pass --plan or --state)"
	form, isLeaf := source.Reports[path]
	if !isLeaf {
		attributes := map[string]hclscan.Value{}
		for _, name := range namesBelow(source.Reports, path) {
			attributes[name] = sr.reportedAt(r, source, path+"."+name)
		}
		return sr.e.Several(sr.e.Object(attributes, reason))
	}
	in := sr.ids.instanceOrOpaque("", reason)
	v := sr.instanceValue(r, in, form)
	if form == catalog.KeyID || form == catalog.KeyCRN {
		key := sr.ids.keyIn(in, "")
		key.Opaque = reason
		v = sr.e.String(sr.keyText(key, form))
	}
	// For an object without a key, the provider gives null or an empty text.
	return sr.e.Either(v, sr.e.Either(sr.e.Null(), sr.e.String("")))
}

// namesBelow lists the next steps of the dotted paths that start with prefix.
func namesBelow(paths map[string]catalog.Form, prefix string) []string {
	var names []string
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if rest, ok := strings.CutPrefix(path, prefix+"."); ok {
			name, _, _ := strings.Cut(rest, ".")
			names = append(names, name)
		}
	}
	return slices.Compact(names)
}
