package main

import (
	"errors"
	"math"
	"path/filepath"
	"strings"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/open"
)

func newOpenCommand() *cobra.Command {
	var job open.Job
	var configPath string
	var noBrowser bool
	cmd := &cobra.Command{
		Use:   "open FILE [GAMES.pgn ...]",
		Short: "Go through your games, their totals and exercises in the browser",
		Long: `Open one application in the browser: a list of your games, their reviews and totals, a live board,
and exercises from your own mistakes and repertoire. It prints its address, and runs until Ctrl-C.

FILE keeps it all, and is made if it is missing. Games come from the files and folders that you name,
or are dropped on the page. Each is kept once, and reviewed in the background. The limit is what a
move gets on average, ` + defaultAnalysisTime.String() + ` by default.`,
		Example: `  quorum open mine.tree lichess.pgn chess.com.pgn --player Tal
  quorum open mine.tree --movetime 2000
  quorum open mine.tree --no-browser --port 8000`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error { return runOpen(cmd, job, configPath, noBrowser, args) },
	}
	set := cmd.Flags()
	set.SortFlags = false
	set.StringArrayVar(&job.Names, "player", nil, "your `NAME` in the games, which FILE remembers; repeat it for another site's")
	addReadingFlags(cmd, &job.Reading)
	addConfigFlag(set, &configPath)
	addLimitFlags(set, &job.Limits, "", "the committee")
	addNumberFlag(set, &job.Port, "port", "serve on port `N`, and not on any that is free", 0, math.MaxUint16)
	set.BoolVar(&noBrowser, "no-browser", false, "only print the address")
	addPoolFlag(cmd, &job.Pool, "review the games, and settle positions")
	return cmd
}

func runOpen(cmd *cobra.Command, job open.Job, configPath string, noBrowser bool, args []string) (err error) {
	if len(args) == 0 || args[0] == "" || strings.EqualFold(filepath.Ext(args[0]), ".pgn") {
		return usageError{errors.New("give a FILE to keep it all in, and any games after that, as in: quorum open mine.tree games.pgn")}
	}
	if job.Config, err = loadConfig(configPath); err != nil {
		return err
	}
	if job.Limits == (results.Limits{}) {
		job.Limits.MoveTime = defaultAnalysisTime
	}
	if !noBrowser {
		browser.Stdout, browser.Stderr, job.Browse = nil, nil, browser.OpenURL
	}
	job.File, job.Games, job.Version = args[0], args[1:], version()
	job.Start, job.Stdout, job.Stderr = newEnvironment().Start, cmd.OutOrStdout(), cmd.ErrOrStderr()
	return job.Run(cmd.Context())
}
