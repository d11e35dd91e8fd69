package catalog

import (
	"embed"
	"fmt"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsimple"
)

//go:embed *.hcl
var files embed.FS

// decodeOnce decodes one of files when it is first asked for. It panics on
// a fault: the file is embedded, and a test decodes it.
func decodeOnce[T any](file string) func() *T {
	return sync.OnceValue(func() *T {
		facts := new(T)
		text, err := files.ReadFile(file)
		if err == nil {
			err = hclsimple.Decode(file, text, nil, facts)
		}
		if err != nil {
			panic(fmt.Sprintf("the catalog is faulty: %v", err))
		}
		return facts
	})
}
