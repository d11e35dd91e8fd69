package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/kmscheck/kmscheck/internal/suggest"
)

// completionCommand replaces cobra's own, which answers an unknown shell with
// its help text and exit 0: a redirection would install that as the script.
func (a *app) completionCommand() *cobra.Command {
	shells := []string{"bash", "zsh", "fish", "powershell"}
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print the completion script for " + suggest.List(shells),
		Example: `  source <(kmscheck completion bash)
  kmscheck completion zsh > "${fpath[1]}/_kmscheck"
  kmscheck completion fish > ~/.config/fish/completions/kmscheck.fish
  kmscheck completion powershell | Out-String | Invoke-Expression`,
		ValidArgs: shells,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				switch root := cmd.Root(); args[0] {
				case "bash":
					return root.GenBashCompletionV2(a.Stdout, true)
				case "zsh":
					return root.GenZshCompletion(a.Stdout)
				case "fish":
					return root.GenFishCompletion(a.Stdout, true)
				case "powershell":
					return root.GenPowerShellCompletionWithDesc(a.Stdout)
				}
			}
			return errors.New("completion takes one shell: use " + suggest.List(shells))
		},
	}
}
