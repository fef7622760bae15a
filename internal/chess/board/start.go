package board

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// StartFEN is the standard starting position.
const StartFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// Starts960 is the number of starting positions in Chess960.
const Starts960 = 960

var standardStart = sync.OnceValue(func() Position {
	p, err := ParseFEN(StartFEN)
	if err != nil {
		panic(err)
	}
	return p
})

// Start returns the standard starting position.
func Start() Position { return standardStart() }

// Start960 returns a Chess960 starting position by its Scharnagl number, from 0 to 959.
// Number 518 is the standard start.
func Start960(number int) (Position, error) {
	if number < 0 || number >= Starts960 {
		return Position{}, fmt.Errorf("the Chess960 starting positions are numbered 0 to %d, not %d", Starts960-1, number)
	}
	lightBishop, darkBishop, queen, knights := number%4*2+1, number/4%4*2, number/16%6, number/96

	// Build the rank from the inside out: each piece is inserted among those that follow it
	// in the numbering. The last digit picks one of the ten pairs of places for the knights.
	first := 0
	for pairs := 4; knights >= pairs; pairs-- {
		knights -= pairs
		first++
	}
	rank := []byte("rkr")
	rank = slices.Insert(rank, first, 'n')
	rank = slices.Insert(rank, first+1+knights, 'n')
	rank = slices.Insert(rank, queen, 'q')
	rank = slices.Insert(rank, min(lightBishop, darkBishop), 'b')
	rank = slices.Insert(rank, max(lightBishop, darkBishop), 'b')
	return ParseFEN(fmt.Sprintf("%s/pppppppp/8/8/8/8/PPPPPPPP/%s w KQkq - 0 1", rank, strings.ToUpper(string(rank))))
}

// atHome960 reports whether a side stands as at the start of a game of Chess960.
func (p *Position) atHome960(c Color) bool {
	pawns, rooks, bishops := p.Pieces(c, Pawn), p.Pieces(c, Rook), p.Pieces(c, Bishop)
	return pawns == relativeRank(c, 1) && p.ByColor(c)&^pawns == relativeRank(c, 0) &&
		rooks.Count() == 2 && rooks.First() < p.King(c) && p.King(c) < rooks.last() &&
		bishops&darkSquares != 0 && bishops&^darkSquares != 0
}
