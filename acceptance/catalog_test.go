package acceptance

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/kmscheck/kmscheck/internal/catalog"
	"github.com/kmscheck/kmscheck/internal/source"
)

// caseBlock is a top-level block in a case, as text.
type caseBlock struct {
	*hclsyntax.Block
	lines, fileLines []string
}

func caseBlocks(t *testing.T) []caseBlock {
	t.Helper()
	var blocks []caseBlock
	for _, c := range loadCases(t) {
		for name, text := range c.files {
			body, err := source.ParseHCL(name, []byte(text))
			if err != nil || !strings.HasSuffix(name, ".tf") {
				continue
			}
			lines := strings.Split(text, "\n")
			for _, block := range body.Blocks {
				blocks = append(blocks, caseBlock{block, lines[block.Range().Start.Line-1 : block.Range().End.Line], lines})
			}
		}
	}
	return blocks
}

// typeName spells the type of a resource or data source as the catalog does.
func (b caseBlock) typeName() string {
	if len(b.Labels) != 2 {
		return ""
	}
	return strings.TrimPrefix(b.Type+"."+b.Labels[0], "resource.")
}

func (b caseBlock) literal(argument string) string {
	if attribute, ok := b.Body.Attributes[argument]; ok {
		if value, _ := attribute.Expr.Value(nil); value.IsKnown() && !value.IsNull() && value.Type() == cty.String {
			return value.AsString()
		}
	}
	return ""
}

func matching(lines []string, pattern *regexp.Regexp) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !pattern.MatchString(line) })
}

// wantBothKinds demands a sample that wants a finding and one that must have
// none. TestCases holds each to that.
func wantBothKinds(t *testing.T, entry string, samples []string) {
	t.Helper()
	if !slices.ContainsFunc(samples, wantComment.MatchString) {
		t.Errorf("no case wants a finding for %s", entry)
	}
	if !slices.ContainsFunc(samples, func(sample string) bool { return !wantComment.MatchString(sample) }) {
		t.Errorf("no case uses %s without a finding", entry)
	}
}

// isAid reports whether a type exists only inside the descriptions of modules.
func isAid(typeName string) bool { return strings.Contains(typeName, "kmscheck_") }

func TestEveryCatalogEntryHasCases(t *testing.T) {
	t.Parallel()
	known, err := catalog.Load()
	if err != nil {
		t.Fatal(err)
	}
	blocks := caseBlocks(t)

	t.Run("consumers", func(t *testing.T) {
		for _, consumer := range known.Consumers() {
			for _, typeName := range slices.DeleteFunc(slices.Clone(consumer.Types), isAid) {
				var lines []string
				for _, b := range blocks {
					if b.typeName() != typeName {
						continue
					}
					if _, hasService := b.Body.Attributes["service"]; !hasService || consumer.Services == "" || consumer.Services.Matches(b.literal("service")) {
						lines = append(lines, b.lines...)
					}
				}
				for _, argument := range []*catalog.Argument{consumer.Instance, consumer.Key, consumer.Ring} {
					if argument == nil {
						continue
					}
					for _, name := range append([]string{argument.Name}, argument.Also...) {
						samples := matching(lines, regexp.MustCompile(`\b`+name+`"?\s*[=:]`))
						if argument.Needs == catalog.Anything {
							// No value is right here, so the near case is a block without it.
							samples = append(samples, matching(lines, regexp.MustCompile(`\bparameters\b`))...)
						}
						wantBothKinds(t, strings.TrimSpace(name+" of "+typeName+" "+string(consumer.Services)), samples)
					}
				}
			}
		}
	})

	t.Run("sources", func(t *testing.T) {
		for _, entry := range known.Sources() {
			for _, typeName := range slices.DeleteFunc(slices.Clone(entry.Types), isAid) {
				var samples []string
				reference := regexp.MustCompile(`=.*[^\w.]` + regexp.QuoteMeta(typeName) + `\.\w+[.\[]`)
				for _, b := range blocks {
					if len(known.ConsumersOf(b.typeName())) > 0 {
						samples = append(samples, matching(b.lines, reference)...)
					}
				}
				wantBothKinds(t, "an attribute of "+typeName, samples)
			}
		}
	})

	t.Run("modules", func(t *testing.T) {
		samples := map[string][]string{}
		for _, b := range blocks {
			if described, ok := known.Describe(b.literal("source"), ""); ok && b.Type == "module" {
				name, _, _ := strings.Cut(described.Name, "@")
				readers := matching(b.fileLines, regexp.MustCompile(`\bmodule\.`+regexp.QuoteMeta(b.Labels[0])+`[.\[]`))
				samples[name] = slices.Concat(samples[name], readers, []string{strings.Join(b.lines, "\n")})
			}
		}
		for _, repository := range known.Repositories() {
			for _, m := range repository.Modules {
				name := repository.Address(m.Folders[0])
				wantBothKinds(t, "the module "+name, samples[name])
			}
		}
	})
}
