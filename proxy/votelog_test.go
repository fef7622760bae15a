package proxy

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/tool/votes"
	"github.com/quorum/quorum/plugins/engine"
)

var gameID = regexp.MustCompile(`"game_id":"[a-z2-7]{12}"`)

func TestEachGameHasItsOwnName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "votes.jsonl")
	move := func(commands string) step { return step{send: commands + ";go depth 9", until: "bestmove"} }
	first, second := move("position startpos"), move("position startpos moves a2a3 a7a6")
	perform(t, map[string]scene{"played": {
		top: "log = '" + path + "'", cast: []role{plays("e2e4", 0)},
		steps: []step{ready, first, second, second, move("ucinewgame"), first, second},
	}})
	log, err := os.ReadFile(path)
	ids := gameID.FindAllString(string(log), -1)
	if err != nil || len(ids) != 6 || !slices.Equal(slices.Compact(slices.Clone(ids)), []string{ids[0], ids[3], ids[4]}) {
		t.Errorf("got %q, %v; want games of three votes, one and two", ids, err)
	}
}

func TestVoteLog(t *testing.T) {
	dir := t.TempDir()
	cast := []role{
		does(act{info: "depth 7 score cp 31 wdl 90 900 10 pv e7e5 g1f3", move: "e7e5"}),
		does(act{info: "depth 9 score mate -4 pv c7c5", after: never, deaf: never}).with("weight = 0.5"),
		does(act{move: "e2e4"}),
	}
	cast[0].acts = append(cast[0].acts, answers("g1f3", "cp 20"), answers("b8c6", "cp -25"), answers("b8c6", "mate 3"))
	cast[1].acts = append(cast[1].acts, answers("f2f4", "cp 40"), answers("b8c6", "cp -10"), answers("b8c6", "cp 5"))
	cast[1].acts[0].deaf = ms
	steps := []step{
		ready,
		{send: "position startpos moves e2e4;go movetime 100", until: "bestmove e7e5"},
		{wait: time.Second},
		{send: "setoption name Policy value cross;position startpos moves e2e4 e7e5;go movetime 100", until: "bestmove g1f3"},
	}
	perform(t, map[string]scene{
		"written": {top: "seed = 7\nlog = '" + filepath.Join(dir, "votes.jsonl") + "'", cast: cast, steps: steps},
		"a log that cannot be written costs no move": {
			top: "log = '" + filepath.Join(dir, "missing", "votes.jsonl") + "'", cast: cast,
			steps: []step{ready, {send: steps[1].send, wait: 200 * ms, shows: "bestmove e7e5.*cannot write the vote log|cannot write the vote log.*bestmove e7e5"}},
		},
	})

	got, err := os.ReadFile(filepath.Join(dir, "votes.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	want, err := os.ReadFile("../internal/votelog/testdata/v2.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), gameID.ReplaceAllString(string(got), `"game_id":"3kzq7wbm2xfa"`)); diff != "" {
		t.Error(diff)
	}
}

func TestAReplayRepeatsTheModelAndChance(t *testing.T) {
	for policy, cast := range map[string][]role{
		practical: trapper("cp 30"),
		sparring:  {{acts: []act{answers("e2e4", "cp 30")}, after: map[engine.Move]act{"a2a3": answers("e7e5", "cp 0")}}, maia(expects("e2e4 50", "a2a3 50"), nil)},
	} {
		path := filepath.Join(t.TempDir(), "votes.jsonl")
		top := policy + "log = '" + path + "'\n"
		steps := append([]step{ready}, slices.Repeat([]step{{send: "go nodes 1000", until: "bestmove"}}, 20)...)
		perform(t, map[string]scene{"logged": {top: top, cast: cast, steps: steps}})

		cfg, err := config.Parse([]byte(policy+"engine = [{name = 'a', command = 'x'}, {name = 'b', command = 'x', role = 'human'}]"), "")
		var out strings.Builder
		if err == nil {
			err = votes.Job{Logs: []string{path}, Replay: &cfg, JSON: true, Stdout: &out, Stderr: &out}.Run(t.Context())
		}
		if got := out.String(); err != nil || !regexp.MustCompile(`(?s)"overruled": [1-9].*"changed": 0,\s+"settled": 0,\s+"incomplete": 0`).MatchString(got) {
			t.Errorf("%s: %v in %s", policy, err, got)
		}
	}
}
