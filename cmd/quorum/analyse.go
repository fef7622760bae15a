package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/analysis"
	"github.com/quorum/quorum/proxy"
)

// defaultAnalysisTime is a position's time when no limit is given.
const defaultAnalysisTime = 500 * time.Millisecond

type analyseFlags struct {
	config, fen string
	limits      results.Limits
	pgn, html   string
	json        bool
}

func newAnalyseCommand() *cobra.Command {
	var flags analyseFlags
	cmd := &cobra.Command{
		Use:     "analyse [FILE]",
		Aliases: []string{"analyze"},
		Short:   "Show the committee's view of games or positions",
		Long: `Show each member's move, score and line in every position of a PGN or EPD file, with the
committee's decision and its reason. Scores are from White's side. With no limit, a position gets ` + defaultAnalysisTime.String() + `.

A suite with bm or am moves is scored. A vote log is shown as it was voted, without any engine.
The file "-" is standard input.`,
		Example: `  quorum analyse game.pgn --movetime 1000 --html game.html --pgn annotated.pgn
  quorum analyse --fen "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1" --depth 12
  quorum analyse votes.jsonl --html votes.html`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return runAnalyse(cmd, flags, args) },
	}
	set := cmd.Flags()
	set.SortFlags = false
	set.StringVar(&flags.fen, "fen", "", "analyse this `FEN` instead of a file")
	addConfigFlag(set, &flags.config)
	addLimitFlags(set, &flags.limits, "", "the committee")
	set.StringVar(&flags.pgn, "pgn", "", "write the annotated games to `FILE`")
	set.StringVar(&flags.html, "html", "", "write a web page to `FILE`")
	set.BoolVar(&flags.json, "json", false, "print one JSON object instead of the table")
	return cmd
}

func runAnalyse(cmd *cobra.Command, flags analyseFlags, args []string) (err error) {
	var files openFiles
	defer func() { err = errors.Join(err, files.close()) }()

	if flags.limits == (results.Limits{}) {
		flags.limits.MoveTime = defaultAnalysisTime
	}
	plan := analysis.Plan{Limits: flags.limits.FirstMove(), OnSkip: func(err error) { cmd.PrintErrln("quorum: skipped", err) }}
	if plan.Source, err = openAnalysisSource(cmd, flags.fen, args, &files); err != nil {
		return err
	}
	if !plan.Source.Voted {
		committee, err := startAnalysts(cmd, flags.config, &files)
		if err != nil {
			return err
		}
		defer committee.Close()
		plan.Committee = committee
	}
	if plan.Writers, err = openAnalysisWriters(cmd.OutOrStdout(), flags, &files); err != nil {
		return err
	}

	switch summary, err := analysis.Run(cmd.Context(), plan); {
	case cmd.Context().Err() != nil:
		return fmt.Errorf("interrupted after %d positions, which have been written", summary.Positions)
	case err != nil:
		return err
	case summary.Skipped > 0:
		return fmt.Errorf("%d of the file's entries could not be read", summary.Skipped)
	case summary.Positions == 0:
		return errors.New("there is no position with a legal move to analyse")
	default:
		return nil
	}
}

func openAnalysisSource(cmd *cobra.Command, fen string, args []string, files *openFiles) (*analysis.Source, error) {
	switch {
	case (fen == "") == (len(args) == 0):
		return nil, usageError{errors.New("give either a FILE or --fen")}
	case fen != "":
		source, err := analysis.FromFEN(fen)
		if err != nil {
			return nil, usageError{fmt.Errorf("--fen: %w", err)}
		}
		return source, nil
	case args[0] == "-":
		return analysis.Open(cmd.InOrStdin(), "standard input")
	}
	file, err := os.Open(args[0])
	if err != nil {
		return nil, err
	}
	files.closers = append(files.closers, file.Close)
	files.protect(args[0])
	return analysis.Open(file, args[0])
}

// startAnalysts starts a committee that hears every member out. Its votes stay out of the log of its games.
func startAnalysts(cmd *cobra.Command, configPath string, files *openFiles) (*proxy.Committee, error) {
	cfg, err := loadConfig(configPath)
	if err != nil {
		return nil, err
	}
	files.protect(cfg.Path)
	files.protect(cfg.Log)
	cfg.Log = ""
	env := newEnvironment()
	env.HearAll, env.Notify = true, func(message string) { cmd.PrintErrln("quorum:", message) }
	return proxy.New(cfg, env), nil
}

func openAnalysisWriters(stdout io.Writer, flags analyseFlags, files *openFiles) ([]analysis.Writer, error) {
	writers := []analysis.Writer{analysis.NewTable(stdout)}
	if flags.json {
		writers[0] = analysis.NewJSON(stdout)
	}
	if err := errors.Join(files.checkFree(flags.pgn), files.checkFree(flags.html)); err != nil {
		return nil, err
	}
	if flags.pgn != "" {
		file, err := files.create(flags.pgn)
		if err != nil {
			return nil, err
		}
		writers = append(writers, analysis.NewPGN(file))
	}
	if flags.html != "" {
		file, err := files.create(flags.html)
		if err != nil {
			return nil, err
		}
		buffered := bufio.NewWriter(file)
		files.closers = append(files.closers, buffered.Flush)
		page, err := analysis.NewPage(buffered)
		if err != nil {
			return nil, err
		}
		writers = append(writers, page)
	}
	return writers, nil
}
