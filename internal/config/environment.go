package config

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/kmscheck/kmscheck/internal/paths"
)

// Environment is a set of variable files with which a root is checked. Its
// paths are absolute.
type Environment struct {
	Name, Root string
	VarFiles   []string
}

// environment adds an Environment for each root that the block names.
func (d *decoder) environment(block *hclsyntax.Block) error {
	if err := d.onlyKeys(block.Body, []string{"root", "var_files"}, nil); err != nil {
		return err
	}
	roots := []string{filepath.Dir(d.path)}
	if attr := block.Body.Attributes["root"]; attr != nil {
		err := d.onePath(attr.Name, attr.Expr, func(written string) (err error) {
			roots, err = d.roots(written)
			return err
		})
		if err != nil {
			return err
		}
	}
	environments := make([]Environment, len(roots))
	err := d.eachPath(block.Body.Attributes["var_files"], func(written string) error {
		files, err := d.varFiles(written)
		for _, file := range files {
			// A match that lies in one of the roots is for that root alone.
			owner := ""
			for _, root := range roots {
				if paths.Inside(root, file) && len(root) > len(owner) && d.isGlob(written) {
					owner = root
				}
			}
			for i, root := range roots {
				if owner == "" || owner == root {
					environments[i].VarFiles = append(environments[i].VarFiles, file)
				}
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	for i, root := range roots {
		environments[i].Name, environments[i].Root = block.Labels[0], root
		if err := d.once(block, root); err != nil {
			return err
		}
	}
	d.config.Environments = append(d.config.Environments, environments...)
	return nil
}

// roots refuses what matches nothing, which would otherwise pass in silence.
func (d *decoder) roots(written string) ([]string, error) {
	if !d.isGlob(written) {
		root := paths.Absolute(filepath.Dir(d.path), written)
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			return nil, errors.New("no such directory (paths are relative to the config file)")
		}
		return []string{root}, nil
	}
	roots, err := d.glob(written, holdsCode)
	if err == nil && len(roots) == 0 {
		err = errors.New("it matches no directory with Terraform files (paths are relative to the config file)")
	}
	return roots, err
}

func (d *decoder) varFiles(written string) ([]string, error) {
	files := []string{paths.Absolute(filepath.Dir(d.path), written)}
	if d.isGlob(written) {
		var err error
		files, err = d.glob(written, func(path string) bool { info, err := os.Stat(path); return err != nil || !info.IsDir() })
		if err != nil {
			return nil, err
		}
		if len(files) == 0 {
			return nil, errors.New("it matches no file (paths are relative to the config file)")
		}
	}
	for _, file := range files {
		if err := d.checkBoundary(file); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func holdsCode(dir string) bool {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return false
	}
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		extension := filepath.Ext(strings.TrimSuffix(entry.Name(), ".json"))
		return extension == ".tf" || extension == ".tofu"
	})
}
