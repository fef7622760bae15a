// Package exercise sets the user positions from their own mistakes and repertoire.
//
// exercise.go finds the exercises and judges answers, and schedule.go says which is next. The store keeps only
// the answers, so whether one was right is always the present judge's opinion.
package exercise

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/totals"
	"github.com/quorum/quorum/internal/chess/board"
)

// Exercise is a position in which the user is to find a good move.
type Exercise struct {
	// Key is the position's.
	Key uint64
	// Game and Ply say where the user last went wrong in it, and Times how often they have. They are 0 in a repertoire.
	Game       store.GameID
	Ply, Times int
	// Prepared are the repertoire's moves.
	Prepared []store.UserMove

	// worst is the worst mark that it has earned, by its place in severity.
	worst int
}

var severity = []marks.Judgement{marks.Inaccuracy, marks.Mistake, marks.Blunder}

// FromMistakes returns an exercise for each position in which games have a marked move. Those in which the
// user went wrong most often are first, then those with the worst marks, and then those of the earlier games given.
func FromMistakes(games []totals.Game) (exercises []Exercise) {
	index := map[uint64]int{}
	for _, game := range games {
		for _, mistake := range game.Mistakes {
			i, known := index[mistake.Key]
			if !known {
				i, index[mistake.Key] = len(exercises), len(exercises)
				exercises = append(exercises, Exercise{Key: mistake.Key, Game: store.GameID(game.Number), Ply: mistake.Ply})
			}
			exercises[i].Times++
			exercises[i].worst = max(exercises[i].worst, slices.Index(severity, mistake.Judgement))
		}
	}
	slices.SortStableFunc(exercises, func(a, b Exercise) int { return cmp.Or(b.Times-a.Times, b.worst-a.worst) })
	return exercises
}

// FromRepertoire returns an exercise for each position in which the user has prepared a move, in the order of the lines.
func FromRepertoire(moves []store.UserMove) (exercises []Exercise) {
	index := map[uint64]int{}
	for _, move := range moves {
		key := move.At.Board().Key()
		if _, known := index[key]; !known {
			index[key], exercises = len(exercises), append(exercises, Exercise{Key: key})
		}
		exercises[index[key]].Prepared = append(exercises[index[key]].Prepared, move)
	}
	return exercises
}

// Prepares reports whether a move is the repertoire's.
func (e Exercise) Prepares(move board.Move) bool {
	return slices.ContainsFunc(e.Prepared, func(prepared store.UserMove) bool { return prepared.Move == move })
}

// Trainer sets exercises and judges the answers. It does one thing at a time.
type Trainer struct {
	reviewer *review.Reviewer
	attempts []store.Attempt
	// turn counts the exercises that were answered or skipped in this run, and answeredAt has it for each position that was answered.
	turn       int
	answeredAt map[uint64]int
	// skipped has the positions that were skipped, the latest last.
	skipped []uint64
}

// NewTrainer returns a trainer that goes on from the answers in a reviewer's store.
func NewTrainer(reviewer *review.Reviewer) *Trainer {
	return &Trainer{reviewer: reviewer, attempts: reviewer.Store.Attempts(), answeredAt: map[uint64]int{}}
}

// Path returns the moves that lead to an exercise, and the mistake that was made there, if any. The path is nil if the game has gone.
func (t *Trainer) Path(e Exercise) (at *analysis.Path, mistake board.Move) {
	if e.Prepared != nil {
		return t.reviewer.Store.LineTo(e.Prepared[0]).Parent(), board.NoMove
	}
	record := t.reviewer.Store.Game(e.Game)
	if record == nil || e.Ply >= len(record.Moves) {
		return nil, board.NoMove
	}
	at = analysis.NewPath(record.Start)
	for _, move := range record.Moves[:e.Ply] {
		at = at.After(move.Move)
	}
	return at, record.Moves[e.Ply].Move
}

// Search has the members make the searches that a move deserves. It needs them to itself.
func (t *Trainer) Search(ctx context.Context, at *analysis.Path, move board.Move) error {
	return t.reviewer.Move(ctx, at.Position(), move)
}

// Assess returns the judge's opinion of a move, or nil if it has none. A move is right if that has no mark.
func (t *Trainer) Assess(at *analysis.Path, move board.Move) *review.Finding {
	return review.Assess(t.reviewer.Tree, t.reviewer.Tree.Node(at.Position(), move), move)
}

// Record keeps an answer, which is board.NoMove if the user gave up.
func (t *Trainer) Record(at *analysis.Path, move board.Move) error {
	attempt := store.Attempt{At: at, Move: move, Time: time.Now()}
	t.attempts = append(t.attempts, attempt)
	t.pass(at.Board().Key())
	t.answeredAt[at.Board().Key()] = t.turn
	return t.reviewer.Store.AddAttempt(attempt)
}

// right reports whether an answer was right. One that this judge has not valued is, if it is the repertoire's move.
func (t *Trainer) right(e Exercise, a store.Attempt) bool {
	if a.Move == board.NoMove {
		return false
	}
	if mark, known := review.Mark(t.reviewer.Tree.Node(a.At.Position(), a.Move), a.Move); known {
		return mark.Judgement == marks.Sound
	}
	return e.Prepares(a.Move)
}
