package hclscan

import (
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
)

// NearestHeader places a resource's address without instance keys, which the
// root need not have. It gives the first line of its block, or else of the last
// of the user's calls on the way there. Failing both it gives the root's first
// block, and no snippet.
func (e *Evaluation) NearestHeader(address string) (at finding.Range, snippet string) {
	nearest := e.root.Tree.NearestBlock(address)
	if nearest == nil {
		return e.root.Tree.Module.Start(), ""
	}
	at = configs.RangeOf(nearest.Header)
	return at, e.root.Loader.Snippet(at, e.root.SecretsAround(at))
}

// Declaration is the first line of a root variable, and its text with secrets masked.
func (e *Evaluation) Declaration(name string) (at finding.Range, snippet string) {
	root := e.root
	if v := root.Tree.Module.Variables[name]; v != nil {
		at = configs.RangeOf(v.Header)
		snippet = root.Loader.Snippet(at, root.SecretsAround(at))
	}
	return at, snippet
}

// HeaderSnippet is the line that Header starts on.
func (r *Resource) HeaderSnippet() string {
	return r.e.root.Loader.Snippet(r.Header(), r.e.root.SecretsAround(r.Header()))
}
