package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/analysis/runner"
	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/pool/hub"
	"github.com/quorum/quorum/internal/pool/lineup"
	"github.com/quorum/quorum/internal/progress"
	"github.com/quorum/quorum/internal/tool/match"
)

func newHubCommand() *cobra.Command {
	var listen string
	cmd := &cobra.Command{
		Use:   "hub FILE",
		Short: "Start the hub of a pool of machines",
		Long: `Start the server through which commands hand work to other machines, and run until Ctrl-C.

FILE holds the hub's address, secret and certificate. It is written if it is missing. Copy it to each
machine, start "quorum worker FILE" there, and give a command --pool FILE. The hub keeps nothing
that must last, so it can be stopped and started again at any time.`,
		Example: "  quorum hub pool.toml --listen 0.0.0.0:4222",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return runHub(cmd, args[0], listen) },
	}
	cmd.Flags().StringVar(&listen, "listen", "", "listen at `HOST:PORT`; port 0 takes a free one (default: as in FILE, or "+hub.DefaultListen+")")
	return cmd
}

func runHub(cmd *cobra.Command, path, listen string) error {
	say := sayTo(cmd.ErrOrStderr())
	running, err := hub.Start(path, listen, say)
	if err != nil {
		return err
	}
	defer running.Close()
	if running.Written {
		say(fmt.Sprintf(`wrote %s: copy it to each machine, and start "quorum worker %[1]s" there`, path))
	}
	if running.Loopback {
		say("only this machine can join; --listen 0.0.0.0:4222 lets others in")
	}
	say(fmt.Sprintf("the hub listens at %s; Ctrl-C ends it", running.File.Listen))
	<-cmd.Context().Done()
	return nil
}

func newWorkerCommand() *cobra.Command {
	var configPath string
	cores := runtime.GOMAXPROCS(0)
	cmd := &cobra.Command{
		Use:   "worker FILE",
		Short: "Lend this machine to a pool",
		Long: `Play games and search positions for the commands on the pool that FILE names, until Ctrl-C.

A worker runs only the native engine and the members of its own config, and only where they are the
same engines as the command's. It may join and leave at any time.`,
		Example: "  quorum worker pool.toml\n  quorum worker pool.toml --config builds.toml --concurrency 6",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return runWorker(cmd, args[0], configPath, cores) },
	}
	addConfigFlag(cmd.Flags(), &configPath)
	addNumberFlag(cmd.Flags(), &cores, "concurrency", "keep `N` cores busy", 1, maxConcurrent)
	return cmd
}

func runWorker(cmd *cobra.Command, path, configPath string, cores int) error {
	ctx, say := cmd.Context(), sayTo(cmd.ErrOrStderr())
	file, err := pool.Load(path, say)
	if err != nil {
		return err
	}
	cfg, err := loadConfig(configPath)
	if err != nil {
		return err
	}
	joined, err := pool.Client{File: file, Say: say}.Await(ctx)
	if err != nil {
		return err
	}
	defer joined.Close()

	env := newEnvironment()
	offer := lineup.NewOffer(ctx, cfg, env.Start)
	host, _ := os.Hostname()
	worker := pool.Worker{Name: fmt.Sprintf("%s-%d", cmp.Or(host, "worker"), os.Getpid()), Cores: cores, Services: map[pool.Kind]pool.Service{
		match.Kind:  match.Service(env, offer),
		runner.Kind: runner.Service(env.Start, offer),
	}}
	say(fmt.Sprintf("worker %s has joined the pool at %s, and offers %v", worker.Name, file.Address, offer))
	return worker.Serve(ctx, joined)
}

// addPoolFlag adds --pool to a command that has its RunE. With the flag, joined is set while that runs.
func addPoolFlag(cmd *cobra.Command, joined **pool.Pool, work string) {
	path := cmd.Flags().String("pool", "", "have the workers of the pool in `FILE` "+work)
	_ = cmd.MarkFlagFilename("pool", "toml") // It fails only for a flag that does not exist.
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if cmd.Flags().Changed("pool") {
			client := pool.Client{Say: sayTo(cmd.ErrOrStderr())}
			if client.File, err = pool.Load(*path, client.Say); err != nil {
				return err
			}
			if *joined, err = client.Join(); err != nil {
				return err
			}
			defer (*joined).Close()
		}
		return run(cmd, args)
	}
}

// sayTo returns a function by which any goroutine writes a message, in place of a progress bar that may be on the line.
func sayTo(w io.Writer) func(message string) {
	var mu sync.Mutex
	prefix := "quorum:"
	if progress.IsTerminal(w) {
		prefix = "\r\x1b[K" + prefix
	}
	return func(message string) {
		mu.Lock()
		defer mu.Unlock()
		fmt.Fprintln(w, prefix, message)
	}
}
