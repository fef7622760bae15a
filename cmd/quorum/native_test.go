package main

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/testenv"
)

// benchNodes is the number that ends the message of a commit that changes the search.
const benchNodes = "1555903"

// converse runs a command in this process, and returns what it answers to the input.
func converse(t *testing.T, command, input string) string {
	t.Helper()
	var out strings.Builder
	root := newCommandTree()
	root.SetArgs([]string{command})
	root.SetIn(strings.NewReader(input))
	root.SetOut(&out)
	if err := root.ExecuteContext(t.Context()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTheNativeEnginesOwnCommands(t *testing.T) {
	const kiwipete = "position fen r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1\n"
	for _, c := range []struct{ input, want string }{
		{"go perft 3", `(?m)^e2e4: 600$[^$]*\n\nNodes searched: 8902\n$`},
		{kiwipete + "go perft 3", `(?m)^e1g1: 2059$[^$]*Nodes searched: 97862\n$`},
		{"position fen 4k3/8/8/8/8/8/8/5K1R w H -\ngo perft 1", `(?m)^f1h1: 1$`},
		{"position startpos moves f2f3 e7e5 g2g4 d8h4\ngo perft 2", `Nodes searched: 0\n$`},
		{"go perft", `a depth from 1 to 20, not ""`},
		{"go perft 21", `a depth from 1 to 20, not "21"`},
		{"position startpos moves g1f3\nd", `Fen: rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1\nKey: [0-9A-F]{16}\n$`},
		{"d", `(?s)r\W+n\W+b\W+q\W+k\W+b\W+n\W+r.*R\W+N\W+B\W+Q\W+K\W+B\W+N\W+R.*Fen:`},
		{"position startpos moves e2e4 e7e5 g1f3 d8h4 f3h4\neval", `^Evaluation: -([3-9]|\d\d)\.\d\d for the side to move\n$`},
		{"position startpos moves e2e5\neval", `"e2e5" is illegal`},
	} {
		if got := converse(t, "lmr", c.input+"\n"); !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s: got\n%s\nwant %s", c.input, got, c.want)
		}
	}
}

func TestBenchEndsAsOpenBenchExpects(t *testing.T) {
	want := regexp.MustCompile(`^( *\d+  \S+ [wb] .*\n){40}` + benchNodes + ` nodes \d+ nps\n$`)
	if got := converse(t, "bench", ""); !want.MatchString(got) {
		t.Errorf("got\n%s\nwant %s", got, want)
	}
}

func TestMakeBuildsTheNativeEngineWithANetwork(t *testing.T) {
	const root = "../.."
	network, err := filepath.Abs(root + "/plugins/lmr/internal/nnue/testdata/v1.nnue")
	if err != nil {
		t.Fatal(err)
	}
	output := func(input string, program string, args ...string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Stdin = strings.NewReader(input)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", program, err, out)
		}
		return string(out)
	}

	// OpenBench's CC=go works only with cgo off. The build itself takes cgo as the other tests have
	// it, so that the libraries need not be compiled again.
	gnuMake := testenv.Program(t, "make")
	if got := output("cgo: ; @go env CGO_ENABLED", gnuMake, "-s", "-C", root, "-f", "Makefile", "-f", "-", "CC=go", "cgo"); got != "0\n" {
		t.Errorf("the Makefile leaves CGO_ENABLED at %q", got)
	}
	cgo, exe := strings.TrimSpace(output("", "go", "env", "CGO_ENABLED")), filepath.Join(t.TempDir(), "engine.exe")
	output("", gnuMake, "-C", root, "-j", "EXE="+exe, "EVALFILE="+network, "CGO_ENABLED="+cgo)

	if got := output("uci\n", exe); !strings.Contains(got, "id name Quorum LMR") || !strings.Contains(got, "option name RazorMargin") {
		t.Errorf("with no arguments it answers\n%s", got)
	}
	got, want := output("eval\n", exe), converse(t, "lmr", "setoption name EvalFile value "+network+"\neval\n")
	if got != want || got == converse(t, "lmr", "eval\n") {
		t.Errorf("got %q, want %q, which the built-in network does not say", got, want)
	}
	if left, _ := filepath.Glob(exe + "?*"); len(left) > 0 {
		t.Errorf("it leaves %q behind", left)
	}
}
