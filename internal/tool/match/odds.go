package match

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/results"
)

// suitableForOdds keeps the openings that either colour can play without the piece.
func suitableForOdds(suite []openings.Opening, odds results.Odds) ([]openings.Opening, error) {
	suite = slices.DeleteFunc(slices.Clone(suite), func(opening openings.Opening) bool {
		_, white := atOdds(opening, odds, board.White)
		_, black := atOdds(opening, odds, board.Black)
		return !white || !black
	})
	if len(suite) == 0 {
		_, home := odds.Piece(board.White)
		return nil, fmt.Errorf("--odds %s needs openings that leave White's %[1]s on %v and Black's on %v, and there is none",
			odds, home, home.Relative(board.Black))
	}
	return suite, nil
}

// atOdds takes the giver's piece out of an opening, and reports whether the opening can do without it.
func atOdds(opening openings.Opening, odds results.Odds, giver board.Color) (openings.Opening, bool) {
	piece, home := odds.Piece(giver)
	start, err := board.ParseFEN(fenWithout(&opening.Start, home))
	if err != nil || opening.Start.PieceAt(home) != piece || start.IsChess960() {
		return opening, false
	}
	opening.Start = start
	game := board.NewGame(start)
	for _, move := range opening.Moves {
		var legal board.MoveList
		game.Position().LegalMoves(&legal)
		if move.To() == home || !slices.Contains(legal.Moves(), move) {
			return opening, false
		}
		game.Push(move)
	}
	return opening, game.Outcome() == board.Ongoing
}

// fenWithout spells a position with one square emptied. It spells each empty square as a run of its own.
func fenWithout(position *board.Position, square board.Square) string {
	ranks := make([]string, 8)
	for s := range board.NoSquare {
		letter := position.PieceAt(s).String()
		if s == square || position.PieceAt(s) == board.NoPiece {
			letter = "1"
		}
		ranks[7-s.Rank()] += letter
	}
	_, rest, _ := strings.Cut(position.FEN(), " ")
	return strings.Join(ranks, "/") + " " + rest
}
