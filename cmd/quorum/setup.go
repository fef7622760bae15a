package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum"
	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/tool/setup"
)

func setupCommands() []*cobra.Command {
	return []*cobra.Command{newInitCommand(), newCheckCommand(), newCalibrateCommand()}
}

func newInitCommand() *cobra.Command {
	var (
		out   string
		force bool
	)
	cmd := &cobra.Command{
		Use:   "init [PATH...]",
		Short: "Find installed engines and write an engines.toml",
		Long: `Find installed UCI engines, try each, and write a commented engines.toml.

A PATH is an engine, or a folder of engines: every program directly in such a folder is started.
In its subfolders, on the system's PATH and in the games folder, only programs with the name of
a known engine are.`,
		Example: "  quorum init\n  quorum init ~/engines --out my.toml",
		Args:    cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, paths []string) error {
			return runInit(cmd, paths, out, force)
		},
	}
	cmd.Flags().StringVar(&out, "out", "engines.toml", "the `FILE` to write")
	cmd.Flags().BoolVar(&force, "force", false, "replace the file if it exists")
	return cmd
}

func runInit(cmd *cobra.Command, paths []string, out string, force bool) error {
	if _, err := os.Lstat(out); err == nil && !force {
		return errExists(out)
	}
	candidates, err := setup.Discover(cmd.Context(), newEnvironment().Start, paths, setup.SystemFolders())
	if err != nil {
		return err
	}
	stdout := cmd.OutOrStdout()
	for _, candidate := range candidates {
		fmt.Fprintln(stdout, candidate)
	}
	text, err := setup.Draft(candidates)
	if err != nil {
		return err
	}
	if text == nil {
		fmt.Fprintln(stdout, "Found no engines, so the members are the built-in ones. To add others: quorum init --force PATH...")
		text = quorum.DefaultConfig()
	}
	cfg, err := config.Parse(text, out)
	if err != nil {
		return err
	}
	if err := writeConfig(out, text, force); err != nil {
		return fmt.Errorf("cannot write the config: %w", err)
	}
	fmt.Fprintf(stdout, "Wrote %s: %d members, with %s as master. Try it with: quorum check --config %q\n", out, len(cfg.Engines), cfg.Master, out)
	return nil
}

func errExists(out string) error {
	return fmt.Errorf("%s already exists: give --force to replace it, or --out for another file", out)
}

// writeConfig writes a file, but without force never over one that has appeared since we looked.
func writeConfig(path string, text []byte, force bool) error {
	const mode fs.FileMode = 0o666
	ifExists := os.O_EXCL
	if force {
		ifExists = os.O_TRUNC
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|ifExists, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return errors.Join(err, file.Close())
}

func newCheckCommand() *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Start every member, try it, and report",
		Long: `Start each member in turn, set its options, time a move, and try it on positions, limits, stop
and ponder. Print a table of names, speeds and the time really used, then every fault and warning.

The exit status is 1 if a member has a fault, and 0 if there are only warnings.`,
		Example: "  quorum check\n  quorum check --config my.toml",
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := loadConfig(path)
			if err != nil {
				return err
			}
			report, err := setup.Check(cmd.Context(), newEnvironment().Start, cfg, runtime.NumCPU())
			if err != nil {
				return err
			}
			fmt.Fprint(cmd.OutOrStdout(), report.String())
			return report.Err()
		},
	}
	addConfigFlag(cmd.Flags(), &path)
	return cmd
}
