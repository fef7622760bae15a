package main

import (
	"bufio"
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/testenv"
)

// TestVerdictsOfRealEngines uses one store throughout, as an analyst would.
func TestVerdictsOfRealEngines(t *testing.T) {
	f := userFolder{t, testenv.Quorum(t), t.TempDir()}
	f.write("engines.toml", "threads = 1\n[[engine]]\nname = 'fish'\ncommand = '"+testenv.Program(t, "stockfish")+"'\n")
	f.write("weak.toml", "threads = 1\n[[engine]]\nname = 'weak'\nplugin = 'lmr'\nlimit = { depth = 1 }\n")
	// explore sets the root with one call, since run cuts its command at spaces.
	explore := func(fen, moves, flags string) (answer render.AnswerJSON) {
		t.Helper()
		f.write("root.pgn", "[FEN \""+fen+"\"]\n\n"+moves+" *\n")
		f.run("analyse root.pgn --store a.tree "+flags, 0, "")
		read := exec.CommandContext(t.Context(), testenv.Quorum(t), "explore", "a.tree", "--budget", "0", "--json", "--fen", fen)
		read.Dir = f.dir
		text, err := read.Output()
		if err != nil || json.Unmarshal(text, &answer) != nil {
			t.Fatalf("%v: %s", err, text)
		}
		return answer
	}

	const kasparov = "b2r3r/k4p1p/p2q1np1/NppP4/3R1Q2/P4PPB/1PP4P/1K2R3 b - - 0 24"
	weak := explore(kasparov, "24... cxd4", "--config weak.toml --nodes 100")
	strong := explore(kasparov, "24... cxd4", "--nodes 100000")
	if weak.Judge != "weak" || strong.Judge != "fish" {
		t.Errorf("the judges were %s and %s", weak.Judge, strong.Judge)
	}
	for _, move := range strong.Moves {
		if move.CP != nil && move.Depth <= weak.Moves[0].Depth {
			t.Errorf("the weak judge's score stands: %+v", move)
		}
	}

	const rook = "8/8/8/4k3/8/8/8/1R2K3 w - - "
	if won := explore(rook+"0 120", "", "--nodes 100000").Moves[0]; won.Mate == nil && *won.CP < 200 {
		t.Errorf("with the count at 0: %+v", won)
	}
	if drawn := explore(rook+"84 120", "", "--depth 20").Moves[0]; drawn.CP == nil || *drawn.CP > 5 {
		t.Errorf("with the count at 84: %+v", drawn)
	}
}

func TestAKilledReviewResumes(t *testing.T) {
	f := userFolder{t, testenv.Quorum(t), t.TempDir()}
	f.write("engines.toml", "[[engine]]\nplugin = 'lmr'\n")
	f.write("games.pgn", "1. e4 e5 2. Qh5 Ke7 *\n\n1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 5. e3 O-O 6. Nf3 h6 7. Bh4 b6 *\n")
	const review = "analyse games.pgn --store a.tree --nodes 30000 --json"
	cmd := exec.CommandContext(t.Context(), testenv.Quorum(t), strings.Fields(review)...)
	cmd.Dir = f.dir
	out, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil || !bufio.NewScanner(out).Scan() { // The first game is done.
		t.Fatal("cannot start", err)
	}
	_ = cmd.Process.Kill()
	_ = cmd.Wait() // it was killed
	if resumed := f.run(review, 0, ""); strings.Contains(resumed, `"reused":0`) || !strings.Contains(resumed, `"judgement":"blunder"`) {
		t.Errorf("the review began again: %s", resumed)
	}
	f.wantAll(f.run(review, 0, ""), `"searches":{"made":0,`)
}
