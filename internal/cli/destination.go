package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/kmscheck/kmscheck/internal/atomicfile"
	"github.com/kmscheck/kmscheck/internal/config"
	"github.com/kmscheck/kmscheck/internal/paths"
	"github.com/kmscheck/kmscheck/internal/source"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

// terraformName matches the names of Terraform's files, with the endings that
// Terraform and editors give to backups. Windows drops a last dot or space.
var terraformName = regexp.MustCompile(`(?i)(?:\.(?:tf|tofu|tfvars|tfstate|tfbackend|tftest|tofutest|hcl)|\btfplan)` +
	`(?:\.(?:json|backup|bak|old|orig|\d+))*[~. ]*$`)

// stateOrPlan matches the start of a state or a plan as JSON, and of a binary plan, which is a zip archive.
var stateOrPlan = regexp.MustCompile(`^PK\x03\x04|[{,]\s*"(?:terraform_version|lineage|encrypted_data)"\s*:`)

// checkDestinations refuses, before any work, to write a report or a baseline
// over a file that the user cannot make again by running kmscheck.
func (a *app) checkDestinations(opts validate.Options, outputs []output, baseline string) error {
	type destination struct{ flag, path string }
	var all []destination
	for _, out := range outputs {
		if !out.onStdout() {
			all = append(all, destination{"--format " + out.Name + "=" + out.file, a.path(out.file)})
		}
	}
	if baseline != "" {
		all = append(all, destination{"--write-baseline " + baseline, a.path(baseline)})
	}
	if len(all) == 0 {
		return nil
	}
	inputs := a.inputs(opts)
	for i, d := range all {
		isSame := func(path string) bool { return sameFile(path, d.path) }
		earlier := slices.IndexFunc(all[:i], func(other destination) bool { return isSame(other.path) })
		switch {
		case earlier >= 0:
			return fmt.Errorf("%s and %s name the same file: give each its own file", all[earlier].flag, d.flag)
		case isTerraformPath(d.path), isTerraformPath(finalTarget(d.path)), holdsTerraform(d.path):
			return fmt.Errorf("%s would overwrite a Terraform file: name another file", d.flag)
		case slices.ContainsFunc(inputs, isSame):
			return fmt.Errorf("%s would overwrite an input of this run: name another file", d.flag)
		case atomicfile.IsReadOnly(d.path):
			return fmt.Errorf("%s would overwrite a read-only file: name another file, or make it writable", d.flag)
		}
	}
	return nil
}

// isTerraformPath goes by the file's name, and by whether it is where terraform init writes.
func isTerraformPath(path string) bool {
	return terraformName.MatchString(filepath.Base(path)) || strings.Contains(strings.ToLower(filepath.ToSlash(path)), "/.terraform/")
}

// inputs lists the files that flags and the config file name, which may have any name.
func (a *app) inputs(opts validate.Options) []string {
	names := append([]string{opts.Plan, opts.State, opts.Config, opts.Baseline}, opts.Paths...)
	for _, variable := range opts.Variables {
		names = append(names, variable.File)
	}
	// The run reports a config file that does not load.
	settings, _ := config.Load(a.Dir, opts.Config, a.ruleNames())
	for _, environment := range settings.Environments {
		names = append(names, environment.VarFiles...)
	}
	var inputs []string
	for _, name := range names {
		if name != "" && name != "-" {
			inputs = append(inputs, a.path(name))
		}
	}
	return inputs
}

// sameFile ignores case, as the usual file systems of macOS and Windows do.
// Any number of outputs may share a device.
func sameFile(a, b string) bool {
	if isStream(a) || isStream(b) {
		return false
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB) || strings.EqualFold(finalTarget(a), finalTarget(b))
}

// holdsTerraform recognises a state, a plan or HCL under any name.
func holdsTerraform(path string) bool {
	if isStream(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	const headSize = 4096
	head, _ := io.ReadAll(io.LimitReader(file, headSize))
	// PowerShell saves redirected output as UTF-16.
	if stateOrPlan.Match(bytes.ReplaceAll(head, []byte{0}, nil)) {
		return true
	}
	if start := bytes.TrimSpace(head); bytes.HasPrefix(start, []byte("{")) || bytes.HasPrefix(start, []byte("<")) {
		// A large report in JSON or XML is not worth parsing.
		return false
	}
	text, err := source.Read(path)
	if err != nil {
		return false
	}
	body, err := source.ParseHCL(path, text)
	return err == nil && len(body.Attributes)+len(body.Blocks) > 0
}

// finalTarget follows links, also to a file that does not exist yet.
func finalTarget(path string) string {
	const mostLinks = 40
	for range mostLinks {
		path = paths.Resolved(path)
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = paths.Absolute(filepath.Dir(path), target)
	}
	return path
}

// isStream reports whether path is a device, a pipe or an open descriptor, which cannot be replaced.
func isStream(path string) bool {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return true
	}
	dir := filepath.Dir(path)
	return dir == "/dev" || dir == "/dev/fd" || dir == "/proc/self/fd"
}

// saveReport replaces the file that path leads to, so that a failure leaves the old one.
func saveReport(path string, contents []byte) error {
	if !isStream(path) {
		err := atomicfile.Create(finalTarget(path), contents)
		// A container is often given one file to write: mounted alone, or in a directory that is not its own.
		if !errors.Is(err, syscall.EBUSY) && !errors.Is(err, syscall.EROFS) && !errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	return os.WriteFile(path, contents, 0o666)
}
