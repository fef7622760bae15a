package syzygy

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
)

func parseMoves(t *testing.T, p *board.Position, sans string) (moves []board.Move) {
	t.Helper()
	for san := range strings.FieldsSeq(sans) {
		m, err := p.ParseSAN(san)
		if err != nil {
			t.Fatal(err)
		}
		moves = append(moves, m)
	}
	return moves
}

func TestBest(t *testing.T) {
	all, wdlOnly := allTables(t), openSound(t, copyTables(t, "*.rtbw"))
	const rookAgainstKnight = "2k5/4K2R/8/8/8/6n1/8/8 w - - "
	for _, tc := range []struct {
		name               string
		tables             *Tables
		fen, played, among string
		want               WDL
		moves              string
		unsure             bool
	}{
		{name: "one move draws", fen: "8/4N3/k7/4r3/8/K7/8/8 w - - 0 1", want: Draw, moves: "Nc6"},
		{name: "the quicker of two wins", fen: rookAgainstKnight + "0 1", want: Win, moves: "Rf7"},
		{name: "the slower, if it must be", fen: rookAgainstKnight + "0 1", among: "Rh3 Kf6", want: Win, moves: "Rh3"},
		{name: "no win among them", fen: rookAgainstKnight + "0 1", among: "Kf6 Ke6", want: Draw, moves: "Ke6 Kf6"},
		{name: "just in time", fen: rookAgainstKnight + "71 90", want: Win, moves: "Rf7"},
		{name: "a rounded ply decides", fen: rookAgainstKnight + "72 90", want: CursedWin, moves: "Rf7", unsure: true},
		{name: "too late, but still trying", fen: rookAgainstKnight + "73 90", want: CursedWin, moves: "Rf7"},
		{name: "mate before a pawn move", fen: "k7/8/1K6/8/8/8/P7/7R w - - 0 1", want: Win, moves: "Rh8"},
		{name: "mate on the last ply", fen: "k7/8/1K6/8/8/8/8/7R w - - 99 90", want: Win, moves: "Rh8"},
		{name: "no stalemate", fen: "8/k1P5/2K5/8/8/8/8/8 w - - 0 1", among: "c8=Q c8=R", want: Win, moves: "c8=R"},
		{name: "the loser avoids mate in one", fen: "1k6/8/1K6/8/8/8/P7/7R b - - 0 1", want: Loss, moves: "Kc8"},
		{name: "the loser takes the longest way", fen: "2k5/4KR2/8/8/8/6n1/8/8 b - - 0 1", want: Loss, moves: "Kb7 Kc7"},
		{name: "the loser runs out the count", fen: "2k5/8/1K6/8/8/8/8/7R b - - 98 90", want: BlessedLoss, moves: "Kd7 Kd8"},
		{
			name: "the quickest move would repeat", fen: "2k5/4KR2/8/8/8/6n1/8/8 b - - 0 1",
			played: "Kb8 Rh7 Kc8 Rf7 Kb8 Rh7 Kc8", want: Win, moves: "Rh3",
		},
		{
			name: "the loser repeats", fen: "8/8/8/3k4/8/8/8/K6R w - - 0 1",
			played: "Rh2 Kd4 Rh1 Kd5 Rh2 Kd4 Rh1", want: Draw, moves: "Kd5",
		},
		{
			name: "the reply would repeat", fen: "8/8/8/3k4/8/8/8/K6R w - - 0 1",
			played: "Rh2 Kd4 Rh1 Kd5 Rh2 Kd4 Rh3 Kd5 Rh1 Kd4 Rg1 Ke4", among: "Rh1", want: Draw, moves: "Rh1",
		},
		{name: "without DTZ, all wins", tables: wdlOnly, fen: rookAgainstKnight + "0 1", want: Win, moves: "Rf7 Rh3", unsure: true},
		{name: "without DTZ, a draw", tables: wdlOnly, fen: "8/4N3/k7/4r3/8/K7/8/8 w - - 50 90", want: Draw, moves: "Nc6"},
		{name: "without DTZ, a pawn move", tables: wdlOnly, fen: "k7/8/8/8/8/P7/8/K6R w - - 99 90", want: Win, moves: "a4"},
		{name: "without DTZ, too late", tables: wdlOnly, fen: rookAgainstKnight + "99 90", want: CursedWin, moves: "Rf7 Rh3"},
		{
			name: "without DTZ, somewhere new", tables: wdlOnly, fen: "2k5/4KR2/8/8/8/6n1/8/8 b - - 0 1",
			played: "Kb8 Rh7 Kc8", want: Win, moves: "Rh3", unsure: true,
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			game := board.NewGame(*position(t, tc.fen))
			p := game.Position()
			for san := range strings.FieldsSeq(tc.played) {
				game.Push(parseMoves(t, p, san)[0])
			}
			proof, ok := cmp.Or(tc.tables, all).Best(game, parseMoves(t, p, tc.among))
			if moves := strings.Join(names(p, proof.Moves), " "); !ok || proof.Result != tc.want || moves != tc.moves || proof.Unsure != tc.unsure {
				t.Errorf("%s by %s (unsure %t, ok %t), want %s by %s (unsure %t)", proof.Result, moves, proof.Unsure, ok, tc.want, tc.moves, tc.unsure)
			}
		})
	}
}

