package votes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/runner"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/progress"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/roster"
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

// judging is a judge that is running, and the disputes that wait for it. They are gathered first, so
// that a bad log is refused before any search, and the length of the work is known.
type judging struct {
	verdict
	session  *session.Session
	limits   analysis.Limits
	disputes backlog[dispute]
}

// dispute is a vote in which the members or the rules differ.
type dispute struct {
	FEN              string
	Played, Replayed engine.Move
	Proposals        map[string]engine.Move
}

func (j *Judge) open(ctx context.Context) (*judging, error) {
	entry, err := j.entry()
	if err != nil {
		return nil, fmt.Errorf("the judge: %w", err)
	}
	entry.Time = 1
	cfg := config.Config{Strict: true, Master: entry.Name, Engines: []config.Engine{entry}}
	opened, err := session.Members{Config: cfg, Start: j.Start, Notify: func(string) {}}.Open("", store.Write)
	if err != nil {
		return nil, err
	}
	if err := opened.StartMembers(ctx, runner.Resources{}); err != nil {
		return nil, errors.Join(fmt.Errorf("the judge %w", err), opened.Close())
	}
	limits := analysis.Limits{MoveTime: j.Limits.MoveTime, Nodes: j.Limits.Nodes, Depth: j.Limits.Depth}
	return &judging{verdict: newVerdict(j), session: opened, limits: limits}, nil
}

func (c *judging) close() {
	_ = c.session.Close() // Its store is in memory.
	c.disputes.close()
}

// keep saves a vote for the judge, if any two of its moves differ.
func (c *judging) keep(v *vote, replayed engine.Move) error {
	differs := func(b votelog.Ballot) bool { return b.Proposal() != engine.NoMove && b.Proposal() != v.Move }
	if replayed == v.Move && !slices.ContainsFunc(v.Ballots, differs) {
		return nil
	}
	// An engine may crash on a position that no game leads to.
	if legal := v.board != nil && v.board.Reachable() == nil; !legal {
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

// run judges the disputes. Even with an error it returns the verdict on those that came before.
func (c *judging) run(ctx context.Context, display io.Writer) (*verdict, error) {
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
			return fmt.Errorf("after %d of %s, in %s, the judge %w", done, counted(total, "vote"), d.FEN, err)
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
func (c *judging) losses(ctx context.Context, d dispute) (map[engine.Move]float64, error) {
	path, err := analysis.ParsePath(d.FEN)
	if err := cmp.Or(err, c.session.Store.Clear()); err != nil {
		return nil, err
	}
	// The judge remembers its earlier searches, so their order must not favour the move that was played.
	texts := slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq([]engine.Move{d.Played, d.Replayed}, maps.Values(d.Proposals)))))
	at, moves := path.Position(), make([]board.Move, len(texts))
	for i, text := range texts {
		if moves[i], err = at.Board.ParseUCI(string(text)); err != nil {
			return nil, errCannotJudge
		}
		if next := at.After(moves[i]); value.GameOver(next) == value.Ongoing {
			if err := c.session.Runner.Run(ctx, analysis.Job{At: next, Member: c.judge, Limits: c.limits}); err != nil {
				return nil, err
			}
		}
	}
	node, losses := c.session.Tree.Node(at, moves...), map[engine.Move]float64{}
	for i, text := range texts {
		move := node.Move(moves[i])
		if !move.Known {
			return nil, errCannotJudge
		}
		losses[text] = -marks.WinPercent(move.Score)
	}
	least := slices.Min(slices.Collect(maps.Values(losses)))
	for text := range losses {
		losses[text] -= least
	}
	return losses, nil
}
