package board

import "slices"

// Clone returns a game that can go on without changing g.
func (g *Game) Clone() *Game {
	clone := *g
	clone.earlier = slices.Clone(g.earlier)
	return &clone
}
