package cli

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/kmscheck/kmscheck/internal/config"
	"github.com/kmscheck/kmscheck/internal/ignore"
	"github.com/kmscheck/kmscheck/internal/report"
	"github.com/kmscheck/kmscheck/pkg/finding"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

var update = flag.Bool("update", false, "rewrite the sample output in the docs")

func readDoc(t *testing.T, name string) (path, text string) {
	t.Helper()
	path = filepath.Join("..", "..", "docs", name)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, strings.ReplaceAll(string(data), "\r\n", "\n")
}

// docBlocks matches each fenced block under a comment <!-- kind: argument -->.
func docBlocks(kind string) *regexp.Regexp {
	return regexp.MustCompile("(?s)(<!-- " + kind + ": ([^\n]*) -->\n```\\w+\n)(.*?)```")
}

const docSource = "  kms_config {\n    crk_id = ibm_kp_key.root.id\n  }\n"

func docReport(context.Context, validate.Options) (validate.Report, error) {
	start := strings.Index(docSource, ".id") + 1
	edit := finding.Range{File: "main.tf", Line: 2, Column: 30, EndLine: 2, EndColumn: 32, StartByte: start, EndByte: start + 2}
	at := edit
	at.Column = 14
	const cluster = "ibm_container_vpc_cluster.this"
	findings := []finding.Finding{{
		Rule: "wrong-key-id", Severity: finding.Error, Range: at, Address: cluster, Argument: "kms_config.crk_id",
		Message: "crk_id needs a key ID, but gets the key's CRN", Effect: "apply fails with E94ef, after the cluster has been built",
		Snippet: strings.Split(docSource, "\n")[1],
		Fix:     &finding.Fix{Description: "ibm_kp_key.root.key_id", Edits: []finding.Edit{{Range: edit, Old: "id", Text: "key_id"}}},
	}}
	return validate.Report{
		Findings: findings, ByEnvironment: findings,
		Summary: validate.Summary{Roots: 1, Arguments: 2, Resolved: 2, Errors: 1},
	}, nil
}

func TestDocsShowRealOutput(t *testing.T) {
	t.Parallel()
	h := newHarness(t, docReport)
	h.write("main.tf", docSource)
	blocks := docBlocks("output")
	for _, name := range []string{"cli.md", "configuration.md"} {
		path, text := readDoc(t, name)
		if !blocks.MatchString(text) {
			t.Errorf("%s has no samples", name)
		}
		fresh := blocks.ReplaceAllStringFunc(text, func(block string) string {
			match := blocks.FindStringSubmatch(block)
			args := strings.Fields(match[2])[1:]
			output := h.exec(args...).stdout
			if len(args) == 2 && args[0] == "--write-baseline" {
				written, _ := os.ReadFile(filepath.Join(h.Dir, args[1]))
				output = string(written)
			}
			return match[1] + output + "```"
		})
		if *update {
			if err := os.WriteFile(path, []byte(fresh), 0o666); err != nil {
				t.Fatal(err)
			}
		} else if fresh != text {
			t.Errorf("%s is out of date: run go test ./internal/cli -update", name)
		}
	}
}

func TestDocsNameEveryCommandFlagAndFormat(t *testing.T) {
	t.Parallel()
	_, text := readDoc(t, "cli.md")
	want := func(mention string) {
		if !strings.Contains(text, mention) {
			t.Errorf("cli.md does not mention %s", mention)
		}
	}
	root := (&app{}).rootCommand()
	root.Flags().VisitAll(func(f *pflag.Flag) { want("`--" + f.Name) })
	for _, cmd := range root.Commands() {
		want("`kmscheck " + cmd.Name())
	}
	for _, format := range append(report.Formats(), report.InventoryFormats()...) {
		want("`" + format.Name + "`")
	}
}

func TestDocsSampleFilesWork(t *testing.T) {
	t.Parallel()
	_, text := readDoc(t, "configuration.md")
	h := newHarness(t, nil)
	samples := map[string]string{}
	for _, match := range docBlocks("file").FindAllStringSubmatch(text, -1) {
		samples[match[2]] = match[3]
		h.write(match[2], match[3])
	}
	names := []string{"region-mismatch", "deprecated-kms", "missing-authorization"}

	settings, err := config.Load(h.Dir, "", append(names, "key-required"))
	if err != nil || len(settings.Environments) != 2 || len(settings.Disabled) != 1 || len(settings.Severities) != 1 ||
		!settings.Excludes(filepath.Join(h.Dir, "modules/a/examples/b")) {
		t.Errorf("the sample config gives %+v, %v", settings, err)
	}

	const file = "terraform/main.tf"
	var findings []finding.Finding
	for i, line := range strings.Split(samples[file], "\n") {
		if strings.Contains(line, "kms_key_crn") {
			for _, rule := range names {
				findings = append(findings, finding.Finding{Rule: rule, Range: finding.Range{File: file, Line: i + 1}})
			}
		}
	}
	comments := ignore.NewSet(ignore.Parse(file, []byte(samples[file])))
	if kept := slices.DeleteFunc(slices.Clone(findings), comments.Covers); len(kept) != 0 || len(findings) != 3 {
		t.Errorf("of %d findings, the sample comments keep %+v", len(findings), kept)
	}
}
