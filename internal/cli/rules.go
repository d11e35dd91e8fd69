package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/kmscheck/kmscheck/internal/suggest"
	"github.com/kmscheck/kmscheck/rules"
)

func (a *app) rulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "rules",
		Short:             "List the rules",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(*cobra.Command, []string) error { return ruleTable(a.Stdout, "", a.rules()) },
	}
}

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "explain NAME",
		Short:             "Explain a rule, or an IBM error code such as E94ef",
		Example:           "  kmscheck explain wrong-key-id\n  kmscheck explain E94ef",
		ValidArgsFunction: completion(a.topics),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New(`explain takes one rule or error code, as in "kmscheck explain wrong-key-id"`)
			}
			// A rule's name is easily copied with the brackets that reports put around it.
			return a.explain(strings.Trim(args[0], "[] "))
		},
	}
}

func (a *app) explain(name string) error {
	all := a.rules()
	for _, rule := range all {
		if strings.EqualFold(rule.Name, name) {
			_, err := fmt.Fprintf(a.Stdout, "%s (%s): %s\n\n%s\n", rule.Name, rule.Severity, rule.Summary, strings.TrimSpace(rule.Doc))
			return err
		}
	}
	for _, code := range a.errorCodes() {
		if !strings.EqualFold(code.Code, name) {
			continue
		}
		var text strings.Builder
		fmt.Fprintf(&text, "%s: %s\n", code.Code, code.Meaning)
		related := slices.DeleteFunc(slices.Clone(all), func(rule rules.Rule) bool { return !slices.Contains(code.Rules, rule.Name) })
		if len(related) > 0 {
			text.WriteString("\nThese rules find its causes before apply:\n")
		}
		if _, err := io.WriteString(a.Stdout, text.String()); err != nil {
			return err
		}
		return ruleTable(a.Stdout, "  ", related)
	}
	return fmt.Errorf("%q is no rule or known error code: %s", name, suggest.Hint(name, a.topics(), `"kmscheck rules" lists the rules`))
}

func ruleTable(w io.Writer, indent string, list []rules.Rule) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, rule := range list {
		fmt.Fprintf(table, "%s%s\t%s\t%s\n", indent, rule.Name, rule.Severity, rule.Summary)
	}
	return table.Flush()
}

func (a *app) ruleNames() []string {
	var names []string
	for _, rule := range a.rules() {
		names = append(names, rule.Name)
	}
	return names
}

// topics lists what explain knows.
func (a *app) topics() []string {
	names := a.ruleNames()
	for _, code := range a.errorCodes() {
		names = append(names, code.Code)
	}
	return names
}
