package votes

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/progress"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/internal/tool/analysis/review"
	"github.com/quorum/quorum/internal/votelog"
	"github.com/quorum/quorum/plugins/engine"
)

// Judge is the engine that scores the moves that differ.
type Judge struct {
	// Engine is a UCI executable, or the name of the built-in engine.
	Engine  string
	Options []config.Option
	// Limits are those of each move's search.
	Limits results.Limits
	Start  roster.Starter
}

// executable returns the judge's path, if it has one.
func (j *Judge) executable() string {
	entry, _ := j.entry() // To open the judge says what is wrong.
	return entry.Command
}

func (j *Judge) entry() (entry config.Engine, err error) {
	entry = config.Engine{Name: j.Engine, Options: j.Options}
	if j.Engine == config.BuiltinPlugin {
		entry.Plugin = config.BuiltinPlugin
	} else {
		entry.Command, err = config.FindCommand(j.Engine, ".")
	}
	return entry, err
}

// court is a judge that is running, and the disputes that wait for it. They are gathered first, so
// that a bad log is refused before any search, and the length of the work is known.
type court struct {
	verdict
	limits   engine.Limits
	engine   *member.Engine
	chess960 bool // as the engine is set
	disputes backlog[dispute]
}

// dispute is a vote in which the members or the rules differ.
type dispute struct {
	FEN              string
	Played, Replayed engine.Move
	Proposals        map[string]engine.Move
}

func (j *Judge) open(ctx context.Context) (*court, error) {
	entry, err := j.entry()
	if err != nil {
		return nil, fmt.Errorf("the judge: %w", err)
	}
	opened, err := member.Open(ctx, roster.Spec(config.Config{Strict: true}, entry, j.Start, nil), member.Options{})
	if err != nil {
		return nil, fmt.Errorf("the judge %s %w", j.Engine, err)
	}
	return &court{verdict: newVerdict(j), limits: j.Limits.PerMove(), engine: opened}, nil
}

func (c *court) close() {
	_ = c.engine.Close() // It cannot fail.
	c.disputes.close()
}

// file keeps a vote for the judge, if any two of its moves differ.
func (c *court) file(v *vote, replayed engine.Move) error {
	differs := func(b votelog.Ballot) bool { return b.Proposal() != engine.NoMove && b.Proposal() != v.Move }
	if replayed == v.Move && !slices.ContainsFunc(v.Ballots, differs) {
		return nil
	}
	if v.board == nil || !isReachable(v.board) {
		c.unjudged++
		return nil
	}
	d := dispute{FEN: v.FEN, Played: v.Move, Replayed: replayed, Proposals: map[string]engine.Move{}}
	for i := range v.Ballots {
		if move := v.Ballots[i].Proposal(); move != engine.NoMove {
			d.Proposals[v.Ballots[i].Member] = move
		}
	}
	return c.disputes.add(d)
}

// isReachable reports whether a game could lead to a position. An engine may crash on any other.
func isReachable(position *board.Position) bool {
	return position.Reachable() == nil
}

// sit judges the disputes. Even with an error it returns the verdict on those that came before.
func (c *court) sit(ctx context.Context, display io.Writer) (*verdict, error) {
	// An unfinished search is of no use, so nobody waits for it.
	defer context.AfterFunc(ctx, func() { _ = c.engine.Close() })()
	total, done := c.disputes.count, 0
	if !progress.IsTerminal(display) {
		fmt.Fprintf(display, "quorum: judging %s\n", counted(total, "vote"))
	}
	bar := progress.NewBar(display, "votes")
	bar.Describe("judging")
	defer bar.Clear()
	err := c.disputes.each(func(d dispute) error {
		bar.Show(done, total)
		switch losses, err := c.losses(ctx, d); {
		case ctx.Err() != nil:
			return fmt.Errorf("interrupted after judging %d of %s", done, counted(total, "vote"))
		case errors.Is(err, errCannotJudge):
			c.unjudged++
		case err != nil:
			return fmt.Errorf("after %d of %s, in %s, the judge %s %w", done, counted(total, "vote"), d.FEN, c.judge, err)
		default:
			c.add(d, losses)
		}
		done++
		return nil
	})
	c.unjudged += total - done
	return &c.verdict, err
}

// errCannotJudge passes over a dispute: a move is illegal, or the judge gives no score or does not play Chess960.
var errCannotJudge = errors.New("the vote cannot be judged")

// losses returns how much Win% each of a dispute's moves loses against the best of them.
func (c *court) losses(ctx context.Context, d dispute) (map[engine.Move]float64, error) {
	position, err := board.ParseFEN(d.FEN)
	if err != nil {
		return nil, err
	}
	// The judge remembers its earlier searches, so their order must not favour the move that was played.
	moves := slices.AppendSeq([]engine.Move{d.Played, d.Replayed}, maps.Values(d.Proposals))
	slices.Sort(moves)
	values, best := map[engine.Move]float64{}, 0.0
	for _, text := range slices.Compact(moves) {
		move, err := position.ParseUCI(string(text))
		if err != nil {
			return nil, errCannotJudge
		}
		reply, err := c.score(ctx, position.After(move))
		if err != nil {
			return nil, err
		}
		values[text] = certainty - review.WinPercent(reply)
		best = max(best, values[text])
	}
	for move, value := range values {
		values[move] = best - value
	}
	return values, nil
}

// certainty is the Win% of a mate.
const certainty = 100

// score returns what a position is worth to the side to move.
func (c *court) score(ctx context.Context, position board.Position) (engine.Score, error) {
	if outcome := board.NewGame(position).Outcome(); outcome != board.Ongoing {
		return engine.Score{Mate: outcome == board.Checkmate}, nil
	}
	if chess960 := position.IsChess960(); chess960 != c.chess960 {
		if _, plays := c.engine.Identity().Option(member.Chess960); !plays {
			return engine.Score{}, errCannotJudge
		}
		if err := c.engine.SetOption(ctx, member.Chess960, strconv.FormatBool(chess960)); err != nil {
			return engine.Score{}, err
		}
		c.chess960 = chess960
	}
	var score *engine.Score
	hear := func(info engine.Info) {
		// A bound is better than nothing, but not than an exact score.
		if info.Score != nil && info.MultiPV <= 1 && (info.Score.Bound == engine.Exact || score == nil || score.Bound != engine.Exact) {
			score = info.Score
		}
	}
	if _, err := c.engine.Search(ctx, engine.Request{Position: engine.Position{FEN: position.FEN()}, Limits: c.limits, OnInfo: hear}); err != nil {
		return engine.Score{}, err
	}
	if score == nil {
		return engine.Score{}, errCannotJudge
	}
	return *score, nil
}
