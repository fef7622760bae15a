package main

import (
	"errors"
	"math"
	"time"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/tool/explore"
)

const defaultExploreBudget = time.Minute

// exploreFlags are the flags of explore that its job does not hold as they are.
type exploreFlags struct {
	configPath, fen, moves, suite string
}

func newExploreCommand() *cobra.Command {
	var job explore.Job
	var flags exploreFlags
	cmd := &cobra.Command{
		Use:   "explore FILE",
		Short: "Settle which member is right about a position",
		Long: `Grow a tree of positions where the members disagree: play their lines out against each other, walk
back, and say which move is best and what refutes the others. Scores are from White's side.

FILE keeps the tree. The same command goes on from there, with other members or another root too.
Without --fen or --moves the root is the last one used, or the starting position.

--serve prints the address of a live board, and runs until Ctrl-C. Its "Settle this" has no limit
unless you give a --budget, and then the root is settled first.`,
		Example: `  quorum explore najdorf.tree --moves "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6" --budget 10m
  quorum explore white.tree --import repertoire.pgn --budget 8h
  quorum explore white.tree --budget 0 --pgn checked.pgn --html checked.html
  quorum explore white.tree --remove "e4 c5 b4"
  quorum explore white.tree --serve
  quorum explore --suite tactics.epd --budget 5s`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return runExplore(cmd, job, flags, args) },
	}
	set := cmd.Flags()
	set.SortFlags = false
	set.StringVar(&flags.fen, "fen", "", "start from this `FEN`")
	set.StringVar(&flags.moves, "moves", "", "play these `MOVES` first, such as \"e4 e5\"")
	addReadingFlags(cmd, &job.Reading)
	addConfigFlag(set, &flags.configPath)
	set.DurationVar(&job.Budget, "budget", defaultExploreBudget, "explore for this `TIME`, such as 90s or 2h; 0 starts no engine")
	addMillisecondsFlag(set, &job.Limits.MoveTime, "movetime", "give every search `MS` milliseconds", 1)
	addNumberFlag(set, &job.Limits.Nodes, "nodes", "give every search `N` nodes", 1, math.MaxInt64)
	set.StringArrayVar(&job.Imports, "import", nil, "add the games and variations of a `PGN` file, to be checked")
	set.StringArrayVar(&job.Removals, "remove", nil, "take the last of these `MOVES`, and what only it leads to, out of your lines")
	set.BoolVar(&job.JSON, "json", false, "print one JSON object instead of the words")
	set.StringVar(&job.PGN, "pgn", "", "write the tree to `FILE` as a game with variations")
	set.StringVar(&job.HTML, "html", "", "write the tree to `FILE` as a web page")
	set.BoolVar(&job.Force, "force", false, "let those replace files that exist")
	set.BoolVar(&job.Serve, "serve", false, "serve the tree as a live board, for a browser on this machine")
	addNumberFlag(set, &job.Port, "port", "serve on port `N`, and not on any that is free", 0, math.MaxUint16)
	set.StringVar(&flags.suite, "suite", "", "instead of FILE, explore each position of an `EPD` file for the budget, and count those solved")
	cmd.MarkFlagsMutuallyExclusive("movetime", "nodes")
	for _, name := range []string{"fen", "moves", "import", "remove", "pgn", "html", "serve"} {
		cmd.MarkFlagsMutuallyExclusive("suite", name)
	}
	addPoolFlag(cmd, &job.Pool, "search")
	return cmd
}

func runExplore(cmd *cobra.Command, job explore.Job, flags exploreFlags, args []string) (err error) {
	switch {
	case (len(args) == 0 || args[0] == "") == (flags.suite == ""):
		return usageError{errors.New("give either a FILE to keep the tree in, or --suite")}
	case job.Budget < 0:
		return usageError{errors.New("--budget cannot be less than 0")}
	case job.Budget == 0 && flags.suite != "":
		return usageError{errors.New("--suite needs a budget above 0")}
	case cmd.Flags().Changed("port") && !job.Serve:
		return usageError{errors.New("--port needs --serve")}
	case job.Serve && !cmd.Flags().Changed("budget"):
		job.Budget = explore.Endless
	case len(job.Removals) > 0 && len(job.Imports) == 0 && !cmd.Flags().Changed("budget"):
		job.Budget = 0
	}
	if cmd.Flags().Changed("fen") || cmd.Flags().Changed("moves") {
		if job.Root, err = analysis.ParseFlags(flags.fen, flags.moves, job.Reading.Chess960); err != nil {
			return usageError{err}
		}
	}
	if job.Config, err = loadConfig(flags.configPath); err != nil {
		return err
	}
	job.Start, job.Stdout, job.Stderr = newEnvironment().Start, cmd.OutOrStdout(), cmd.ErrOrStderr()
	if flags.suite != "" {
		return explore.Suite{Terms: job.Terms, File: flags.suite}.Run(cmd.Context())
	}
	job.File = args[0]
	return job.Run(cmd.Context())
}
