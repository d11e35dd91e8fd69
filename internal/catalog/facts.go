package catalog

import (
	"embed"
	"fmt"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

//go:embed *.hcl
var files embed.FS

// decodeOnce decodes one of files when it is first asked for.
func decodeOnce[T any](file string) func() *T {
	return sync.OnceValue(func() *T { return mustDecode[T](mustParse(files, file)) })
}

func parseOnce(file string) func() *hclsyntax.Body {
	return sync.OnceValue(func() *hclsyntax.Body { return mustParse(files, file) })
}

func mustRead(from embed.FS, file string) []byte {
	text, err := from.ReadFile(file)
	if err != nil {
		panic(fmt.Sprintf("the catalog is faulty: %v", err))
	}
	return text
}

func mustParse(from embed.FS, file string) *hclsyntax.Body {
	parsed, diags := hclsyntax.ParseConfig(mustRead(from, file), file, hcl.InitialPos)
	mustBeSound(diags)
	return parsed.Body.(*hclsyntax.Body)
}

func mustDecode[T any](body hcl.Body) *T {
	facts := new(T)
	mustBeSound(gohcl.DecodeBody(body, nil, facts))
	return facts
}

// mustBeSound panics on a fault: the files are embedded, and tests decode them.
func mustBeSound(diags hcl.Diagnostics) {
	if diags.HasErrors() {
		panic(fmt.Sprintf("the catalog is faulty: %v", diags))
	}
}
