package nnue

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
)

func randomValues[T int8 | int16](random *rand.Rand, n, limit int) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = T(random.IntN(2*limit+1) - limit)
	}
	return values
}

func TestKernelsEqualTheirDefinitions(t *testing.T) {
	const rows, view, threatTurn = 16, 5, 9
	random := rand.New(rand.NewPCG(1, 1))
	for width := WidthStep; width <= MaxWidth; width += WidthStep {
		// Small values fall on both sides of the clip, and large ones wrap around.
		for _, c := range []struct{ limit, pieces, threats int }{{100, 0, 0}, {100, 1, 0}, {100, 0, 1}, {100, 2, 5}, {math.MaxInt16, 32, 90}} {
			net := &Network{
				width:      width,
				rows:       randomValues[int16](random, rows*width, c.limit),
				threatRows: randomValues[int8](random, rows*width, math.MaxInt8),
			}
			changes := &Changes{pieceCount: c.pieces, threatCount: c.threats}
			for i := range c.pieces {
				changes.addPieces[i], changes.subPieces[i] = Feature(random.IntN(rows)), Feature(random.IntN(rows))
			}
			for i := range c.threats {
				changes.addThreats[i], changes.subThreats[i] = Threat(random.IntN(rows)), Threat(random.IntN(rows))
			}
			// The value after the end shows a kernel that writes too far.
			src, got := randomValues[int16](random, width, c.limit), randomValues[int16](random, width+1, c.limit)
			want, weights := slices.Clone(got), randomValues[int16](random, width, MaxWeight*OutputUnit)

			for _, from := range [][2]*int16{{&src[0], &src[0]}, {&got[0], &want[0]}} {
				gotSum := apply(&got[0], from[0], net, changes, view, threatTurn, &weights[0])
				wantSum := applyGo(&want[0], from[1], net, changes, view, threatTurn, &weights[0])
				if gotSum != wantSum || !slices.Equal(got, want) {
					t.Fatalf("width %d, %+v: the values differ, or the sum: %d, want %d", width, c, gotSum, wantSum)
				}
			}
		}
	}
}

func TestListsOfThreatsEqualTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 500 {
		// Each further draw halves a set, so that there are from none to all of the threats.
		some := func(draws int) board.Bitboard {
			set := ^uint64(0)
			for range draws {
				set &= random.Uint64()
			}
			return board.Bitboard(set)
		}
		var old, now planes
		var oldSquares, nowSquares [squares]board.Piece
		for i := range squares {
			old[i%Planes], now[i%Planes] = some(trial%13), some(trial%11)
			oldSquares[i], nowSquares[i] = board.Piece(random.IntN(kinds)), board.Piece(random.IntN(kinds))
		}
		moved := some(trial % 5)
		var got, want Changes
		n := listThreats(&got, &old, &now, &oldSquares, &nowSquares, moved)
		same := func(a, b []Threat) bool {
			return slices.Equal(slices.Sorted(slices.Values(a[:n])), slices.Sorted(slices.Values(b[:n])))
		}
		if n != listThreatsGo(&want, &old, &now, &oldSquares, &nowSquares, moved) ||
			!same(got.addThreats[:], want.addThreats[:]) || !same(got.subThreats[:], want.subThreats[:]) {
			t.Fatalf("trial %d: the lists differ", trial)
		}
	}
}

func TestAttacksAreThoseOfEachPiece(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 500 {
		pieces := board.EmptyBoard()
		for i, square := range random.Perm(squares)[:sides+trial%40] {
			piece := board.Piece(random.IntN(kinds - sides))
			if i < sides {
				piece = board.NewPiece(board.Color(i), board.King)
			} else if piece.Type() == board.Pawn && (square < 8 || square >= squares-8) {
				continue
			}
			pieces.Place(piece, board.Square(square))
		}
		var want [kinds]board.Bitboard
		for rest := pieces.Occupied(); rest != 0; {
			square := rest.Pop()
			want[pieces.PieceAt(square)] |= board.Attacks(pieces.PieceAt(square), square, pieces.Occupied())
		}
		var got Inputs
		if got.Set(&pieces); got.attacks != want {
			t.Fatalf("trial %d: the attacks are %x, want %x", trial, got.attacks, want)
		}
	}
}
