package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/quorum/quorum"
	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/debuglog"
	"github.com/quorum/quorum/internal/tool/gui"
	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins/host"
	"github.com/quorum/quorum/plugins/lmr"
	"github.com/quorum/quorum/proxy"
)

// pluginCommand is the hidden command under which this executable is its own built-in plugin.
const pluginCommand = "plugin"

func newRootCommand() *cobra.Command {
	// Windows GUIs may start the engine through Explorer, which cobra would take for a mistake.
	cobra.MousetrapHelpText = ""

	var configPath string
	root := &cobra.Command{
		Use:   "quorum",
		Short: "A UCI chess engine that is a committee of engines",
		Long: `Without a command, quorum speaks UCI on standard input and output. It forwards a GUI's
commands to the engines in engines.toml, and plays the move that their vote picks.

That file is the first of: --config, the variable QUORUM_CONFIG, a .toml file with the
executable's name or engines.toml beside it, engines.toml in the working directory, and
quorum/engines.toml in the user's config directory. With none, three built-in members vote.`,
		Example:       "  quorum\n  quorum --config trio.toml",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(cmd *cobra.Command, _ []string) error { return serveCommittee(cmd, configPath) },
	}
	addConfigFlag(root.Flags(), &configPath)
	root.AddCommand(&cobra.Command{
		Use:     pluginCommand,
		Short:   "Serve the native engine as a plugin",
		Example: "  quorum plugin   # as a committee does for a member with plugin = \"lmr\"",
		Hidden:  true,
		RunE:    runPlugin,
	})
	return root
}

func serveCommittee(cmd *cobra.Command, configPath string) error {
	log := &debuglog.Log{}
	defer log.SetPath("")
	tracer := log.Tracer("GUI")
	out := uci.NewOutput(os.Stdout, func(line string) { tracer.Trace(host.Sent, line) })
	log.Complain = out.Say

	env := newEnvironment()
	env.Fallback, env.Notify, env.DebugLog, env.Impatient = lmr.New(), out.Say, log, true
	committee, configErr := proxy.Open(configPath, env)
	if configErr != nil {
		// A GUI shows nothing of an engine that exits, so the committee stays up to say it too.
		fmt.Fprintln(os.Stderr, "quorum:", configErr)
	}
	err := uci.Frontend{
		Engine:        versioned{gui.Engine{Committee: committee}},
		CheckPosition: committee.CheckPosition,
		Fatal:         func(err error) bool { return errors.Is(err, proxy.ErrMemberFailed) },
		Trace:         func(line string) { tracer.Trace(host.Received, line) },
	}.Serve(cmd.Context(), os.Stdin, out)
	if err == nil && configErr != nil {
		return errors.New("the config file could not be used")
	}
	return err
}

// newEnvironment returns what every committee of this executable needs. It has no fallback.
func newEnvironment() proxy.Environment {
	return proxy.Environment{DefaultConfig: quorum.DefaultConfig(), BuiltinArgs: []string{pluginCommand}}
}

func addConfigFlag(set *pflag.FlagSet, path *string) {
	set.StringVar(path, "config", "", "the committee's `FILE` (default: the first engines.toml found, or the built-in one)")
	_ = cobra.MarkFlagFilename(set, "config", "toml") // It fails only for a flag that does not exist.
}

// loadConfig reads the file that a --config flag names, or the one that is found without it.
func loadConfig(flag string) (config.Config, error) {
	return newEnvironment().Load(flag)
}
