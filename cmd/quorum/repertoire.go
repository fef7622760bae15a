package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/repertoire"
)

func newRepertoireCommand() *cobra.Command {
	var job repertoire.Job
	var configPath string
	cmd := &cobra.Command{
		Use:   "repertoire FILE --side white|black",
		Short: "Check a repertoire, find its gaps, and see where your games left it",
		Long: `Review every move of one side in a PGN file, in all its chapters and variations. The opponent's
bad moves are lines to be punished, and get no mark.

It lists the mistakes, the positions where the file gives you two moves, and the strong or likely
replies that have no answer. With --played, the replies that you met come first, and each game
shows where it left the file and who left it.

The limit is a review's, ` + defaultAnalysisTime.String() + ` by default.`,
		Example: `  quorum repertoire white.pgn --side white --pgn marked.pgn
  quorum repertoire black.pgn --side black --played exports/ --player Tal --store mine.tree --html black.html`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if job.Limits == (results.Limits{}) {
				job.Limits.MoveTime = defaultAnalysisTime
			}
			if len(job.Played) > 0 && strings.TrimSpace(job.Player) == "" {
				return usageError{errors.New("--player must name whose games --played has")}
			}
			if job.Config, err = loadConfig(configPath); err != nil {
				return err
			}
			job.File, job.Start, job.Stdout, job.Stderr = args[0], newEnvironment().Start, cmd.OutOrStdout(), cmd.ErrOrStderr()
			return job.Run(cmd.Context())
		},
	}
	set := cmd.Flags()
	set.SortFlags = false
	set.Func("side", "the `COLOUR` that you play in the file: white or black", func(text string) error {
		for _, job.Side = range []board.Color{board.White, board.Black} {
			if strings.EqualFold(text, job.Side.String()) {
				return nil
			}
		}
		return errors.New("want white or black")
	})
	set.StringArrayVar(&job.Played, "played", nil, "compare it with the games in this `FILE` or folder; may be repeated")
	set.StringVar(&job.Player, "player", "", "your `NAME` in those games")
	addReadingFlags(cmd, &job.Reading)
	addConfigFlag(set, &configPath)
	addLimitFlags(set, &job.Limits, "", "the committee")
	set.StringVar(&job.Store, "store", "", "keep the searches and your lines in `FILE`, and reuse the searches that it has")
	set.StringVar(&job.PGN, "pgn", "", "write your file, with marks added, to `FILE`")
	set.StringVar(&job.HTML, "html", "", "write a web page to `FILE`")
	set.BoolVar(&job.Force, "force", false, "let those replace files that exist")
	set.BoolVar(&job.JSON, "json", false, "print one JSON object instead of words")
	_ = cmd.MarkFlagRequired("side") // It fails only for a flag that does not exist.
	cmd.MarkFlagsRequiredTogether("played", "player")
	addPoolFlag(cmd, &job.Pool, "search")
	return cmd
}
