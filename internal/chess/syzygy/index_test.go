package syzygy

import (
	"iter"
	"maps"
	"slices"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
)

var (
	whiteKing, blackKing = board.NewPiece(board.White, board.King), board.NewPiece(board.Black, board.King)
	whitePawn, whiteRook = board.NewPiece(board.White, board.Pawn), board.NewPiece(board.White, board.Rook)
)

// subsets yields each subset of free that has n squares.
func subsets(free board.Bitboard, n int) iter.Seq[board.Bitboard] {
	return func(yield func(board.Bitboard) bool) {
		var extend func(set, free board.Bitboard, n int) bool
		extend = func(set, free board.Bitboard, n int) bool {
			if n == 0 {
				return yield(set)
			}
			for free != 0 {
				if s := free.Pop(); !extend(set|s.Bitboard(), free, n-1) {
					return false
				}
			}
			return true
		}
		extend(0, free, n)
	}
}

// checkBijection fails unless numbers holds each number below size once.
func checkBijection(t *testing.T, numbers []uint64, size uint64) {
	t.Helper()
	seen := make([]bool, size)
	for _, n := range numbers {
		if n >= size || seen[n] {
			t.Fatalf("%d is given twice, or is not below %d", n, size)
		}
		seen[n] = true
	}
	if uint64(len(numbers)) != size {
		t.Fatalf("%d numbers for a size of %d", len(numbers), size)
	}
}

func TestGroupsOfUpToFiveAreNumberedWithoutGaps(t *testing.T) {
	const free = board.Bitboard(0x8142241818244281 | 0xff00)
	for n := 1; n <= 5; n++ {
		var numbers []uint64
		for set := range subsets(free, n) {
			numbers = append(numbers, subsetNumber(set, free))
		}
		checkBijection(t, numbers, choose[n][free.Count()])
	}
}

func TestUpToFiveLeadingPawnsAreNumberedWithoutGaps(t *testing.T) {
	for n := 1; n <= 5; n++ {
		l := layout{leaders: slices.Repeat([]board.Piece{whitePawn}, n), leadStride: 1}
		var byFile [4][]uint64
		for set := range subsets(pawnSquares, n) {
			var a armies
			a[whitePawn] = set
			if file := l.leadingPawn(&a).File(); file < len(byFile) {
				byFile[file] = append(byFile[file], l.index(&a))
			}
		}
		for file, numbers := range byFile {
			checkBijection(t, numbers, pawnPlacements(n, file, 7))
		}
	}
}

// Two placements of the leaders share a number exactly if one is a reflection of the other.
func TestLeadersAreNumberedUpToReflection(t *testing.T) {
	for _, tc := range []struct {
		l    layout
		want uint64
	}{
		{layout{leaders: []board.Piece{whiteKing, blackKing}, numbers: kingNumbers(), leadStride: 1}, 462},
		{layout{leaders: []board.Piece{whiteKing, blackKing, whiteRook}, numbers: trioNumbers(), leadStride: 1}, 31332},
	} {
		byClass := map[int]uint64{}
		for code := range 1 << (6 * len(tc.l.leaders)) {
			men := trio{board.Square(code & 63), board.Square(code >> 6 & 63), board.Square(code >> 12)}
			var a armies
			for i, piece := range tc.l.leaders {
				a[piece] = men[i].Bitboard()
			}
			touching := len(tc.l.leaders) == 2 && board.KingAttacks(men[0]).Has(men[1])
			if touching || (a[whiteKing]|a[blackKing]|a[whiteRook]).Count() < len(tc.l.leaders) {
				continue
			}
			class := code
			for _, flip := range []board.Square{0, flipFiles, flipRanks, flipFiles | flipRanks} {
				for _, transpose := range []bool{false, true} {
					image := tc.l.reflectLeaders(men, reflection{flip, transpose})
					class = min(class, int(image[0])|int(image[1])<<6|int(image[2])<<12)
				}
			}
			index := tc.l.index(&a)
			if earlier, ok := byClass[class]; ok && earlier != index {
				t.Fatalf("%v has number %d, and a reflection of it %d", men, index, earlier)
			}
			byClass[class] = index
		}
		checkBijection(t, slices.Collect(maps.Values(byClass)), tc.want)
		if tc.l.numbers.count != tc.want {
			t.Errorf("%d placements of %d leaders, want %d", tc.l.numbers.count, len(tc.l.leaders), tc.want)
		}
	}
}
