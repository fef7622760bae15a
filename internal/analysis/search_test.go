package analysis_test

import (
	"testing"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/chess/board"
)

// Stockfish, stopped within depth 8, still shows for its later lines what they had at depth 7.
func TestAScoreThatADeeperLineContradictsIsNoValue(t *testing.T) {
	start := board.Start()
	moves := analysis.LegalMoves(&start)
	search := &analysis.Search{Lines: []analysis.Line{
		{PV: moves[0:1], Depth: 8, Score: -19},
		{PV: moves[1:2], Depth: 8, Score: -193},
		{PV: moves[2:3], Depth: 7, Score: -42},
		{PV: moves[3:4], Depth: 7, Score: -250},
	}}
	for rank, want := range []bool{true, true, false, true} {
		if _, known := search.About(moves[rank]); known != want {
			t.Errorf("line %d has a value: %v", rank+1, known)
		}
	}
}
