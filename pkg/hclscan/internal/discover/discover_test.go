package discover_test

import (
	"slices"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/discover"
)

func TestFind(t *testing.T) {
	const callsShared = `module "m" { source = "../shared" }`
	loader := configs.NewLoader(configs.Settings{Dir: t.TempDir(), Overlay: map[string][]byte{
		"a/main.tf":        []byte(callsShared + "\nmodule \"s\" { source = \"../stateful\" }"),
		"b/main.tf":        []byte(callsShared),
		"c/main.tf":        []byte(`locals { x = file("${path.module}/data.txt") }`),
		"c/data.txt":       []byte("text"),
		"shared/main.tf":   []byte(`variable "x" {}`),
		"stateful/main.tf": []byte("terraform {\n  backend \"local\" {}\n}"),
		"README.md":        []byte("text"),
	}}, func(*configs.Root) configs.Constants { return nil })
	finder := &discover.Finder{Loader: loader}
	for path, want := range map[string][]string{
		".":              {"a", "b", "c", "stateful"},
		"shared":         {"shared"},
		"shared/main.tf": {"a", "b"},
		"c/data.txt":     {"c"},
		"README.md":      nil,
	} {
		found := finder.Find(t.Context(), discover.Search{Paths: []string{path}})
		var got []string
		for _, root := range found.Roots {
			got = append(got, root.Name())
		}
		if !slices.Equal(got, want) || len(found.Problems) > 0 {
			t.Errorf("%s stands for %v, want %v; problems: %v", path, got, want, found.Problems)
		}
	}
}
