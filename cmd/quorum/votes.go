package main

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/votes"
)

// defaultJudgeDepth is the depth of the judge's searches when no limit is given.
const defaultJudgeDepth = 10

func newVotesCommand() *cobra.Command {
	var job votes.Job
	var judge votes.Judge
	var replayPath string
	cmd := &cobra.Command{
		Use:   "votes LOG...",
		Short: "Sum up vote logs, or cast their ballots again under another policy",
		Long: `Show how often each member agreed, won the vote, was overruled, failed or was late, with its time
and depth, overall and by phase of the game. A log may be compressed, and "-" is standard input.

--replay casts the logged ballots again under another config's policy, script, weights, master and
phases, and lists the moves that would change. It starts no engine.

--judge has an engine score the moves that differ, to depth ` + strconv.Itoa(defaultJudgeDepth) + ` by default, and gives each rule's and
each member's mean loss. Such a screen flatters a rule: confirm a gain with "quorum match".`,
		Example: `  quorum votes votes.jsonl --html votes.html
  quorum votes votes.jsonl --replay optimistic.toml --judge stockfish`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, logs []string) error {
			job.Logs = logs
			return runVotes(cmd, job, replayPath, judge)
		},
	}
	set := cmd.Flags()
	set.SortFlags = false
	set.StringVar(&replayPath, "replay", "", "cast the ballots again under this `CONFIG`")
	_ = cobra.MarkFlagFilename(set, "replay", "toml") // It fails only for a flag that does not exist.
	set.StringVar(&judge.Engine, "judge", "", "score the moves that differ with this `ENGINE`: a UCI executable, or \"lmr\"")
	addMillisecondsFlag(set, &judge.Limits.MoveTime, "movetime", "give the judge `MS` milliseconds a move", 1)
	addNumberFlag(set, &judge.Limits.Nodes, "nodes", "give the judge `N` nodes a move", 1, math.MaxInt64)
	addNumberFlag(set, &judge.Limits.Depth, "depth", "have the judge search `N` plies deep", 1, math.MaxInt16)
	set.Func("option", "set the judge's UCI option `NAME=VALUE`; may be repeated", func(text string) error {
		name, value, found := strings.Cut(text, "=")
		if !found {
			return errors.New("want NAME=VALUE")
		}
		judge.Options = append(judge.Options, config.Option{Name: strings.TrimSpace(name), Value: strings.TrimSpace(value)})
		return nil
	})
	set.BoolVar(&job.JSON, "json", false, "print one JSON object instead of the tables")
	set.StringVar(&job.HTML, "html", "", "also write a web page to `FILE`")
	set.BoolVar(&job.Force, "force", false, "replace that file even if it is not a page that Quorum wrote")
	return cmd
}

func runVotes(cmd *cobra.Command, job votes.Job, replayPath string, judge votes.Judge) error {
	unlimited := judge.Limits == results.Limits{}
	switch {
	case judge.Engine != "":
		if job.Judge, judge.Start = &judge, newEnvironment().Start; unlimited {
			judge.Limits.Depth = defaultJudgeDepth
		}
	case !unlimited || len(judge.Options) > 0:
		return usageError{errors.New("--movetime, --nodes, --depth and --option need --judge")}
	}
	if replayPath != "" {
		cfg, err := config.Load(replayPath)
		if err != nil {
			return err
		}
		job.Replay = &cfg
	}
	job.Stdin, job.Stdout, job.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	return job.Run(cmd.Context())
}
