package flow_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/flow"
	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/funcs"
)

func TestAnEditReachesOnlyTheReadersOfItsPart(t *testing.T) {
	const edited, config = "key.a.id", `
locals {
  both = { edited = key.a.id, other = key.b.id }
}
resource "t" "plain" { passed = try(local.both.edited, null) }
resource "t" "off" {
  count    = 0
  computed = upper(local.both.edited)
}
resource "t" "other" { untouched = local.both.other }
resource "t" "test" { blank = local.both.edited == null }
`
	loader := configs.NewLoader(configs.Settings{Dir: t.TempDir(), Overlay: map[string][]byte{"main.tf": []byte(config)}},
		func(*configs.Root) configs.Constants { return nil })
	index := &flow.Index{Loader: loader, Library: funcs.NewLibrary()}
	start := strings.Index(config, edited)
	change := flow.Change{Expression: index.Span(finding.Range{File: "main.tf", StartByte: start, EndByte: start + len(edited)})}

	found := index.Flow(loader.NewRoot(loader.WorkingDir(), loader.WorkingDir()), change, nil)

	isComputed := map[string]bool{}
	for _, reader := range found.Readers {
		isComputed[reader.Name] = reader.Computed
	}
	if want := map[string]bool{"passed": false, "computed": true}; !maps.Equal(isComputed, want) {
		t.Errorf("the readers are %v, want %v", isComputed, want)
	}
	if len(found.Origins) != 1 || found.Origins[0].Attribute != "key.id" || found.Contained {
		t.Errorf("the origins are %v, and contained is %t", found.Origins, found.Contained)
	}
}
