package uci

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/plugins/engine"
)

// rewrite reads a line of any kind, and writes it again as Quorum would.
func rewrite(line string) (string, error) {
	var out []byte
	var err error
	switch word, args := Cut(line); word {
	case "position":
		var position engine.Position
		position, err = ParsePosition(args)
		out, err = AppendPosition(nil, position), errors.Join(err, CheckStart(position))
	case "go":
		var limits engine.Limits
		limits, err = ParseGo(args)
		out = AppendGo(nil, limits)
	case "setoption":
		var name, value string
		name, value, err = ParseSetOption(args)
		out = AppendSetOption(nil, engine.Option{Name: name, Type: engine.String}, value)
	case "option":
		var option engine.Option
		option, err = ParseOption(args)
		lines := strings.Split(string(AppendIdentity(nil, engine.Identity{Options: []engine.Option{option}})), "\n")
		out = []byte(strings.Join(lines[2:len(lines)-2], "\n"))
	case "info":
		out = AppendInfo(nil, ParseInfo(args))
	case "bestmove":
		out = AppendBestMove(nil, ParseBestMove(args))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// same marks a line that is written back as it was read.
const same = "="

var rewrites = []struct{ line, want string }{
	{"position startpos", same},
	{"position\tstartpos  moves e2e4 \t e7e5 ", "position startpos moves e2e4 e7e5"},
	{"position fen 4k3/8/8/8/8/8/4P3/4K3 w - - moves", "position fen 4k3/8/8/8/8/8/4P3/4K3 w - -"},
	{"position fen4 R-0,0,0,0-x,x/yR moves h2h3 n10m10", same},

	{"go", same},
	{"go ponder wtime -50 btime 0 winc 1 binc 2 movestogo 3 movetime 0 depth 4 nodes 5 mate 6 infinite", same},
	{"go searchmoves a2a3 e2e5 depth 3", "go depth 3 searchmoves a2a3 e2e5"},
	{"go searchmoves h2h3 rtime 900 btime 900", "go btime 900 rtime 900 searchmoves h2h3"},
	{"go wtime 1000.7 btime 99999999999999999999", "go wtime 1000 btime 31536000000"},

	{"setoption name Move Overhead value 5", same},
	{"setoption name SyzygyPath value", "setoption name SyzygyPath value "},
	{"setoption name SyzygyPath", "setoption name SyzygyPath value "},
	{"setoption name SyzygyPath value <empty>", "setoption name SyzygyPath value "},
	{"setoption name SyzygyPath value C:\\\xc9checs\\my  tb value\xa0", same},
	{"setoption name A value x\rquit", "setoption name A value x quit"},

	{"option name Use max nodes type spin default 1 min 0 max 9", same},
	{"option name Book type file type string default my book.bin", same},
	{"option name Style type combo default Very solid var Risky var Very solid", same},
	{"option name Style type combo var A var B", "option name Style type combo default A var A var B"},
	{"option name Hash type spin default 0 min 1 max 9", "option name Hash type spin default 1 min 1 max 9"},
	{"option name Ponder type check", "option name Ponder type check default false"},
	{"option name Path type string", "option name Path type string default <empty>"},
	{"option name Clear Hash type button", same},

	{"info depth 23 score mate 0 upperbound pv d2d4", same},
	{"info depth 1 pv e2e4  nps 30000 score cp 19", "info depth 1 score cp 19 nps 30000 pv e2e4"},
	{"info depth 2 seldepth 3 multipv 4 score cp -5 wdl 1 2 997 nodes 6 nps 7 hashfull 8 tbhits 9 time 10 pv P@e4", same},
	{"info depth score cp x nodes 4 currmove e2e4", "info nodes 4"},
	{"info string depth 3  is text", same},

	{"bestmove e2e4 ponder e7e5", same},
	{"bestmove e2e4 ponder (none)", "bestmove e2e4"},
	{"bestmove (none)", "bestmove 0000"},
	{"bestmove NULL", "bestmove 0000"},
	{"bestmove a1a1", "bestmove 0000"},
	{"bestmove", "bestmove 0000"},
}

func TestLinesAreReadAndWritten(t *testing.T) {
	for _, c := range rewrites {
		want := c.want
		if want == same {
			want = c.line
		}
		if got, err := rewrite(c.line); got != want || err != nil {
			t.Errorf("%q became %q, %v; want %q", c.line, got, err, want)
		}
	}
}

func TestBadLinesNameTheirFault(t *testing.T) {
	for line, want := range map[string]string{
		"position":                  `expected "startpos"`,
		"position fen":              `expected "startpos"`,
		"position 8/8/8/8 w - -":    `expected "startpos"`,
		"position startpos e2e4":    `"moves" must follow`,
		"go depth deep":             "depth needs a number",
		"setoption Hash 16":         `expected "name"`,
		"option name X type gadget": "no known type",
		"option name X type combo":  "no choices",
	} {
		if _, err := rewrite(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", line, err, want)
		}
	}
}

func TestTextNeverStartsALineOfItsOwn(t *testing.T) {
	got := string(AppendInfo(nil, engine.Info{Text: "one\nbestmove a2a3\rquit"}))
	if want := "info string one\ninfo string bestmove a2a3 quit\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLineReaderRefusesOnlyTheLongLine(t *testing.T) {
	longest := strings.Repeat("x", MaxLine)
	reader := NewLineReader(strings.NewReader("a\r\n" + longest + "\n" + longest + longest + "\nlast"))
	var got []int
	for {
		line, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if got = append(got, len(line)); errors.Is(err, ErrLineTooLong) {
			got[len(got)-1] = -1
		}
	}
	if diff := cmp.Diff([]int{1, MaxLine, -1, 4}, got); diff != "" {
		t.Error(diff)
	}
}

// FuzzLines holds that no input panics or smuggles in a second line, and that what Quorum
// writes it can read again.
func FuzzLines(f *testing.F) {
	for _, c := range rewrites {
		f.Add(c.line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		written, err := rewrite(line)
		if err != nil {
			return
		}
		word, _ := Cut(line)
		for part := range strings.Lines(written) {
			if !strings.HasPrefix(part, word) || strings.Contains(part, "\r") || word != "info" && part != written {
				t.Fatalf("%q became %q", line, written)
			}
		}
		if _, err := rewrite(written); err != nil {
			t.Fatalf("%q became %q, which cannot be read: %v", line, written, err)
		}
	})
}
