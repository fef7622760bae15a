package main

import (
	"errors"
	"math"
	"time"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/analyse"
)

// defaultAnalysisTime is a position's time when no limit is given.
const defaultAnalysisTime = 500 * time.Millisecond

func newAnalyseCommand() *cobra.Command {
	var job analyse.Job
	var configPath string
	cmd := &cobra.Command{
		Use:     "analyse [FILE...]",
		Aliases: []string{"analyze"},
		Short:   "Review games, or show the committee's view of positions",
		Long: `Show each member's move, score and line in every position of a PGN or EPD file, with the
committee's decision and its reason. Scores are from White's side.

A game is reviewed: its mistakes are marked, with the better lines and each player's accuracy. The
limit is what a move gets on average, ` + defaultAnalysisTime.String() + ` by default, and most of it goes to the doubtful ones.

Several files and folders are read as one, and a game is reviewed once however often it is there.
With --player the games are summed up: by phase, opening, colour, time left and month, with the
mistakes that were made more than once.

A suite with bm, am or dm answers is scored. A vote log is shown as it was voted, without any engine.
A file may be compressed, and "-" is standard input.`,
		Example: `  quorum analyse game.pgn --movetime 1000 --html game.html --pgn annotated.pgn
  quorum analyse club.pgn --player Tal --games 3-7 --from-move 10 --store club.tree
  quorum analyse lichess.pgn exports/ --player Tal --html season.html
  quorum analyse --fen "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1" --depth 12 --multipv 3
  quorum analyse votes.jsonl --html votes.html`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error { return runAnalyse(cmd, job, configPath, args) },
	}
	set := cmd.Flags()
	set.SortFlags = false
	set.StringVar(&job.FEN, "fen", "", "analyse this `FEN` instead of a file")
	set.StringVar(&job.Moves, "moves", "", "or the position after these `MOVES`, such as \"e4 e5\"")
	set.Func("searchmoves", "with those, consider only these `MOVES`, such as \"e4 d4\"", func(moves string) error {
		job.SearchMoves += " " + moves
		return nil
	})
	set.Func("games", "analyse only the games in this `RANGE`, such as 3-7 or 1,4-", job.Selection.Games.Add)
	addNumberFlag(set, &job.Selection.FromMove, "from-move", "begin each game at move `N`", 1, math.MaxInt32)
	set.StringVar(&job.Selection.Player, "player", "", "review and sum up only the games and moves of the player with this `NAME`")
	addReadingFlags(cmd, &job.Reading)
	addConfigFlag(set, &configPath)
	addLimitFlags(set, &job.Limits, "", "the committee")
	addNumberFlag(set, &job.MultiPV, "multipv", "show the `N` best lines of each position", 1, board.MaxMoves)
	set.StringVar(&job.Store, "store", "", "keep the searches in `FILE`, and reuse those that it has")
	set.StringVar(&job.PGN, "pgn", "", "write the annotated games to `FILE`")
	set.StringVar(&job.HTML, "html", "", "write a web page to `FILE`")
	set.BoolVar(&job.Force, "force", false, "let those replace files that exist")
	set.BoolVar(&job.JSON, "json", false, "print one JSON object instead of the table")
	addPoolFlag(cmd, &job.Pool, "search")
	return cmd
}

func runAnalyse(cmd *cobra.Command, job analyse.Job, configPath string, args []string) error {
	job.Files = args
	if job.Limits == (results.Limits{}) {
		job.Limits.MoveTime = defaultAnalysisTime
	}
	job.Stdin, job.Stdout, job.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	job.LoadConfig, job.Start = func() (config.Config, error) { return loadConfig(configPath) }, newEnvironment().Start
	err := job.Run(cmd.Context())
	if errors.As(err, new(analyse.UsageError)) {
		return usageError{err}
	}
	return err
}
