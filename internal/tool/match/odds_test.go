package match

import (
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/results"
)

func openingOf(t *testing.T, moves string) openings.Opening {
	t.Helper()
	opening := openings.Opening{Start: board.Start()}
	for text := range strings.FieldsSeq(moves) {
		position := opening.End()
		move, err := position.ParseUCI(text)
		must(t, err)
		opening.Moves = append(opening.Moves, move)
	}
	return opening
}

func TestOpeningsAtOdds(t *testing.T) {
	for _, c := range []struct {
		odds        results.Odds
		giver       board.Color
		moves, want string
	}{
		{"rook", board.White, "", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1"},
		{"rook", board.Black, "e2e4", "1nbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQk - 0 1"},
		{"knight", board.Black, "", "r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"},
		{"pawn", board.White, "", "rnbqkbnr/pppppppp/8/8/8/8/PPPPP1PP/RNBQKBNR w KQkq - 0 1"},
		{"queen", board.Black, "e2e4 d7d5 e4d5 d8d5", ""},     // It moves.
		{"rook", board.Black, "g2g3 b7b6 f1g2 e7e6 g2a8", ""}, // It is taken.
		{"pawn", board.Black, "e2e4 h7h6 d1h5 g8f6", ""},      // It shields the king.
	} {
		opening, suits := atOdds(openingOf(t, c.moves), c.odds, c.giver)
		got := ""
		if suits {
			got = new(opening.End()).FEN()
		}
		if got != c.want {
			t.Errorf("%v without a %s after %q: got %q, want %q", c.giver, c.odds, c.moves, got, c.want)
		}
	}
}

func TestSideAGivesThePieceWithBothColours(t *testing.T) {
	r := newRig()
	r.Odds, r.Adjudication = "queen", results.Adjudication{ResignMoves: 1, ResignScore: 600}
	queenless := map[board.Color]bool{}
	r.b.habit = scores(900)
	r.a.habit = func(s *fakeSearch) error {
		if mover := s.position.SideToMove(); s.position.FullmoveNumber() == 1 {
			queenless[mover] = s.position.Pieces(mover, board.Queen) == 0
		}
		return scores(-900)(s)
	}
	for _, game := range r.games(t) {
		if strings.Contains(game.Reason, "adjudication") {
			t.Errorf("the odds decided a game: %s", game.Reason)
		}
	}
	if !queenless[board.White] || !queenless[board.Black] {
		t.Errorf("A began with a queen, or did not play both colours: %v", queenless)
	}
}
