// Package review is the plan that finds the mistakes of a game.
//
// review.go takes a game through its moves, doubt.go decides which searches a move deserves, and
// finding.go reads what they show. vote.go holds the committee's vote on stored searches, people.go
// asks what people would have played, and player.go sums up a side's moves.
package review

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
)

// Reviewer has members search positions, and judges the moves that were played in them.
type Reviewer struct {
	Runner analysis.Runner
	// Pool, if set, is for those who spread reviews over other machines. The reviewer itself uses only its Runner.
	Pool  analysis.Pool
	Store *store.Store
	Tree  *value.Tree
	// Committee votes in each position. Without one, only the judge searches.
	Committee *Committee
	// Model, if set, says how many people would make each mistake.
	Model Model
	// Limits are what a position gets, and what a move gets on average. Fixed gives every search just that.
	Limits analysis.Limits
	Fixed  bool
	// Lines is how many of the best moves are wanted, if more than one.
	Lines int
	// Engines tells this run's members from others, so that a game is reviewed only once by the same ones.
	Engines []analysis.EngineID
	// Progress, if set, is told how many of a game's positions are done.
	Progress func(done int)
}

// With returns the same reviewer with another runner.
func (r *Reviewer) With(runner analysis.Runner) *Reviewer {
	other := *r
	other.Runner = runner
	return &other
}

// Position analyses a position by itself, with the whole limit.
func (r *Reviewer) Position(ctx context.Context, p *Position) error {
	at := p.Path.Position()
	var err error
	if len(p.Only) > 0 {
		err = r.searchEach(ctx, at, p.Only, r.Limits)
	} else {
		err = r.survey(ctx, at, r.Limits)
	}
	if err == nil {
		r.read(p)
	}
	return err
}

// Game reviews the wanted moves of a game. If that fails, it still gives what was done.
func (r *Reviewer) Game(ctx context.Context, game *Game) error {
	var played []*analysis.Path
	for _, p := range game.Positions {
		if p.Wanted && p.Played != "" {
			played = append(played, p.Path.After(p.Read(p.Played)))
		}
	}
	done, err := len(game.Positions), r.Store.AddPlayed(played...)
	if err == nil {
		done, err = r.searchGame(ctx, game)
	}
	for _, p := range game.Positions[done:] {
		r.read(p)
	}
	game.CutShort = err != nil
	for _, p := range game.Positions {
		if err == nil {
			err = r.AskModel(ctx, p.Path, p.Finding)
		}
	}
	return cmp.Or(err, r.Store.Err())
}

// searchGame works back from a game's end, so that each search finds in the members' hash tables what
// the game went on to show. It returns the index from which on the positions are done.
func (r *Reviewer) searchGame(ctx context.Context, game *Game) (done int, err error) {
	digest, plan := r.digest(game), r.newPlan()
	finished := r.Store.Reviewed(digest)
	for done = len(game.Positions); done > 0; done-- {
		p := game.Positions[done-1]
		if p.Wanted {
			err = r.survey(ctx, p.Path.Position(), r.limits(0))
			plan.levels[p.Path.Position().Key()] = 0
		}
		if err == nil && p.Judged && !finished {
			err = plan.move(ctx, p.Path.Position(), p.Read(p.Played))
		}
		if err != nil {
			return done, err
		}
		if r.Progress != nil {
			r.Progress(len(game.Positions) - done)
		}
	}
	// A longer search for one move changes the values of its neighbours, which may then be in doubt.
	for !finished {
		before := plan.searches
		for _, p := range slices.Backward(game.Positions) {
			if !p.Judged {
				continue
			}
			if err := plan.move(ctx, p.Path.Position(), p.Read(p.Played)); err != nil {
				return 0, err
			}
		}
		finished = plan.searches == before
	}
	return 0, r.Store.SetReviewed(digest)
}

// digest stands for all that decides which searches a game's review makes.
func (r *Reviewer) digest(game *Game) string {
	hash := sha256.New()
	fmt.Fprintln(hash, r.Engines, r.Limits, r.Lines, game.Positions[0].Path.Board().FEN())
	for _, p := range game.Positions {
		fmt.Fprintln(hash, p.Played, p.Wanted, p.Judged)
	}
	return fmt.Sprintf("%.16x", hash.Sum(nil))
}

// Move makes the searches that one move deserves.
func (r *Reviewer) Move(ctx context.Context, at analysis.Position, move board.Move) error {
	return r.newPlan().move(ctx, at, move)
}

// survey has the members search a position, and what else its vote and its lines need.
func (r *Reviewer) survey(ctx context.Context, at analysis.Position, limits analysis.Limits) error {
	if err := r.search(ctx, at, limits, r.Lines); err != nil {
		return err
	}
	node := r.Tree.Node(at)
	if legal := analysis.LegalMoves(&at.Board); r.Lines > 1 && len(legal) > 1 && node.Widest != nil && len(node.Widest.Lines) == 1 {
		return r.searchEach(ctx, at, legal, limits) // The judge shows only one line.
	}
	return r.searchEach(ctx, at, r.Committee.Questions(node), limits)
}

// searchEach shares limits among the positions after some moves.
func (r *Reviewer) searchEach(ctx context.Context, at analysis.Position, moves []board.Move, limits analysis.Limits) error {
	for _, move := range moves {
		if err := r.search(ctx, at.After(move), limits.Times(1/float64(len(moves))), 1); err != nil {
			return err
		}
	}
	return nil
}

func (r *Reviewer) search(ctx context.Context, at analysis.Position, limits analysis.Limits, lines int) error {
	if !at.Board.HasLegalMove() {
		return nil
	}
	members := r.Runner.Members()
	if r.Committee == nil {
		members = members[:1]
	}
	return r.Runner.Run(ctx, analysis.Jobs(members, analysis.Job{At: at, Limits: limits, Lines: lines})...)
}

// Read gives a game's wanted positions what the store already has of them. It searches and writes nothing, and needs no Runner.
func (r *Reviewer) Read(game *Game) {
	for _, p := range game.Positions {
		r.read(p)
	}
}

// members names those who may dispute a mark: the running members, or else the committee's.
func (r *Reviewer) members() (names []string) {
	if r.Runner != nil {
		return r.Runner.Members()
	}
	for _, member := range r.Committee.config.Engines {
		names = append(names, member.Name)
	}
	return names
}

// read gives a position its value, its vote and its move's review, from what is stored.
func (r *Reviewer) read(p *Position) {
	if !p.Wanted {
		return
	}
	at, considered := p.Path.Position(), p.Only
	if r.Lines > 1 && considered == nil {
		considered = analysis.LegalMoves(&at.Board)
	}
	node := r.Tree.Node(at, considered...)
	if len(p.Only) > 0 {
		node = r.Tree.Among(at, p.Only)
	}
	if p.Ending = node.Ending; node.Known {
		p.Score = &node.Score
	}
	if best, known := node.Best(); known && node.Ending == value.Ongoing {
		p.Judge, p.Depth = node.Judge, best.Depth
	}
	p.Move, p.Vote = r.Committee.Vote(node, p.Chess960)
	for _, move := range node.Moves {
		if move.Known && r.Lines > 1 && len(p.Lines) < r.Lines {
			line, _ := r.Tree.Line(at, move, shownPlies)
			p.Lines = append(p.Lines, line)
		}
	}
	if p.Judged {
		p.Finding = Assess(r.Tree, node, p.Read(p.Played), r.members()...)
	}
}
