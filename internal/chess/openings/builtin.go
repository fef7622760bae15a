package openings

import (
	"slices"
	"sync"

	"github.com/quorum/quorum/internal/chess/board"
)

// The length of a built-in opening, in plies: enough to differ, and not so much that it decides the game.
const (
	minPlies = 4
	maxPlies = 20
)

// pawnsWorth is the textbook value of each type of piece.
var pawnsWorth = [...]int{board.Pawn: 1, board.Knight: 3, board.Bishop: 3, board.Rook: 5, board.Queen: 9}

// Builtin returns the default suite, always in the same order: the distinct positions along
// the named openings in which material is level and neither side can win any by capturing.
func Builtin() []Opening {
	return slices.Clone(builtin())
}

var builtin = sync.OnceValue(findLevelPositions)

func findLevelPositions() []Opening {
	var suite []Opening
	start := board.Start()
	seen := map[uint64]bool{}
	for _, line := range namedLines() {
		pos := start
		for i, move := range line.moves[:min(len(line.moves), maxPlies)] {
			pos.Play(move)
			if plies := i + 1; plies >= minPlies && !seen[pos.Key()] {
				seen[pos.Key()] = true
				if isLevel(pos) {
					suite = append(suite, Opening{Start: start, Moves: slices.Clone(line.moves[:plies])})
				}
			}
		}
	}
	return suite
}

func isLevel(pos board.Position) bool {
	if pos.InCheck() || material(&pos) != 0 || canWinMaterial(&pos) {
		return false
	}
	pos.PlayNull()
	return !canWinMaterial(&pos)
}

// canWinMaterial reports whether the side to move, in a level position, comes out of the captures ahead.
func canWinMaterial(pos *board.Position) bool {
	return reaches(pos, 1)
}

// reaches reports whether the side to move can force a lead of goal pawns by captures alone.
func reaches(pos *board.Position, goal int) bool {
	if material(pos) >= goal {
		return true
	}
	var captures board.MoveList
	pos.AppendNoisy(&captures)
	for _, capture := range captures.Moves() {
		// The opponent foils the goal by reaching one more than its negative.
		if next := pos.After(capture); !reaches(&next, 1-goal) {
			return true
		}
	}
	return false
}

// material is the lead of the side to move, in pawns.
func material(pos *board.Position) int {
	us, lead := pos.SideToMove(), 0
	for piece, worth := range pawnsWorth {
		lead += worth * (pos.Pieces(us, board.PieceType(piece)).Count() - pos.Pieces(us.Other(), board.PieceType(piece)).Count())
	}
	return lead
}
