package tree

import (
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
)

// Path is a position with the moves that led to it. It never changes, so paths share their beginnings.
type Path struct {
	position board.Position
	parent   *Path
	move     board.Move
	ply      int
}

// NewPath returns the path of legal moves from a position.
func NewPath(start board.Position, moves ...board.Move) *Path {
	return (&Path{position: start}).After(moves...)
}

// After returns the path that goes on with legal moves.
func (p *Path) After(moves ...board.Move) *Path {
	for _, move := range moves {
		p = &Path{position: p.position.After(move), parent: p, move: move, ply: p.ply + 1}
	}
	return p
}

// Position is where the path ends. The caller must not change it.
func (p *Path) Position() *board.Position { return &p.position }

// Parent is the path without its last move, or nil if it has none.
func (p *Path) Parent() *Path { return p.parent }

// Move is the last move.
func (p *Path) Move() board.Move { return p.move }

// Ply counts the moves.
func (p *Path) Ply() int { return p.ply }

// Moves returns where the path starts, and its moves.
func (p *Path) Moves() (start board.Position, moves []board.Move) {
	for ; p.parent != nil; p = p.parent {
		moves = append(moves, p.move)
	}
	slices.Reverse(moves)
	return p.position, moves
}

// Game returns the path as a game.
func (p *Path) Game() *board.Game {
	start, moves := p.Moves()
	game := board.NewGame(start)
	for _, move := range moves {
		game.Push(move)
	}
	return game
}

// Choices counts the legal moves.
func (p *Path) Choices() int {
	var legal board.MoveList
	p.position.LegalMoves(&legal)
	return legal.Len()
}

// Bare returns the position alone, with no past and a fifty-move count of zero. All that is stored is about that.
func (p *Path) Bare() *Path {
	return &Path{position: p.position.WithoutClock()}
}

// repeats reports whether the last move draws by repetition. Once is enough for a position at or
// after the root, as what was best there will be best again. The game before the root counts as the rules say.
func (p *Path) repeats(root *Path) bool {
	seen := 0
	earlier := p.parent
	for back := 1; earlier != nil && back <= p.position.HalfmoveClock(); back++ {
		if earlier.position.Key() == p.position.Key() {
			if seen++; seen == 2 || earlier.ply >= root.ply {
				return true
			}
		}
		earlier = earlier.parent
	}
	return false
}
