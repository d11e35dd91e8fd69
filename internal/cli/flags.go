package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kmscheck/kmscheck/internal/report"
	"github.com/kmscheck/kmscheck/internal/suggest"
	"github.com/kmscheck/kmscheck/pkg/validate"
)

// runFlags are the flags of every command that evaluates Terraform.
type runFlags struct {
	variables           []variableArg
	plan, state, config string
	offline, live       bool
	timeout             time.Duration
	formats             []string
	color               string
}

// register leaves out --format if there are no formats to choose from.
func (f *runFlags) register(cmd *cobra.Command, formats []report.Format) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(variableFlag{&f.variables, false}, "var", "set a root variable, as `NAME=VALUE`; repeatable")
	flags.Var(variableFlag{&f.variables, true}, "var-file", "read root variables from `FILE`; repeatable")
	flags.StringVar(&f.plan, "plan", "", "take known values from a plan's JSON in `FILE`; - is standard input")
	flags.StringVar(&f.state, "state", "", "take known values from the state in `FILE`; - is standard input")
	flags.StringVar(&f.config, "config", "", "read settings from `FILE` (default: the nearest .kmscheck.hcl)")
	flags.BoolVar(&f.offline, "offline", false, "never open a connection")
	flags.BoolVar(&f.live, "live", false, "exit 2 unless every existing instance and key is verified in IBM Cloud")
	flags.DurationVar(&f.timeout, "timeout", 2*time.Minute, "end the whole run after `DURATION`")
	if formats != nil {
		flags.StringArrayVarP(&f.formats, "format", "f", nil, "write as `NAME[=FILE]`: "+suggest.List(formatNames(formats))+"; repeatable")
		completeFlag(cmd, "format", func() []string { return formatNames(formats) })
	}
	choiceVar(cmd, &f.color, "color", "auto", "`WHEN` to use colour", "auto", "always", "never")
}

// options checks the flags against each other and turns them into a run's.
func (f *runFlags) options(a *app, paths []string) (validate.Options, error) {
	opts := validate.Options{Dir: a.Dir, Paths: paths, Env: a.Env, Plan: f.plan, State: f.state, Config: f.config}
	switch {
	case f.offline && f.live:
		return opts, errors.New("--offline and --live contradict each other: give one, or neither to verify when there are credentials")
	case f.plan == "-" && f.state == "-":
		return opts, errors.New("--plan and --state cannot both read standard input: name a file for one")
	case f.timeout <= 0:
		return opts, errors.New("--timeout must be positive, such as 30s or 5m")
	case f.offline:
		opts.Cloud = validate.Offline
	case f.live:
		opts.Cloud = validate.Live
	}
	for _, arg := range f.variables {
		variable, err := arg.parse()
		if err != nil {
			return opts, err
		}
		opts.Variables = append(opts.Variables, variable)
	}
	return opts, nil
}

// variableArg is one --var or --var-file, as given.
type variableArg struct {
	text   string
	isFile bool
}

// parse is apart from Set because pflag repeats a refused value, which here may
// be a secret.
func (v variableArg) parse() (validate.Variable, error) {
	if v.isFile {
		if v.text == "" {
			return validate.Variable{}, errors.New("--var-file needs a file name")
		}
		return validate.Variable{File: v.text}, nil
	}
	name, value, ok := strings.Cut(v.text, "=")
	if name = strings.TrimSpace(name); !ok || name == "" {
		return validate.Variable{}, errors.New("--var takes NAME=VALUE, such as --var region=eu-de")
	}
	return validate.Variable{Name: name, Value: value}, nil
}

// variableFlag lets two flags fill one list, since their order decides which wins.
type variableFlag struct {
	list   *[]variableArg
	isFile bool
}

func (v variableFlag) String() string { return "" }
func (v variableFlag) Type() string   { return "stringArray" }

func (v variableFlag) Set(text string) error {
	*v.list = append(*v.list, variableArg{text, v.isFile})
	return nil
}

// choiceFlag is a flag that takes one of a few words.
type choiceFlag struct {
	value   *string
	choices []string
}

func (c choiceFlag) String() string { return *c.value }
func (c choiceFlag) Type() string   { return "string" }

func (c choiceFlag) Set(text string) error {
	if !slices.Contains(c.choices, text) {
		return errors.New("use " + suggest.List(c.choices))
	}
	*c.value = text
	return nil
}

func choiceVar(cmd *cobra.Command, value *string, name, initial, usage string, choices ...string) {
	*value = initial
	cmd.Flags().Var(choiceFlag{value, choices}, name, usage+": "+suggest.List(choices))
	completeFlag(cmd, name, func() []string { return choices })
}

func completeFlag(cmd *cobra.Command, name string, choices func() []string) {
	// This fails only for a flag that was never defined.
	_ = cmd.RegisterFlagCompletionFunc(name, completion(choices))
}

func completion(choices func() []string) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return choices(), cobra.ShellCompDirectiveNoFileComp
	}
}

// withTerraformSpellings accepts -var and -var-file. The result is never nil,
// which would make cobra read os.Args.
func withTerraformSpellings(args []string) []string {
	args = append([]string{}, args...)
	for i, arg := range args {
		if arg == "--" {
			break
		}
		if name, _, _ := strings.Cut(arg, "="); name == "-var" || name == "-var-file" {
			args[i] = "-" + arg
		}
	}
	return args
}

// flagError suggests the flag that was meant.
func flagError(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	given := "--" + unknown.GetSpecifiedName()
	if group := unknown.GetSpecifiedShortnames(); group != "" {
		// What follows "=" may be a secret.
		given, _, _ = strings.Cut("-"+group, "=")
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	if nearest, ok := suggest.Nearest(strings.TrimLeft(given, "-"), names); ok {
		return fmt.Errorf("unknown flag %s: did you mean --%s?", given, nearest)
	}
	return fmt.Errorf("unknown flag %s: %q lists the flags", given, cmd.CommandPath()+" --help")
}
