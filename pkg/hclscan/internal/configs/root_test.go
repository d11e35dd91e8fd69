package configs_test

import (
	"testing"

	"github.com/kmscheck/kmscheck/pkg/hclscan/internal/configs"
)

// load reads the top directory of files, in which no module source is computed.
func load(t *testing.T, files map[string]string, assignments ...configs.Assignment) *configs.Root {
	t.Helper()
	overlay := map[string][]byte{}
	for name, text := range files {
		overlay[name] = []byte(text)
	}
	loader := configs.NewLoader(configs.Settings{Dir: t.TempDir(), Overlay: overlay, Assignments: assignments}, func(*configs.Root) configs.Constants { return nil })
	root := loader.NewRoot(loader.WorkingDir(), loader.WorkingDir())
	root.Load()
	return root
}

func TestLaterSourcesOfAVariableWin(t *testing.T) {
	root := load(t, map[string]string{
		"main.tf":          "variable \"a\" {}\nvariable \"b\" {}\nvariable \"c\" {}\n",
		"terraform.tfvars": "a = \"plain\"\nb = \"plain\"\nc = \"plain\"\n",
		"x.auto.tfvars":    "b = \"auto\"\nc = \"auto\"\n",
	}, configs.Assignment{Name: "c", Value: "flag"})
	for name, want := range map[string]string{"a": "plain", "b": "auto", "c": "flag"} {
		if got, _ := configs.LiteralString(root.Supplied[name].Expr); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestOrderFollowsOutputsAndNotWholeModules(t *testing.T) {
	root := load(t, map[string]string{
		"main.tf":   "module \"m\" { source = \"./m\" }\nresource \"t\" \"user\" { x = module.m.id }\n",
		"m/main.tf": "resource \"t\" \"read\" {}\nresource \"t\" \"unread\" {}\noutput \"id\" { value = t.read.id }\n",
	})
	vertex := func(call *configs.Call, address string) configs.Vertex {
		return configs.Vertex{Call: call, Reference: configs.Reference{Block: call.Module.Named[address]}}
	}
	child := root.Tree.Children[root.Tree.Module.Named["module.m"]]
	before := root.Graph.Upstream(vertex(root.Tree, "t.user"))
	for address, want := range map[string]bool{"t.read": true, "t.unread": false} {
		if got := before.Has(root.Graph.Number(vertex(child, address))); got != want {
			t.Errorf("waits for %s: %t, want %t", address, got, want)
		}
	}
}

func TestAModuleThatCallsItselfIsAProblem(t *testing.T) {
	problems := load(t, map[string]string{"main.tf": "\nmodule \"m\" { source = \"./\" }\n"}).Problems()
	if len(problems) != 1 || problems[0].File != "main.tf" || problems[0].Line != 2 {
		t.Errorf("got %v, want one problem at main.tf:2", problems)
	}
}
