package board

import "fmt"

// Reachable returns nil if a game could arrive at the position's material, and else the reason why
// none can. The rules work on such a position, but some engines exit when they are given one.
// Where the pieces stand is not judged, apart from the colour of a bishop's square.
func (p *Position) Reachable() error {
	for _, c := range []Color{White, Black} {
		pawns, promoted := p.Pieces(c, Pawn).Count(), p.promoted(c)
		if pawns+promoted > maxPawns {
			return fmt.Errorf("no game can reach this material: %v has %d pawns on the board and %d promoted, more than %d in all",
				c, pawns, promoted, maxPawns)
		}
	}
	return nil
}

// promoted counts the pieces of c beyond those with which a game starts.
func (p *Position) promoted(c Color) int {
	beyond := func(pieces Bitboard, atStart int) int { return max(pieces.Count()-atStart, 0) }
	bishops := p.Pieces(c, Bishop)
	return beyond(p.Pieces(c, Queen), 1) + beyond(p.Pieces(c, Rook), 2) + beyond(p.Pieces(c, Knight), 2) +
		beyond(bishops&darkSquares, 1) + beyond(bishops&^darkSquares, 1)
}