func TestBestHasNoAnswerWithoutALegalMove(t *testing.T) {
	tables := allTables(t)
	if proof, ok := tables.Best(board.NewGame(*position(t, "k6R/8/1K6/8/8/8/8/8 b - - 0 1")), nil); ok {
		t.Errorf("mated: %+v", proof)
	}
	if proof, ok := tables.Best(board.NewGame(*position(t, "k7/8/1K6/8/8/8/8/7R w - - 0 1")), []board.Move{board.NoMove}); ok {
		t.Errorf("an illegal move: %+v", proof)
	}
}

// Each game starts from the highest fifty-move count at which the tables claim the win.
func TestWinsAreWonWhicheverMovesAreChosen(t *testing.T) {
	tables, r := allTables(t), seeded()
	won := 0
	for _, m := range slices.Repeat(allEndings(t), 20) {
		p := randomPosition(r, m, 0)
		dtz, _ := tables.DTZ(&p)
		if dtz <= 0 {
			continue
		}
		if p = withCount(t, p, limit-dtz); !provesWin(tables, &p) {
			p = withCount(t, p, limit-dtz-1)
		}
		playOut(t, r, tables, board.NewGame(p))
		won++
	}
	if won < 100 {
		t.Errorf("only %d games", won)
	}
}

// Both sides first shuffle to and fro, so that four positions may not occur again.
func TestWinsAreWonAfterRepetitions(t *testing.T) {
	tables, r := allTables(t), seeded()
	for won := 0; won < 16; {
		game := board.NewGame(randomPosition(r, ending(t, []string{"KRvK", "KQvK", "KBBvK", "KQvKR"}[won%4]), 0))
		p := game.Position()
		var cycle []board.Move
		for range 2 {
			if proof, ok := tables.Best(game, nil); ok {
				cycle = append(cycle, proof.Moves[0])
				game.Push(proof.Moves[0])
			}
		}
		for i := 0; len(cycle) >= 2 && i < 4+won%2; i++ {
			back, err := p.ParseUCI(cycle[i].To().String() + cycle[i].From().String())
			if err != nil {
				break
			}
			cycle = append(cycle, back)
			game.Push(back)
		}
		if proof, _ := tables.Best(game, nil); len(cycle) >= 6 && proof.Result == Win {
			playOut(t, r, tables, game)
			won++
		}
	}
}

func provesWin(tables *Tables, p *board.Position) bool {
	w, ok := tables.Result(p)
	return ok && w == Win
}

// playOut has both sides choose at random from their best moves. The side to move must mate, and
// the proofs must say so all the way.
func playOut(t *testing.T, r *rand.Rand, tables *Tables, game *board.Game) {
	t.Helper()
	start, want := game.Position().FEN(), Win
	for ; game.Outcome() == board.Ongoing; want = -want {
		proof, ok := tables.Best(game, nil)
		if !ok || proof.Result != want {
			t.Fatalf("from %s, %s is no %s: %+v, %t", start, game.Position().FEN(), want, proof, ok)
		}
		game.Push(proof.Moves[r.IntN(len(proof.Moves))])
	}
	if game.Outcome() != board.Checkmate || want != Loss {
		t.Fatalf("%s ends by %s at %s", start, game.Outcome(), game.Position().FEN())
	}
}
