package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/terraform-linters/tflint-plugin-sdk/tflint"
)

// rootModule is the module that tflint is looking at. Under --langserver that is
// the one in the editor: it may be in any directory, and its text may be unsaved.
type rootModule struct {
	// dir is absolute. base leads there from tflint's directory, as its file names do.
	dir, base string
	// files are the Terraform files, by tflint's names.
	files map[string]*hcl.File
	// varFiles are the variable files that need no flag, in Terraform's order.
	varFiles []varFile
}

type varFile struct {
	name string
	text []byte
}

func openModule(host tflint.Runner) (rootModule, error) {
	var m rootModule
	start, err := host.GetOriginalwd()
	if err != nil {
		return m, err
	}
	if m.files, err = host.GetFiles(); err != nil {
		return m, err
	}
	if m.base, err = moduleBase(start, m.files); err != nil {
		return m, err
	}
	m.dir = filepath.Join(start, m.base)
	entries, err := os.ReadDir(m.dir)
	if err != nil {
		return m, err
	}
	names := []string{"terraform.tfvars", "terraform.tfvars.json"}
	for _, entry := range entries {
		if strings.HasSuffix(strings.TrimSuffix(entry.Name(), ".json"), ".auto.tfvars") {
			names = append(names, entry.Name())
		}
	}
	for _, name := range names {
		// The SDK parses a .tfvars file as JSON, and returns its text along with that error.
		if file, _ := host.GetFile(filepath.Join(m.base, name)); file != nil && len(file.Bytes) > 0 {
			m.varFiles = append(m.varFiles, varFile{name, file.Bytes})
		}
	}
	return m, nil
}

// moduleBase is the directory of the module's files. tflint lists none for a
// module of .tofu files; then it is the directory in which the plugin was started.
func moduleBase(start string, files map[string]*hcl.File) (string, error) {
	for name := range files {
		return filepath.Dir(name), nil
	}
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	return filepath.Rel(start, dir)
}

// overlay is the text that tflint has, by names relative to dir.
func (m rootModule) overlay() map[string][]byte {
	overlay := map[string][]byte{}
	for name, file := range m.files {
		overlay[filepath.Base(name)] = file.Bytes
	}
	for _, file := range m.varFiles {
		overlay[file.name] = file.text
	}
	return overlay
}
