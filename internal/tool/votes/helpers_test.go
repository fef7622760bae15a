package votes

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quorum/quorum/config"
)

const (
	releasedLog = "../../votelog/testdata/v1.jsonl"
	// vetoLog holds votes of Stockfish, Ethereal and the native engine, as sf, eth and lmr.
	vetoLog = "testdata/veto.jsonl"

	startFEN   = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
	middleFEN  = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 16"
	endgameFEN = "6k1/5ppp/8/8/8/8/3PP3/R3K3 w - - 0 9"
)

// line returns a log's line. An empty FEN stands for a variant.
func line(fen, move, reason string, ballots ...string) string {
	position := fmt.Sprintf(`"fen":%q`, fen)
	if fen == "" {
		position = `"position":{"moves":["P@e4"]},"ply":1,"last":"P@e4"`
	}
	return fmt.Sprintf(`{"version":1,"search":"move",%s,"move":%q,"policy":"majority","master":"a","reason":%q,"ballots":[%s]}`+"\n",
		position, move, reason, strings.Join(ballots, ","))
}

// final returns a member's answer, with any more keys.
func final(member, move string, cp int, more ...string) string {
	return ballot(member, "final", move, cp, more...)
}

func ballot(member, state, move string, cp int, more ...string) string {
	name, _ := json.Marshal(member)
	keys := fmt.Sprintf(`"member":%s,"state":%q,"weight":1,"move":%q,"cp":%d,"depth":8,"time_ms":20`, name, state, move, cp)
	return "{" + strings.Join(append([]string{keys}, more...), ",") + "}"
}

func absent(member, fault string) string {
	return fmt.Sprintf(`{"member":%q,"state":"abstained","weight":1,"time_ms":0,"fault":%q}`, member, fault)
}

func save(tb testing.TB, dir, name, text string) string {
	tb.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

func contents(tb testing.TB, path string) string {
	tb.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

// committee is a config. Each member is a name, perhaps followed by more lines.
type committee struct {
	top, script string
	members     []string
}

func (c committee) load(tb testing.TB) *config.Config {
	tb.Helper()
	dir, text := tb.TempDir(), c.top+"\n"
	if c.script != "" {
		save(tb, dir, "mine.star", c.script)
		text = "policy = 'script'\n[script]\nfile = 'mine.star'\n"
	}
	if c.members == nil {
		c.members = []string{"a", "b", "c"}
	}
	for _, member := range c.members {
		name, more, _ := strings.Cut(member, "\n")
		text += fmt.Sprintf("[[engine]]\nname = %q\ncommand = 'unused'\n%s\n", name, more)
	}
	cfg, err := config.Load(save(tb, dir, "other.toml", text))
	if err != nil {
		tb.Fatal(err)
	}
	return &cfg
}

// outcome is what a job printed, and its error.
type outcome struct {
	stdout, stderr, err string
}

// run does a job, on a log in standard input unless it names its own.
func run(t *testing.T, job Job, log string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	if job.Stdin, job.Stdout, job.Stderr = strings.NewReader(log), &stdout, &stderr; job.Logs == nil {
		job.Logs = []string{standardInput}
	}
	var o outcome
	if err := job.Run(t.Context()); err != nil {
		o.err = err.Error()
	}
	o.stdout, o.stderr = stdout.String(), stderr.String()
	return o
}

// printed is the whole of the JSON.
type printed struct {
	document
	Changed []change `json:"changed"`
}

func (o outcome) json(t *testing.T) (p printed) {
	t.Helper()
	if err := json.Unmarshal([]byte(o.stdout), &p); err != nil {
		t.Fatalf("%v, after %s", err, cmp.Or(o.err, o.stdout))
	}
	return p
}

// says reports whether text holds part, and is empty if that is.
func says(text, part string) bool {
	return strings.Contains(text, part) && (text == "") == (part == "")
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from\n%s", part, text)
		}
	}
}
