package main

import "github.com/spf13/cobra"

// addHelpCommands adds cobra's own commands now, so that they get examples as ours have.
func addHelpCommands(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example, cmd.Args = "  quorum help match", cobra.ArbitraryArgs
		case "completion":
			cmd.Example = completionExamples["bash"]
			// A command that cannot run would answer an unknown shell with help and success.
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
			for _, shell := range cmd.Commands() {
				shell.Example = completionExamples[shell.Name()]
			}
		}
	}
}

var completionExamples = map[string]string{
	"bash":       "  source <(quorum completion bash)",
	"zsh":        "  source <(quorum completion zsh)",
	"fish":       "  quorum completion fish | source",
	"powershell": "  quorum completion powershell | Out-String | Invoke-Expression",
}
