package proxy

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
)

// Environment is what a committee needs from the program around it. Every field may be zero.
type Environment struct {
	// DefaultConfig is the text of the config to use when no file is found.
	DefaultConfig []byte
	// BuiltinArgs are the arguments that make the running executable serve the built-in plugin.
	BuiltinArgs []string
	// Fallback plays chess in this process when no member can. The committee closes it.
	Fallback engine.Engine
	// Notify shows the user a message. It is called from any goroutine, and must not block.
	Notify func(message string)
	// HearAll lets every member finish, even when it can no longer change the move.
	HearAll bool
	// Impatient has the committee answer within the seconds that a GUI allows, and play on
	// without members that are still loading. They join in when they can.
	Impatient bool
	// DebugLog backs the option "Debug Log File".
	DebugLog DebugLog

	// start replaces Start in tests.
	start func(context.Context, config.Engine) (host.Member, error)
}

// DebugLog records conversations.
type DebugLog interface {
	// SetPath moves the log to a file, or turns it off if path is empty.
	SetPath(path string)
	// Tracer returns the tracer for the conversation with one member.
	Tracer(member string) host.Tracer
}

// ancestorsVariable lists the config files of the committees above this process. A committee
// may be a member of another, but one that is its own would start copies without end.
const ancestorsVariable = "QUORUM_ANCESTORS"

func ancestors() []string {
	return strings.FieldsFunc(os.Getenv(ancestorsVariable), func(r rune) bool { return r == '\n' })
}

// Load reads the config at path. If path is empty, it looks where [config.Find] does, and then
// takes the default.
func (env Environment) Load(path string) (config.Config, error) {
	path, err := config.Find(path)
	switch {
	case err != nil:
		return config.Config{}, err
	case path == "":
		return config.Parse(env.DefaultConfig, "")
	case slices.Contains(ancestors(), path):
		return config.Config{}, fmt.Errorf(`%s: this committee is one of its own members; for the native engine write plugin = "lmr"`, path)
	default:
		return config.Load(path)
	}
}

// Start starts one of cfg's members and shakes hands with it. It sets no options.
func (env Environment) Start(ctx context.Context, cfg config.Config, spec config.Engine) (host.Member, error) {
	return env.startIn(ctx, nil, cfg, spec)
}

// startIn starts a member, in the team's process if there is a team.
func (env Environment) startIn(ctx context.Context, team *host.Team, cfg config.Config, spec config.Engine) (process host.Member, err error) {
	if env.start != nil {
		return env.start(ctx, spec)
	}
	path, err := cfg.Executable(spec)
	if err != nil {
		return nil, err
	}
	command := host.Command{Path: path, Args: spec.Args, Dir: spec.Dir, Env: spec.Env}
	command.Env = append(slices.Clip(command.Env), ancestorsVariable+"="+strings.Join(append(ancestors(), cfg.Path), "\n"))
	if env.DebugLog != nil {
		command.Tracer = env.DebugLog.Tracer(spec.Name)
	}
	if spec.Plugin == config.BuiltinPlugin {
		command.Args = slices.Concat(env.BuiltinArgs, spec.Args)
	}
	switch {
	case team != nil:
		process, err = team.Join(ctx, command)
	case spec.Plugin != "":
		process, err = host.StartPlugin(ctx, command, spec.SHA256)
	default:
		process, err = host.StartUCI(ctx, command)
	}
	if err != nil {
		return nil, fmt.Errorf("%w%s", err, adviseOnArgs(cfg, command))
	}
	return process, nil
}

// adviseOnArgs explains a failed start if an argument names a file that the member cannot have
// found, as it lies beside the config or in the working directory and not where the member runs.
func adviseOnArgs(cfg config.Config, command host.Command) string {
	runsIn := cmp.Or(command.Dir, filepath.Dir(command.Path))
	exists := func(folder, path string) bool {
		_, err := os.Stat(filepath.Join(folder, path))
		return err == nil
	}
	for _, arg := range command.Args {
		if _, value, isFlag := strings.Cut(arg, "="); isFlag {
			arg = value
		}
		for _, folder := range []string{filepath.Dir(cfg.Path), "."} {
			if folder, err := filepath.Abs(folder); err == nil && !filepath.IsAbs(arg) && exists(folder, arg) && !exists(runsIn, arg) {
				return fmt.Sprintf("; it runs in %s, but %s is in %s: give the whole path in args, or set dir", runsIn, arg, folder)
			}
		}
	}
	return ""
}

func (env Environment) say(format string, args ...any) {
	if env.Notify != nil {
		env.Notify(fmt.Sprintf(format, args...))
	}
}
