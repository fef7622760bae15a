package position

import (
	"errors"
	"fmt"
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// ErrNo960 keeps a member out of a game whose castling it does not know.
var ErrNo960 = errors.New("does not play Chess960")

// Root is the position that a round votes on, and the referee of what members say about it.
// It never changes, so any goroutine may use it. Its moves are spelled as the GUI expects.
type Root struct {
	game   *board.Game // nil under unchecked rules
	mover  *board.Color
	before board.Position // before the GUI's last move
	spellings
	spell960 bool

	searchMoves []engine.Move // the legal ones; empty for no restriction
	choices     int
}

func (r *Root) restrict(searchMoves []engine.Move) {
	for _, text := range searchMoves {
		if move, legal := r.respell(text, r.spell960); legal && !slices.Contains(r.searchMoves, move) {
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

// Game returns the game so far, which must not be changed. It is nil under unchecked rules.
func (r *Root) Game() *board.Game { return r.game }

// Mover returns the side to move in the GUI's position, or nil if that is unknown.
func (r *Root) Mover() *board.Color { return r.mover }

// Needs960 reports whether the game makes sense only as Chess960.
func (r *Root) Needs960() bool { return r.needs960 }

// Spells960 reports whether castling is written as king takes rook.
func (r *Root) Spells960() bool { return r.spell960 }

// SearchMoves returns the legal moves among those that the GUI asked about.
func (r *Root) SearchMoves() []engine.Move { return r.searchMoves }

// Choices is the number of moves that may be played, or board.MaxMoves if that is unknown.
func (r *Root) Choices() int { return r.choices }

// Moves returns the moves that may be played, under the rules of chess.
func (r *Root) Moves() []board.Move {
	var legal board.MoveList
	r.game.Position().LegalMoves(&legal)
	if len(r.searchMoves) == 0 {
		return legal.Moves()
	}
	return slices.DeleteFunc(legal.Moves(), func(move board.Move) bool { return !r.Allows(r.Spell(move)) })
}

// Candidates returns the moves that may be played. Under unchecked rules only searchmoves are known.
func (r *Root) Candidates() (moves []engine.Move) {
	if len(r.searchMoves) > 0 || r.game == nil {
		return r.searchMoves
	}
	for _, move := range r.Moves() {
		moves = append(moves, r.Spell(move))
	}
	return moves
}

// Spell writes a move as the GUI does.
func (r *Root) Spell(move board.Move) engine.Move {
	return engine.Move(move.UCI(r.spell960))
}

// After returns the position that a legal move leads to.
func (r *Root) After(move engine.Move) *Root {
	next := &Root{spellings: r.spellings, spell960: r.spell960}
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

// Before returns the position before the GUI's last move, and that move. It is nil if there is none.
func (r *Root) Before() (*Root, engine.Move) {
	plies := len(r.standard.Moves)
	if r.game == nil || plies == 0 {
		return nil, engine.NoMove
	}
	earlier := &Root{game: board.NewGame(r.before), spellings: r.spellings, spell960: r.spell960}
	earlier.standard.Moves, earlier.chess960.Moves = r.standard.Moves[:plies-1], r.chess960.Moves[:plies-1]
	earlier.restrict(nil)
	last, _ := earlier.respell(r.chess960.Moves[plies-1], r.spell960)
	return earlier, last
}

// respell takes a move in either spelling, and reports whether it is legal.
func (r *Root) respell(text engine.Move, chess960 bool) (move engine.Move, legal bool) {
	if r.game == nil {
		return text, text != engine.NoMove
	}
	parsed, err := r.game.Position().ParseUCI(string(text))
	if err != nil {
		return engine.NoMove, false
	}
	return engine.Move(parsed.UCI(chess960)), true
}

// Allows reports whether a legal move is among those that the GUI asked about.
func (r *Root) Allows(move engine.Move) bool {
	return len(r.searchMoves) == 0 || slices.Contains(r.searchMoves, move)
}

// Question returns the position and the searchmoves in the spelling that an engine knows.
func (r *Root) Question(chess960 bool) (engine.Position, []engine.Move, error) {
	position, searchMoves := r.standard, slices.Clone(r.searchMoves)
	if chess960 {
		position = r.chess960
	} else if r.needs960 {
		return position, nil, ErrNo960
	}
	for i, move := range searchMoves {
		searchMoves[i], _ = r.respell(move, chess960)
	}
	return position, searchMoves, nil
}

// Admit respells the first move of a member's line, and reports whether it may be played.
func (r *Root) Admit(text engine.Move) (engine.Move, bool) {
	move, legal := r.respell(text, r.spell960)
	return move, legal && r.Allows(move)
}

// Judge respells a member's answer, or says why it is no legal move.
func (r *Root) Judge(text engine.Move) (engine.Move, error) {
	switch move, legal := r.respell(text, r.spell960); {
	case legal || r.game == nil: // In a game that we cannot judge, it may rightly have none.
		return move, nil
	case text == engine.NoMove:
		return engine.NoMove, errors.New("gave no move, though there are legal ones")
	default:
		return engine.NoMove, fmt.Errorf("played the illegal move %.20q", text)
	}
}

// Possible reports whether a game could reach the position's material.
func (r *Root) Possible() bool {
	return r.game == nil || r.game.Position().Reachable() == nil
}

// Line cuts a member's line at its first illegal move, or where the game ends.
func (r *Root) Line(moves []engine.Move) []engine.Move {
	if r.game == nil || len(moves) == 0 {
		return moves
	}
	if first, legal := r.respell(moves[0], r.spell960); legal && len(moves) == 1 {
		return []engine.Move{first}
	}
	game := r.game.Clone()
	line := make([]engine.Move, 0, len(moves))
	for _, text := range moves {
		move, err := game.Position().ParseUCI(string(text))
		if err != nil {
			break
		}
		line = append(line, r.Spell(move))
		if game.Push(move); game.Outcome() != board.Ongoing {
			break
		}
	}
	return line
}

// Reply returns ponder if it can follow move, and NoMove if not.
func (r *Root) Reply(move, ponder engine.Move) engine.Move {
	if ponder == engine.NoMove {
		return engine.NoMove
	}
	if line := r.Line([]engine.Move{move, ponder}); len(line) > 1 {
		return line[1]
	}
	return engine.NoMove
}
