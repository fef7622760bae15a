package analyse_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/totals"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/tool/analyse"
)

const (
	inMay    = "[White \"Ann\"] [Black \"Bob\"] [Date \"2024.05.01\"] [ECO \"B00\"] [Opening \"Duras Gambit\"]\n1. e4 f5 {[%clk 0:00:09]} 2. exf5 1-0\n\n"
	inJune   = "[White \"Cy\"] [Black \"Bob\"] [Date \"2024.06.02\"] [ECO \"B00\"] [Opening \"Duras Gambit\"]\n1. e4 f5 2. exf5 1/2-1/2\n\n"
	bobFirst = "[White \"Bob\"] [Black \"Ann\"] [Date \"2024.06.03\"]\n1. e4 e5 1-0\n\n"
)

// inFiles has a job read files of these names and texts, from a new folder. Paths are what it is given.
func inFiles(t *testing.T, texts map[string]string, paths ...string) edit {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range texts {
		toy.Must(t, os.MkdirAll(filepath.Dir(name), 0o700))
		toy.Write(t, name, text)
	}
	return func(j *analyse.Job) { j.Files = paths }
}

func TestAPlayersExportsAreSummedUp(t *testing.T) {
	exports := inFiles(t, map[string]string{
		"may.pgn": inMay, "all/a.PGN": inMay + inJune, "all/old/b.pgn": inJune + bobFirst + pawnGame[:len(`[White "Ann"]`)] + " 1. d4 *",
		"all/notes.txt": "no game", "all/._a.pgn": "no game",
	}, "may.pgn", "all")
	bob := func(j *analyse.Job) { j.Selection.Player, j.Store = "bob", "a.tree" }
	o := run(t, alone(dropsAPawn), "", exports, bob)
	toy.Expect(t, o.out, `"summary":{"games":3,`, `"duplicates":2`)
	toy.Expect(t, o.page, `"title":"Openings as Black"`, `"games":[1,2],"plies":[1,1]`)

	var got struct{ Totals totals.Totals }
	toy.Must(t, json.Unmarshal([]byte(o.out), &got))
	all := totals.Figure{Games: 3, Moves: 3, Accuracy: new(64.3), Score: new(0.5), Numbers: []int{1, 2, 3}}
	if diff := cmp.Diff(all, got.Totals.Figure); diff != "" {
		t.Error(diff)
	}
	toy.Expect(t, o.out, `"endgame":{"games":0,"moves":0,"game_numbers":[]}`,
		`{"eco":"B00","side":"black","name":"Duras Gambit","games":2,"moves":2,"accuracy":46.5,"score":0.25,"game_numbers":[1,2]}`,
		`"ply":1,"name":"1...","move":"f7f5","san":"f5","loss":17.23,"judgement":"blunder","better":{"move":"e7e5","san":"e5"},"games":2,"game_numbers":[1,2],"plies":[1,1]}`)
	toy.Expect(t, run(t, alone(dropsAPawn), "", exports, bob, asTable).out, "Game 3: Bob – Ann", "all 64.3% 50% 3 1-3 By phase: opening 64.3% 3 1-3",
		"white 100.0% 100% 1 3 black 46.5% 25% 2 1-2", "1.e4 e5, as White", "under 10 s 46.5% 1 1 By month: 2024-05 46.5% 0% 1 1 2024-06 73.3% 75% 2 2-3",
		"1... f5?? e5 was better 2 games: 1-2")
	toy.Expect(t, run(t, alone(dropsAPawn), "", exports).out, `"summary":{"games":4,`, "not totals")

	kept, err := store.Open("a.tree", store.Read)
	toy.Must(t, err)
	defer kept.Close()
	if kept.Game(3).Tag("White") != "Bob" || kept.Game(4) != nil {
		t.Error("the store does not hold just the three games")
	}
}

func TestAFileThatCannotBeReadCostsOnlyItself(t *testing.T) {
	texts := map[string]string{"a.pgn": "PK\x03\x04 zipped", "b.pgn": inMay, "c.pgn": "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03", "d.epd": "7k/8/8/8/8/8/8/KR6 w - -", "e.pgn": inJune}
	o := try(t.Context(), t, alone(dropsAPawn), "", inFiles(t, texts, ".", "d.epd"))
	toy.Expect(t, fmt.Sprint(o.err, o.stderr), "3 of the", "a.pgn is a zip", "c.pgn", "d.epd holds positions, and the first file games")
	toy.Expect(t, o.out, `"summary":{"games":2,`)

	toy.Expect(t, fmt.Sprint(try(t.Context(), t, pair, "", inFiles(t, texts, "b.pgn", "missing.pgn")).err), "missing.pgn")
	toy.Expect(t, fmt.Sprint(try(t.Context(), t, pair, "", inFiles(t, nil, ".")).err), "holds no .pgn file")
	overwrite := func(j *analyse.Job) { j.PGN, j.Force = "e.pgn", true }
	toy.Expect(t, fmt.Sprint(try(t.Context(), t, pair, "", inFiles(t, texts, "."), overwrite).err), "would be overwritten")
}

func TestTheCopyKeepsTheTextOfADamagedGame(t *testing.T) {
	const (
		badFEN     = "[Event \"Mine\"]\n[FEN \"8/8 w\"]\n\n{Two\nlines} 1. Ka2 $1 (1. Kb1) 1... Kh7\n2. Ka3 *\n\n"
		badVariant = "[Event \"House\"]\n[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 0-1\n\n"
	)
	o := try(t.Context(), t, alone(dropsAPawn), badFEN+inMay+badVariant)
	toy.Expect(t, fmt.Sprint(o.err, o.stderr), "2 of the", "standard input:2:", "Crazyhouse")
	if diff := cmp.Diff(badFEN+run(t, alone(dropsAPawn), inMay).pgn+badVariant, o.pgn); diff != "" {
		t.Error(diff)
	}
}
