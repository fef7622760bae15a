package pgn_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

func TestMain(m *testing.M) {
	if flag.Set("rapid.seed", "1") != nil || flag.Set("rapid.nofailfile", "true") != nil {
		panic("rapid lacks a flag")
	}
	m.Run()
}

func pick(t *rapid.T, choices ...string) string {
	return rapid.SampledFrom(choices).Draw(t, "spelling")
}

func drawStart(t *rapid.T) board.Position {
	switch rapid.IntRange(0, 2).Draw(t, "kind of start") {
	case 0:
		return board.Start()
	case 1:
		start, _ := board.Start960(rapid.IntRange(0, board.Starts960-1).Draw(t, "start"))
		return start
	default: // castling, promotions and en passant are all at hand
		start, _ := board.ParseFEN("r3k2r/1P4P1/8/2pP4/5p2/8/1p2P1p1/R3K2R w KQkq c6 0 30")
		return start
	}
}

// drawMove returns a legal move, or false if there is none.
func drawMove(t *rapid.T, pos *board.Position) (board.Move, bool) {
	var legal board.MoveList
	if pos.LegalMoves(&legal); legal.Len() == 0 {
		return board.NoMove, false
	}
	return rapid.SampledFrom(legal.Moves()).Draw(t, "move"), true
}

// comments are none or one, of words that would mean something outside a comment.
var comments = rapid.SliceOfN(rapid.StringMatching(`(e4|1-0|%|;|\(|\)|\[%clk|\]|"|é|\$1|\*)( (e4|1\.|%|;|\[Event|"x"\])){0,25}`), 0, 1)

func drawLine(t *rapid.T, pos board.Position, depth int) (moves []pgn.Move) {
	for range rapid.IntRange(1, 12>>depth).Draw(t, "plies") {
		played, ok := drawMove(t, &pos)
		if !ok {
			break
		}
		move := pgn.Move{Move: played, Comments: comments.Draw(t, "comments")}
		for _, nag := range rapid.SliceOfN(rapid.Byte(), 0, 2).Draw(t, "glyphs") {
			move.NAGs = append(move.NAGs, pgn.NAG(nag))
		}
		for depth < 3 && len(move.Variations) < 2 && rapid.IntRange(0, 2).Draw(t, "branch") == 2 {
			move.Variations = append(move.Variations, pgn.Variation{
				Before: comments.Draw(t, "before"), Moves: drawLine(t, pos, depth+1), After: comments.Draw(t, "after"),
			})
		}
		moves = append(moves, move)
		pos.Play(played)
	}
	return moves
}

func TestAnAnnotatedGameIsReadAsItWasWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := &pgn.Game{
			Tags:     []pgn.Tag{{Name: "White", Value: rapid.StringMatching(`[a"\\\] {é]{1,8}`).Draw(t, "name")}},
			Start:    drawStart(t),
			Comments: comments.Draw(t, "comments"),
			Result:   rapid.SampledFrom([]pgn.Result{pgn.WhiteWins, pgn.Draw, pgn.Unfinished, pgn.DoubleForfeit}).Draw(t, "result"),
		}
		game.Moves = drawLine(t, game.Start, 0)
		text := write(t, game, game)
		games, err := readAll(text)
		if err != nil || len(games) != 2 {
			t.Fatalf("got %d games and %v from\n%s", len(games), err, text)
		}
		options := cmp.Options{cmpopts.EquateEmpty(), cmpopts.EquateComparable(board.Position{}), cmpopts.IgnoreFields(pgn.Game{}, "Tags", "Line", "Chess960")}
		if diff := cmp.Diff(game, games[1], options); diff != "" || games[1].Tag("White") != game.Tag("White") {
			t.Fatalf("%s\nWhite is %q in\n%s", diff, games[1].Tag("White"), text)
		}
	})
}

// drawSpelling writes a move in one of the ways that people do, with signs after it.
func drawSpelling(t *rapid.T, pos *board.Position, move board.Move) string {
	san := pos.SAN(move)
	word := pick(t, san, move.UCI(pos.IsChess960()), strings.TrimRight(san, "+#"),
		strings.NewReplacer("O", "0", "=", "", "x", ":").Replace(san),
		strings.NewReplacer("N", "♘", "Q", "♛", "x", "×", "-", "–", "+", "†").Replace(san))
	return word + pick(t, "", "", "!", "?!", "±", "!+-", " =", " +")
}

func TestMovesAreTheSameHoweverTheyAreSpelled(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pos := drawStart(t)
		text := fmt.Sprintf("[FEN %q]\n", pos.FEN())
		var want, got []board.Move
		for range 30 {
			move, ok := drawMove(t, &pos)
			if !ok {
				break
			}
			number := pgn.MoveNumber(&pos)
			text += pick(t, number, number+" ", "") + drawSpelling(t, &pos, move) + pick(t, " ", "\r\n", ", ", "\u00a0", "{a {b} c}")
			want = append(want, move)
			pos.Play(move)
		}
		games, err := readAll(text + "*")
		if err != nil || len(games) != 1 {
			t.Fatalf("%s: got %d games and %v", text, len(games), err)
		}
		for _, move := range games[0].Moves {
			got = append(got, move.Move)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%s: got %v, want %v", text, got, want)
		}
	})
}

func TestNoAnswerIsLostToPunctuation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pos := drawStart(t)
		for range rapid.IntRange(0, 3).Draw(t, "plies") {
			move, _ := drawMove(t, &pos)
			if next := pos.After(move); next.HasLegalMove() {
				pos = next
			}
		}
		best, _ := drawMove(t, &pos)
		avoid, _ := drawMove(t, &pos)
		operations := rapid.Permutation([]string{
			"bm " + drawSpelling(t, &pos, best), "am " + drawSpelling(t, &pos, avoid), "dm 4", `id "a; b"`, "acd 12",
		}).Draw(t, "order")
		line := strings.Join(strings.Fields(pos.FEN())[:4], " ") + pick(t, "", " -", " 0 1", " - 0 1")
		for _, operation := range operations {
			line += pick(t, " ", "; ", ";", " ; ", "\t") + operation
		}
		record, err := readRecord(line + pick(t, "", ";", " ;;"))
		if err != nil || record.Position.Key() != pos.Key() || fmt.Sprint(record.Best, record.Avoid, record.MateIn) != fmt.Sprintf("[%v] [%v] 4", best, avoid) {
			t.Fatalf("%s: got %v %v %d, %v", line, record.Best, record.Avoid, record.MateIn, err)
		}
	})
}
