package main

import (
	"bufio"
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/testenv"
)

func exploreFolder(t *testing.T) userFolder {
	t.Helper()
	f := userFolder{t, testenv.Quorum(t), t.TempDir()}
	f.write("engines.toml", "policy = 'majority'\n[[engine]]\nname = 'native'\nplugin = 'lmr'\n"+
		"[[engine]]\nname = 'ethereal'\ncommand = '"+testenv.Program(t, "ethereal-chess")+"'\n")
	return f
}

func (f userFolder) positionsInTree(name string) int {
	f.Helper()
	var answer struct{ Positions int }
	if err := json.Unmarshal([]byte(f.run("explore --budget 0 --json "+name, 0, "")), &answer); err != nil {
		f.Fatal(err)
	}
	return answer.Positions
}

func TestExploreCommand(t *testing.T) {
	f := exploreFolder(t)
	f.write("lines.pgn", "1. f3 e5 2. g4 *\n")
	f.write("suite.epd", "6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8#;\n")
	f.wantAll(f.run("explore a.tree --import lines.pgn --budget 2s --nodes 2000 --pgn out.pgn", 0, "%"), "Best is 1.", "1.f3 e5 2.g4 (#-1); better is")
	extract := exec.CommandContext(t.Context(), testenv.Program(t, "pgn-extract"), "--quiet", "-s", "-r", "out.pgn")
	extract.Dir = f.dir
	if complaints, err := extract.CombinedOutput(); err != nil || len(complaints) > 0 {
		t.Errorf("pgn-extract: %v: %s", err, complaints)
	}
	f.wantAll(f.run("explore --suite suite.epd --budget 1s", 0, ""), "Ra8#, solved", "Solved 1 of 1.")

	f.run("explore", exitUsage, "give either a FILE")
	f.run("explore a.tree --moves e5", exitUsage, "--moves:")
	f.run("explore a.tree --pgn a.tree", exitUsage, "a.tree")
	f.run("explore lines.pgn", exitFailure, "lines.pgn is not a tree")
	f.run("explore missing.tree --budget 0", exitFailure, "missing.tree")
	f.run("explore a.tree --import missing.pgn", exitFailure, "missing.pgn")
}

func TestAKilledExplorationKeepsItsTree(t *testing.T) {
	f := exploreFolder(t)
	cmd := exec.CommandContext(t.Context(), testenv.Quorum(t), "explore", "a.tree", "--nodes", "2000", "--budget", "1m")
	cmd.Dir = f.dir
	progress, err := cmd.StderrPipe()
	if err != nil || cmd.Start() != nil {
		t.Fatal("cannot start", err)
	}
	for lines := bufio.NewScanner(progress); lines.Scan(); {
		if strings.Contains(lines.Text(), "leads") {
			break
		}
	}
	f.run("explore a.tree", exitFailure, "another run is writing")
	_ = cmd.Process.Kill()
	_ = cmd.Wait() // it was killed
	if f.positionsInTree("a.tree") == 0 {
		t.Error("nothing was kept")
	}
}
