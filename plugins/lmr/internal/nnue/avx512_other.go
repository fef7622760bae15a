//go:build purego || !amd64

package nnue

import "github.com/quorum/quorum/internal/chess/board"

func listThreats(c *Changes, old, now *planes, oldSquares, nowSquares *[squares]board.Piece, moved board.Bitboard) int {
	return listThreatsGo(c, old, now, oldSquares, nowSquares, moved)
}

func findSliderAttacks(attacks *[kinds]board.Bitboard, p *board.Placement) {
	findSliderAttacksGo(attacks, p)
}
