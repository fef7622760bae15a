package proxy

import (
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// root is the position that a round votes on, and the judge of what members say about it.
// It never changes, so any goroutine may use it. Its moves are spelled as the GUI expects.
type root struct {
	game               *board.Game // nil under unchecked rules
	standard, chess960 engine.Position
	needs960           bool
	spell960           bool

	searchMoves []engine.Move // the legal ones; empty for no restriction
	choices     int           // how many moves may be played; board.MaxMoves if that is unknown
}

func (r *root) restrict(searchMoves []engine.Move) {
	for _, text := range searchMoves {
		if move, legal := r.read(text); legal && !slices.Contains(r.searchMoves, move) {
			r.searchMoves = append(r.searchMoves, move)
		}
	}
	switch {
	case len(r.searchMoves) > 0:
		r.choices = len(r.searchMoves)
	case r.game == nil:
		r.choices = board.MaxMoves
	default:
		var moves board.MoveList
		r.game.Position().LegalMoves(&moves)
		r.choices = moves.Len()
	}
}

// after returns the position that a legal move leads to.
func (r *root) after(move engine.Move) *root {
	next := &root{standard: r.standard, chess960: r.chess960, needs960: r.needs960, spell960: r.spell960}
	standard, chess960 := move, move
	if r.game != nil {
		parsed, _ := r.game.Position().ParseUCI(string(move))
		standard, chess960 = engine.Move(parsed.UCI(false)), engine.Move(parsed.UCI(true))
		next.game = r.game.Clone()
		next.game.Push(parsed)
	}
	next.standard.Moves = append(slices.Clip(r.standard.Moves), standard)
	next.chess960.Moves = append(slices.Clip(r.chess960.Moves), chess960)
	next.restrict(nil)
	return next
}

// over reports whether there is no legal move.
func (r *root) over() bool {
	return r.choices == 0
}

// verdict is the report on a position without a legal move.
func (r *root) verdict() engine.Info {
	return engine.Info{Score: &engine.Score{Mate: r.game.Position().InCheck()}}
}

// read takes a move in either spelling, and reports whether it is legal.
func (r *root) read(text engine.Move) (move engine.Move, legal bool) {
	if r.game == nil {
		return text, text != engine.NoMove
	}
	return r.respell(text, r.spell960)
}

func (r *root) respell(text engine.Move, chess960 bool) (move engine.Move, legal bool) {
	parsed, err := r.game.Position().ParseUCI(string(text))
	if err != nil {
		return engine.NoMove, false
	}
	return engine.Move(parsed.UCI(chess960)), true
}

// allows reports whether a legal move is among those that the GUI asked about.
func (r *root) allows(move engine.Move) bool {
	return len(r.searchMoves) == 0 || slices.Contains(r.searchMoves, move)
}

// question returns the position and the searchmoves in the spelling that an engine knows.
func (r *root) question(chess960 bool) (engine.Position, []engine.Move) {
	position, searchMoves := r.standard, slices.Clone(r.searchMoves)
	if chess960 {
		position = r.chess960
	}
	if r.game != nil {
		for i, move := range searchMoves {
			searchMoves[i], _ = r.respell(move, chess960)
		}
	}
	return position, searchMoves
}

// line cuts a member's line at its first illegal move, or where the game ends.
func (r *root) line(moves []engine.Move) []engine.Move {
	if r.game == nil || len(moves) == 0 {
		return moves
	}
	if first, legal := r.read(moves[0]); legal && len(moves) == 1 {
		return []engine.Move{first}
	}
	game := r.game.Clone()
	line := make([]engine.Move, 0, len(moves))
	for _, text := range moves {
		move, err := game.Position().ParseUCI(string(text))
		if err != nil {
			break
		}
		line = append(line, engine.Move(move.UCI(r.spell960)))
		if game.Push(move); game.Outcome() != board.Ongoing {
			break
		}
	}
	return line
}

// reply returns ponder if it can follow move, and NoMove if not.
func (r *root) reply(move, ponder engine.Move) engine.Move {
	if ponder == engine.NoMove {
		return engine.NoMove
	}
	if line := r.line([]engine.Move{move, ponder}); len(line) > 1 {
		return line[1]
	}
	return engine.NoMove
}
