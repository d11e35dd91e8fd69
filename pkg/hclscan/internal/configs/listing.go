package configs

import (
	"os"
	"path/filepath"
	"strings"
)

// Listing is what a directory holds, sorted by name.
type Listing struct {
	// Files are the Terraform files to load. Links are those of them that are symbolic links.
	Files, Links []string
	// AutoVars are the variable files that Terraform loads by itself, in its order.
	AutoVars []string
	// Folders are the directories to search. Others are the links that may lead to one.
	Folders, Others []string
	// Data are the files that are neither code nor hidden.
	Data        []string
	terragrunt  bool
	Initialised bool
	Err         error
}

// List reads a directory, at most once.
func (ld *Loader) List(dir string) Listing {
	return ld.listings.Compute(dir, func() Listing {
		entries, err := ld.ReadDir(dir)
		l := Listing{Err: err}
		names := map[string]bool{}
		for _, entry := range entries {
			names[entry.Name()] = !entry.IsDir()
		}
		for _, name := range []string{"terraform.tfvars", "terraform.tfvars.json"} {
			if names[name] {
				l.AutoVars = append(l.AutoVars, name)
			}
		}
		_, l.Initialised = names[".terraform"]
		l.terragrunt = names["terragrunt.hcl"]
		for _, entry := range entries {
			name, isLink := entry.Name(), entry.Type()&os.ModeSymlink != 0
			if !entry.IsDir() && !IsTerraformFile(name) && !strings.HasPrefix(name, ".") {
				l.Data = append(l.Data, name)
			}
			switch {
			case !entry.IsDir() && IsAutoVarFile(name) && !strings.HasPrefix(name, "terraform.tfvars"):
				l.AutoVars = append(l.AutoVars, name)
			case strings.HasPrefix(name, ".") || name == "node_modules":
			case entry.IsDir():
				l.Folders = append(l.Folders, name)
			case IsTerraformFile(name):
				if !names[tofuTwin(name)] {
					l.Files = append(l.Files, name)
					if isLink {
						l.Links = append(l.Links, name)
					}
				}
			case isLink:
				l.Others = append(l.Others, name)
			}
		}
		return l
	})
}

// IsTerraformFile reports whether a name is that of a .tf or .tofu file, or of its JSON form.
func IsTerraformFile(name string) bool {
	extension := filepath.Ext(strings.TrimSuffix(name, ".json"))
	return extension == ".tf" || extension == ".tofu"
}

// tofuTwin names the file that would hide this one, or is empty.
func tofuTwin(name string) string {
	if base, ok := strings.CutSuffix(name, ".tf"); ok {
		return base + ".tofu"
	}
	if base, ok := strings.CutSuffix(name, ".tf.json"); ok {
		return base + ".tofu.json"
	}
	return ""
}

// IsVarFile reports whether a name is that of a .tfvars or .tfvars.json file.
func IsVarFile(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tfvars")
}

// IsAutoVarFile reports whether Terraform loads a variable file of this name unasked.
func IsAutoVarFile(name string) bool {
	name = strings.TrimSuffix(name, ".json")
	return name == "terraform.tfvars" || strings.HasSuffix(name, ".auto.tfvars")
}
