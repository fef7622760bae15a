package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// Path is a position with the moves that led to it. It never changes, so paths share their beginnings.
type Path struct {
	board  board.Position
	parent *Path
	move   board.Move
	ply    int
}

// NewPath returns the path that starts in a position.
func NewPath(start board.Position) *Path { return &Path{board: start} }

// ParsePath reads a path as String writes it. Empty text is the starting position.
func ParsePath(text string) (*Path, error) {
	fen, moves, _ := strings.Cut(text, " moves ")
	start, err := board.ParseFEN(cmp.Or(fen, board.StartFEN))
	if err != nil {
		return nil, err
	}
	path := NewPath(start)
	for word := range strings.FieldsSeq(moves) {
		move, err := path.board.ParseUCI(word)
		if err != nil {
			return nil, fmt.Errorf("move %d: %w", path.board.FullmoveNumber(), err)
		}
		path = path.After(move)
	}
	return path, nil
}

// String writes the path as UCI does: a FEN, then "moves" and the moves if there are any. A nil path is empty.
func (p *Path) String() string {
	if p == nil {
		return ""
	}
	start, moves := p.Moves()
	words := []string{start.FEN()}
	for i, move := range moves {
		if i == 0 {
			words = append(words, "moves")
		}
		words = append(words, move.String())
	}
	return strings.Join(words, " ")
}

// After returns the path that goes on with legal moves. Engines know no null move, so a new path starts after one.
func (p *Path) After(moves ...board.Move) *Path {
	for _, move := range moves {
		if move == board.NoMove {
			p = NewPath(p.board)
			p.board.PlayNull()
		} else {
			p = &Path{board: p.board.After(move), parent: p, move: move, ply: p.ply + 1}
		}
	}
	return p
}

// Board is where the path ends. The caller must not change it.
func (p *Path) Board() *board.Position { return &p.board }

// Parent is the path without its last move, or nil if it has none.
func (p *Path) Parent() *Path { return p.parent }

// Move is the last move.
func (p *Path) Move() board.Move { return p.move }

// Ply counts the moves.
func (p *Path) Ply() int { return p.ply }

// UpTo returns the first plies of the path, or all of it if it has no more.
func (p *Path) UpTo(plies int) *Path {
	for p.ply > max(plies, 0) {
		p = p.parent
	}
	return p
}

// Moves returns where the path starts, and its moves.
func (p *Path) Moves() (start board.Position, moves []board.Move) {
	for ; p.parent != nil; p = p.parent {
		moves = append(moves, p.move)
	}
	slices.Reverse(moves)
	return p.board, moves
}

// Recent returns the part of the path that the rules remember: its moves since the last capture or
// pawn move, and no more than it takes to draw by the fifty-move rule.
func (p *Path) Recent() *Path {
	first := p.UpTo(p.ply - min(p.board.HalfmoveClock(), board.FiftyMoveLimit))
	var moves []board.Move
	for at := p; at != first; at = at.parent {
		moves = append(moves, at.move)
	}
	slices.Reverse(moves)
	return NewPath(first.board).After(moves...)
}

// LegalMoves lists the moves of a position.
func LegalMoves(at *board.Position) []board.Move {
	var moves board.MoveList
	at.LegalMoves(&moves)
	return moves.Moves()
}

// LegalPart reads as much of a line in UCI notation as can be played.
func LegalPart[Text ~string](at board.Position, line ...Text) (moves []board.Move) {
	for _, text := range line {
		move, err := at.ParseUCI(string(text))
		if err != nil {
			break
		}
		moves = append(moves, move)
		at.Play(move)
	}
	return moves
}

// Spell writes moves in UCI notation.
func Spell(moves []board.Move, chess960 bool) (line []engine.Move) {
	for _, move := range moves {
		line = append(line, engine.Move(move.UCI(chess960)))
	}
	return line
}
