package proxy

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

// set is a step that sets an option.
func set(option string, shows string, heard heard) step {
	return step{send: "setoption name " + option + ";isready", until: "readyok", shows: shows, heard: heard}
}

func TestOptions(t *testing.T) {
	usual := []string{
		"Threads type spin default 1 min 1 max 4", "Hash type spin default 16 min 2 max 999",
		"Skill type spin default 20 min 0 max 20", "Clear Hash type button",
	}
	member := func(config string, options ...string) role { return plays("e2e4", 0).with(config, options...) }
	other := filepath.Join(t.TempDir(), "other.toml")
	if err := os.WriteFile(other, []byte("[[engine]]\nname = 'b'\ncommand = 'x'"), 0o600); err != nil {
		t.Fatal(err)
	}

	perform(t, map[string]scene{
		"totals are shared among those that do not fix their own": {
			cast: []role{member("", usual...), member("", usual...), member("options = {Threads = 2}", usual...), member("")},
			steps: []step{
				{send: "uci;isready", until: "readyok", shows: "name Threads type spin default 4 .*name Hash type spin default 48 "},
				set("Hash value 48", "^readyok$", heard{"a": ""}),
				set("threads value 7", `Threads: 7 in total \(a 3, b 2, c 2\)`, heard{"a": "Threads=3", "b": "Threads=2", "c": "", "d": ""}),
				set("Threads value 1", `Threads: 4 in total \(a 1, b 1, c 2\)`, heard{"a": "Threads=1"}),
				set("Threads value 99", `Threads: 10 in total`, heard{"a": "Threads=4"}),
				set("Hash value 1", `Hash: 6 in total`, heard{"c": "Hash=2"}),
				set("Hash value 48", `Hash: 48 in total`, heard{"c": "Hash=16"}),
			},
		},
		"a GUI that sends defaults back does not undo the file": {
			cast: []role{member("options = {skill = 5}", usual...)},
			steps: []step{
				{send: "uci;isready", until: "readyok", shows: "name a.Skill type spin default 20 ", heard: heard{"a": "uci;Skill=5;ucinewgame"}},
				set("a.Skill value 20", "a.Skill stays 5", heard{"a": ""}),
				set("A.skill value 7", "a.Skill is now 7, which overrides 5", heard{"a": "Skill=7"}),
				set("a.Skill value 7", "^readyok$", heard{"a": ""}),
				set("a.Skill value 20", "stays 5", heard{"a": "Skill=5"}),
				set("a.Clear Hash", "", heard{"a": "Clear Hash="}),
				set("Clear Hash", "", heard{"a": "Clear Hash="}),
			},
		},
		"mistakes are named, and members are sent only what they declare": {
			cast: []role{member("options = {Skil = 5, Hash = 5000, Threads = 'many'}", usual...)},
			steps: []step{
				{send: "uci;isready", until: "readyok", shows: `a has no option "Skil"; did you mean "Skill".*a gets 999 instead.*a keeps its own value`, heard: heard{"a": "uci;Hash=999;ucinewgame"}},
				set("a.Skill value 21", "from 0 to 20", heard{"a": ""}),
				set("a.Hsah value 1", `did you mean "Hash"`, heard{"a": ""}),
				set("Polcy value master", `did you mean "Policy"`, heard{"a": ""}),
				set("SyzygyPath value /tb", "^info string no Syzygy tables: .*/tb.*\nreadyok$", heard{"a": ""}),
			},
		},
		"paths arrive unchanged": {
			cast: []role{member("", "SyzygyPath type string default <empty>")},
			steps: []step{
				ready,
				set("SyzygyPath value <empty>", "^readyok$", heard{"a": ""}),
				set(`SyzygyPath value C:\Échecs\my  tb`, "", heard{"a": `SyzygyPath=C:\\Échecs\\my  tb`}),
				set("SyzygyPath", "^readyok$", heard{"a": "SyzygyPath="}),
			},
		},
		"a relative folder is found from where the GUI started us": {
			cast:  []role{member("", "SyzygyPath type string default <empty>")},
			steps: []step{ready, set("SyzygyPath value internal", "", heard{"a": `SyzygyPath=.+proxy.internal`})},
		},
		"automatic threads are no share of the total": {
			cast: []role{member("", usual...), member("options = {Threads = 0}", "Threads type spin default 0 min 0 max 128")},
			steps: []step{
				{send: "uci;isready", until: "readyok", shows: "name Threads type spin default 2 "},
				set("Threads value 4", `Threads: 3 in total \(a 3, b automatic\)`, heard{"a": "Threads=3", "b": ""}),
			},
		},
		"the file's threads are the default, which a GUI overrides": {
			top: "threads = 3", cast: []role{member("", usual...), member("standby = true", usual...)},
			steps: []step{
				{send: "uci;isready", until: "readyok", shows: "name Threads type spin default 3 ", heard: heard{"a": "uci;Threads=3;ucinewgame", "b": "uci;ucinewgame"}},
				set("Threads value 1", `Threads: 1 in total \(a 1\)`, heard{"a": "Threads=1", "b": ""}),
			},
		},
		"a slow member's options are accepted, and set when it is up": {
			cast: []role{{options: usual, starting: 9 * time.Second, acts: member("").acts}, member("")},
			steps: []step{
				{send: "uci", until: "uciok", at: introductionPatience, hides: "a.Skill"},
				{send: "setoption name Skill value 3;setoption name a.Hash value 7", wait: time.Minute, heard: heard{"a": "Skill=3;Hash=7;ucinewgame"}},
				{send: "uci", until: "uciok", shows: "a.Skill"},
			},
		},
		"a strict committee fails on an option that a member cannot take": {
			top: "strict = true", cast: []role{member("options = {Skill = 'sometimes'}", usual...)},
			steps: []step{{send: "isready;go depth 1", wait: time.Second, shows: `strict: a .*not "sometimes"`, hides: "bestmove"}},
			fails: ErrMemberFailed,
		},
		"a strict committee fails at the GUI's option that a member cannot take": {
			top: "strict = true", cast: []role{member("", usual...), member("", "Skill type spin default 9 min 0 max 9")},
			steps: []step{
				ready,
				set("Skill value 99", "from 0 to", heard{"a": "", "b": ""}),
				{send: "setoption name Skill value 15", wait: time.Second, shows: `strict: b .*from 0 to 9, not "15"`},
			},
			fails: ErrMemberFailed,
		},
		"books are off unless set, and names are safe for clients": {
			cast: []role{member("", "OwnBook type check default true", "Use max nodes type spin default 1 min 0 max 9")},
			steps: []step{
				{send: "uci;isready", until: "readyok", shows: "a.OwnBook type check default false.*a.Use Max nodes type", heard: heard{"a": "uci;OwnBook=false;ucinewgame"}},
				set("a.OwnBook value true", "", heard{"a": "OwnBook=true"}),
				set("a.Use Max nodes value 2", "", heard{"a": "Use max nodes=2"}),
			},
		},
		"another config file takes over without a restart": {
			cast: []role{member(""), plays("d2d4", 0).with("", usual...)},
			steps: []step{
				ready,
				set("b.Skill value 3", "", heard{"b": "Skill=3"}),
				set("Config File value "+other+"x", "the committee stays as it was", heard{"b": ""}),
				set("Config File value "+other, "other.toml", heard{"b": "uci;Skill=3;ucinewgame"}),
				{send: "go depth 9", until: "bestmove d2d4", heard: heard{"a": ""}},
				set("Config File value <empty>", "built-in", heard{"a": "uci;ucinewgame"}),
			},
		},
	})
}
