package panel

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/tool/explore/tree"
	"github.com/quorum/quorum/plugins/engine"
)

// lineLimit is how many plies of a member's line are kept.
const lineLimit = 24

var (
	errNo960   = errors.New("does not play Chess960")
	errNoScore = errors.New("gives no score")
)

// Question is one search of a position that has a legal move. The member is told nothing of the
// position's past, so its answer holds however the position is reached.
type Question struct {
	At     *tree.Path
	Effort time.Duration
	// Lines is how many are wanted, if more than one.
	Lines int
	// Except are moves to leave out. They must not be all.
	Except []board.Move
	// Yields lets any other question for the member cut this one short.
	Yields bool
}

// referee is the member.Referee of a question. It respells moves as board.Move.String does.
type referee struct {
	question Question
	// restrict says that the member is told which moves to search.
	restrict bool
}

func (r referee) Question(chess960 bool) (engine.Position, []engine.Move, error) {
	position := r.question.At.Bare().Position()
	if position.IsChess960() && !chess960 {
		return engine.Position{}, nil, errNo960
	}
	var searchMoves []engine.Move
	if r.restrict && len(r.question.Except) > 0 {
		for _, move := range r.moves() {
			searchMoves = append(searchMoves, engine.Move(move.UCI(chess960)))
		}
	}
	return engine.Position{FEN: position.FEN()}, searchMoves, nil
}

func (r referee) moves() []board.Move {
	var legal board.MoveList
	r.question.At.Position().LegalMoves(&legal)
	return slices.DeleteFunc(legal.Moves(), func(move board.Move) bool { return slices.Contains(r.question.Except, move) })
}

func (r referee) Admit(text engine.Move) (engine.Move, bool) {
	move, err := r.question.At.Position().ParseUCI(string(text))
	return engine.Move(move.String()), err == nil && !slices.Contains(r.question.Except, move)
}

func (r referee) Judge(text engine.Move) (engine.Move, error) {
	move, err := r.question.At.Position().ParseUCI(string(text))
	if err != nil {
		return engine.NoMove, fmt.Errorf("played the illegal move %.20q", text)
	}
	return engine.Move(move.String()), nil
}

func (r referee) Choices() int { return len(r.moves()) }

func (r referee) Possible() bool { return r.question.At.Position().Reachable() == nil }

// read turns what a member has reported into lines. Its move comes first, and is worth more than the others.
func (s *Seat) read(q Question, found member.Lines, chosen engine.Move, effort time.Duration) []tree.Line {
	ranked := found.Ranked()
	best := found.About(chosen)
	if chosen == found.Best && len(q.Except) == 0 && found.Score != nil {
		best.Score, best.Depth = found.Score, found.Depth // a bound is later news than the last exact score
	}
	if best.Score != nil {
		ranked = slices.Insert(slices.DeleteFunc(ranked, func(l member.Line) bool { return l.Move == chosen }), 0, best)
	}
	var lines []tree.Line
	for _, reported := range ranked[:min(len(ranked), max(q.Lines, 1))] {
		line := tree.Line{
			Value:  tree.ValueOf(s.panel.scales.Convert(*reported.Score, s.Name, s.panel.setup.Reference)),
			Depth:  reported.Depth,
			Effort: effort,
			Moves:  legalPart(*q.At.Position(), reported.PV),
		}
		if len(lines) > 0 && line.Value >= lines[0].Value {
			line.Value = lines[0].Value.JustBelow()
		}
		if len(line.Moves) > 0 {
			lines = append(lines, line)
		}
	}
	return lines
}

func legalPart(position board.Position, line []engine.Move) []board.Move {
	var moves []board.Move
	for _, text := range line[:min(len(line), lineLimit)] {
		move, err := position.ParseUCI(string(text))
		if err != nil {
			break
		}
		moves = append(moves, move)
		position.Play(move)
	}
	return moves
}
