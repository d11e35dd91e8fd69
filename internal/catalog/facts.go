package catalog

import (
	"embed"
	"fmt"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsimple"
)

// factFiles hold the facts that belong to no one resource type.
//
//go:embed errors.hcl names.hcl policy.hcl services.hcl switches.hcl
var factFiles embed.FS

// decodeOnce decodes one of factFiles when it is first asked for. It panics on
// a fault: the file is embedded, and a test decodes it.
func decodeOnce[T any](file string) func() *T {
	return sync.OnceValue(func() *T {
		facts := new(T)
		text, err := factFiles.ReadFile(file)
		if err == nil {
			err = hclsimple.Decode(file, text, nil, facts)
		}
		if err != nil {
			panic(fmt.Sprintf("the catalog is faulty: %v", err))
		}
		return facts
	})
}
