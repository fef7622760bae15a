package config_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/quorum/quorum"
	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/voters"
)

const fixture = "testdata/every-key.toml"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEveryKey(t *testing.T) {
	home := must(os.UserHomeDir())
	want := config.Config{
		Path: fixture, Policy: voters.Weighted, Master: "Réti 1.0", Parallel: 2, Strict: true, Rules: config.Unchecked,
		Log: must(filepath.Abs("testdata/logs/votes.jsonl")),
		Engines: []config.Engine{{
			Name: "stockfish", Command: "stockfish", Args: []string{"--flag", "two words"}, Dir: filepath.Join(home, "my engines"),
			Env: []string{"LANG=C", "OMP_NUM_THREADS=1"}, Weight: 2.5, Time: 0.5,
			Options: []config.Option{{Name: "Threads", Value: "2"}, {Name: "Hash", Value: "256"}, {Name: "Use NNUE", Value: "false"}, {Name: "SyzygyPath", Value: `C:\Échecs\my tb`}},
		}, {
			Name: "Réti 1.0", Plugin: "plugins/reti", SHA256: "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
			Env: []string{"A=b=c"}, Weight: 1, Time: 1,
			Options: []config.Option{{Name: "Hash", Value: "16"}, {Name: "Threads", Value: "1"}, {Name: "CPuct", Value: "1.75"}, {Name: "WeightsFile", Value: home + "/net.pb"}},
		}, {
			Name: "lmr", Plugin: config.BuiltinPlugin, Weight: 1, Time: 1,
			Limit:   config.Limit{Depth: new(12), Nodes: new(int64(200_000)), MoveTime: new(100 * time.Millisecond)},
			Options: []config.Option{{Name: "LMRMinMove", Value: "4"}, {Name: "Clear Hash", Value: ""}},
		}},
	}
	if diff := cmp.Diff(want, must(config.Load(fixture))); diff != "" {
		t.Error(diff)
	}
}

func TestPhasesScalesAndSettings(t *testing.T) {
	cfg := must(config.Load("testdata/reasoning.toml"))
	if !cfg.TrustMates || cfg.Settings[voters.Veto]["margin"] != 50 || cfg.Engines[0].Scale != (voters.Scale{Lead: 120, Offset: -8}) {
		t.Errorf("got %+v", cfg)
	}
	late := config.Phase{FromMove: 40, Policy: voters.Cross, Master: "b"}
	ending := config.Phase{MaxPieces: 10, Members: []string{"a"}}
	both := config.Phase{MaxPieces: 5, FromMove: 100, Policy: voters.Master}
	for _, c := range []struct {
		pieces, move int
		want         config.Phase
	}{{32, 39, config.Phase{}}, {11, 40, late}, {10, 1, ending}, {10, 100, ending}, {5, 99, ending}, {5, 100, both}} {
		if diff := cmp.Diff(c.want, cfg.PhaseAt(c.pieces, c.move)); diff != "" {
			t.Errorf("%d pieces at move %d: %s", c.pieces, c.move, diff)
		}
	}
}

func TestTablesStandbyAndUnlistedOptions(t *testing.T) {
	const path = "testdata/standby.toml"
	want := config.Config{
		Path: path, Policy: voters.Majority, Master: "lmr", Threads: 4, Rules: config.Chess,
		Syzygy: []string{must(filepath.Abs("testdata/tables")), filepath.Join(must(os.UserHomeDir()), "more tables")},
		Engines: []config.Engine{{
			Name: "lc0", Command: "lc0", Weight: 1, Time: 1, Standby: true,
			Options:         []config.Option{{Name: "Threads", Value: "2"}, {Name: "Backend", Value: "blas"}},
			UnlistedOptions: []config.Option{{Name: "MinimumKLDGainPerNode", Value: "0.00005"}, {Name: "KLDGainAverageInterval", Value: "200"}},
		}, {
			Name: "lmr", Plugin: config.BuiltinPlugin, Weight: 1, Time: 1, Isolated: true,
		}, {
			Name: "stockfish", Command: "stockfish", Weight: 1, Time: 1,
			Options: []config.Option{{Name: "Hash", Value: "64"}}, UnlistedOptions: []config.Option{{Name: "Secret", Value: "true"}},
		}},
		Phases: []config.Phase{{FromMove: 60, Master: "lc0", Members: []string{"lc0", "stockfish"}}},
	}
	if diff := cmp.Diff(want, must(config.Load(path))); diff != "" {
		t.Error(diff)
	}
}

func TestSpellingsOfSyzygy(t *testing.T) {
	a, b := must(filepath.Abs("etc/a")), must(filepath.Abs("b"))
	for value, want := range map[string][]string{
		`"a"`:           {a},
		`["a", "../b"]`: {a, b},
		`"a` + string(filepath.ListSeparator) + ` ../b"`: {a, b},
	} {
		if got := must(config.Parse([]byte("syzygy = "+value+member), "etc/my.toml")).Syzygy; !slices.Equal(got, want) {
			t.Errorf("syzygy = %s: got %q, want %q", value, got, want)
		}
	}
}

func TestDefaultConfig(t *testing.T) {
	cfg := must(config.Parse(quorum.DefaultConfig(), ""))
	if len(cfg.Engines) < 2 || cfg.Policy != voters.Deepest {
		t.Fatalf("got %+v, want a committee under the native members' policy", cfg)
	}
	for _, member := range cfg.Engines {
		if member.Plugin != config.BuiltinPlugin || member.Isolated {
			t.Errorf("%+v is not a thread of the native search", member)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := string(must(os.ReadFile(fixture)))
	encode := func(e encoding.Encoding) string { return must(e.NewEncoder().String(clean)) }
	for name, text := range map[string]string{
		"BOM":          encode(unicode.UTF8BOM),
		"UTF-16LE":     encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE":     encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"Windows-1252": encode(charmap.Windows1252),
		"CRLF":         strings.ReplaceAll(clean, "\n", "\r\n"),
		"backslashes":  strings.ReplaceAll(clean, `"logs/votes.jsonl"`, `'logs\votes.jsonl'`),
		"capitals": strings.NewReplacer("policy", "Policy", "weighted", "Weighted", "[engine", "[Engine", "options", "OPTIONS",
			`master = "Réti`, `master = "RÉTI`).Replace(strings.ReplaceAll(clean, `plugin = "lmr"`, `Plugin = "LMR"`)),
	} {
		got, err := config.Parse([]byte(text), fixture)
		if diff := cmp.Diff(must(config.Load(fixture)), got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestInlineMembersKeepTheirOwnOptions(t *testing.T) {
	cfg := must(config.Parse([]byte(`engine = [
		{ command = 'bin\a.exe', options = { Z = 1, A = 2 } },
		{ command = "b", options.A = 3, options.Z = 4 },
	]`), ""))
	got := [][]config.Option{cfg.Engines[0].Options, cfg.Engines[1].Options}
	if diff := cmp.Diff([][]config.Option{{{Name: "Z", Value: "1"}, {Name: "A", Value: "2"}}, {{Name: "A", Value: "3"}, {Name: "Z", Value: "4"}}}, got); diff != "" || cfg.Master != "a" {
		t.Errorf("master %q\n%s", cfg.Master, diff)
	}
}

const member = "\n[[engine]]\ncommand = 'sf'\n"

var mistakes = []struct{ text, want string }{
	{"", "engine: the committee has no members"},
	{"[engine]\ncommand = 'sf'", "in double brackets"},
	{"engine = ['sf']", "in double brackets"},
	{"[[engines]]\ncommand = 'sf'", `engines: unknown key: did you mean "engine"?`},
	{"policy = 'majorty'" + member, `policy: "majorty" is unknown: did you mean "majority"?`},
	{"policy = 'anarchy'" + member, "choose from majority, master, weighted"},
	{"policy = majority" + member, "text goes in quotes"},
	{"policy =\u00a0'master'" + member, "no-break space"},
	{"```toml" + member, "Markdown"},
	{"policy = “master”" + member, "straight quotes"},
	{"policy = 'master'\nPolicy = 'majority'" + member, `policy: given twice, also as "Policy"`},
	{"master = 'sg'" + member, `master: "sg" is unknown: did you mean "sf"?`},
	{"parallel = -1" + member, "parallel: must be a whole number from 0 to 64, not -1"},
	{"strict = 'yes'" + member, `strict: must be true or false, not the text "yes"`},
	{"rules = 'shogi'" + member, "choose from chess, unchecked"},
	{"log = ''" + member, "log: is empty"},
	{"command = 'sf'", "command: this key belongs to a member"},
	{member + "policy = 'master'", "engine 1: policy: this key belongs to the committee"},
	{member + "name = 'a'\nwieght = 2" + member, `engine 1 ("a"): wieght: unknown key: did you mean "weight"?`},
	{member + "weight = nan", "weight: must be a number from 0.000001 to 1000000, not NaN"},
	{member + "weight = 0", "weight: must be a number"},
	{member + "weight = '2'" + member, `engine 1: weight: must be a number`},
	{member + "scale = 0", "scale: must be a number from 1 to 100000, not 0"},
	{"policy = 'script'" + member, `policy: "script" needs a file: add the lines [script] and file =`},
	{member + "[[phase]]\nfrom_move = 9\npolicy = 'script'", `phase 1: policy: "script" needs a file`},
	{"script = 'mine.star'" + member, `script: must be a table such as { file = "mine.star" }`},
	{"[script]" + member, "script.file: is missing"},
	{"[script]\nflie = 'mine.star'" + member, `script.flie: unknown key: did you mean "file"?`},
	{"[script]\nfile = 'mine.star'\npolicy = 'script'" + member, "put it above the [script] line"},
	{"veto = 80" + member, "veto: must be a table such as { margin = 80 }"},
	{"[veto]\nmargin = -1" + member, "veto.margin: must be a number from 0 to 10000"},
	{"[veto]\nmargn = 1" + member, `veto.margn: unknown key: did you mean "margin"?`},
	{"[veto]\nmaster = 'sf'" + member, "put it above the [veto] line"},
	{member + "[phase]\nmax_pieces = 5", "start each phase with the line [[phase]]"},
	{member + "[[phase]]\npolicy = 'cross'", "phase 1: max_pieces: is missing"},
	{member + "[[phase]]\nmax_pieces = 33", "phase 1: max_pieces: must be a whole number from 2 to 32"},
	{member + "[[phase]]\nfrom_move = 9\nmembers = []", "members: is empty"},
	{member + "[[phase]]\nfrom_move = 9\nmembers = ['sg']", `members: "sg" is unknown: did you mean "sf"?`},
	{member + "[[phase]]\nfrom_move = 9\nparallel = 1", "parallel: this key cannot change with the phase"},
	{member + member + "name = 'b'\n[[phase]]\nfrom_move = 9\nmembers = ['b']\nmaster = 'sf'", "is not among the phase's members"},
	{"rules = 'unchecked'" + member + "[[phase]]\nfrom_move = 9", "cannot count pieces or moves"},
	{member + "time = 50", "time: must be a number from 0.001 to 1, not 50"},
	{member + "limit = 5", "limit: must be a table"},
	{member + "limit = { nodes = -1 }", "limit.nodes: must be a whole number"},
	{member + "limit = { depth = 2.5 }", "limit.depth: must be a whole number"},
	{member + "limit = { movetime = 0 }", "limit.movetime: must be a whole number"},
	{member + "limit = { node = 1 }", `limit.node: unknown key: did you mean "nodes"?`},
	{member + "args = '--uci'", "args: must be a list"},
	{member + "args = [1]", "args: each item must be text"},
	{member + "env = ['A']", "KEY=value"},
	{member + "env = { 'A=B' = 1 }", "name of an environment variable"},
	{member + "options = 3", "options: must be a table"},
	{member + "options = { Hash = [1] }", "options.Hash: must be text, a number, true or false, not a list"},
	{member + "options = { a.b = 1 }", "a name that holds a dot goes in quotes"},
	{member + "options = { Hash = 1, hash = 2 }", "options.hash: given twice"},
	{member + `options = { Book = "x\nquit" }`, "options.Book: \"x\\nquit\" holds a line break"},
	{member + `options = { "x\nquit" = 1 }`, "cannot be the name of an option"},
	{member + "[engine.options]\nSkill Level = 1", "quote a key that holds spaces"},
	{member + `dir = "C:\temp\new"`, "in single quotes"},
	{member + `dir = "C:\Users\me"`, "in single quotes"},
	{member + "plugin = 'lmr'", "not both"},
	{member + "sha256 = 'ab'", "only a plugin"},
	{member + "name = 'SF'" + member, `engine 2: name: "sf" is already the name of engine 1`},
	{member + "name = 'fairy-max'", `UCI keyword "max"`},
	{member + "name = 'a value b'", `UCI keyword "value"`},
	{member + "name = 'a  b'", "may hold only letters"},
	{member + "name = 'Config'", "reserved"},
	{member + "name = '" + strings.Repeat("x", 65) + "'", "limit of 64 characters"},
	{"[[engine]]\nname = 'a'", "command: is missing"},
	{"[[engine]]\nplugin = 'p'\nsha256 = 'ab'", "64 hexadecimal digits"},
	{"[[engine]]\nplugin = 'lmr'\nargs = ['x']", "takes no arguments"},
	{"threads = 0" + member, "threads: must be a whole number from 1 to 4096"},
	{member + "Threads = 2", "as in options = { Threads = 2 }"},
	{"syzygy = ''" + member, "syzygy: is empty"},
	{"syzygy = []" + member, "syzygy: is empty"},
	{"syzygy = true" + member, "or one folder in quotes, not true"},
	{"analysis_file = 'my.tree'\nrules = 'unchecked'" + member, "cannot look positions up"},
	{"syzygy = 'tb'\nrules = 'unchecked'" + member, "cannot look positions up"},
	{member + "syzygy = 'tb'", "syzygy: this key belongs to the committee"},
	{member + "standby = true", "every member is on standby"},
	{"master = 'b'" + member + member + "name = 'b'\nstandby = true", `master: "b" is on standby`},
	{member + member + "name = 'b'\nstandby = true\n[[phase]]\nfrom_move = 9\nmaster = 'b'", "list it in the phase's members"},
	{member + "isolated = 1", "isolated: must be true or false"},
	{member + "options = { Hash = 1 }\nunlisted_options = { hash = 2 }", `"hash" is also under options`},
	{member + `unlisted_options = { Book = "x\nquit" }`, "holds a line break"},
	{"[[engine]]\nplugin = 'lmr'\nunlisted_options = { A = 1 }", "only a command can have them"},
	{strings.Repeat(member, 65), "65 members are more than the limit of 64"},
}

func TestMistakesAreNamed(t *testing.T) {
	for _, test := range mistakes {
		_, err := config.Parse([]byte(test.text), "my.toml")
		if err == nil || !strings.HasPrefix(err.Error(), "my.toml: ") || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q:\n got %v\nwant %s", test.text, err, test.want)
		}
	}
}

func TestLimitsOfSize(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("#\n", 1<<20):        "limit of 1 MB",
		"a=" + strings.Repeat("{a=", 3_000): "limit of 8",
		strings.Repeat("a.", 3_000) + "a=1": "limit of 8",
	} {
		_, err := config.Parse([]byte(text), "")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q...: got %.200v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(must(os.ReadFile(fixture)))
	for _, test := range mistakes {
		f.Add([]byte(test.text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		cfg, err := config.Parse(data, "fuzz.toml")
		if err != nil {
			if strings.ContainsAny(err.Error(), "\r\n") {
				t.Fatalf("%q does not fit one info string", err)
			}
			return
		}
		if !slices.ContainsFunc(cfg.Engines, func(e config.Engine) bool { return e.Name == cfg.Master && !e.Standby }) {
			t.Fatalf("the master %q is not a voter", cfg.Master)
		}
		for _, e := range cfg.Engines {
			sent := e.Name + e.Command + e.Plugin + strings.Join(e.Args, "")
			for _, option := range slices.Concat(e.Options, e.UnlistedOptions) {
				sent += option.Name + option.Value
			}
			if strings.ContainsAny(sent, "\r\n\x00") || !(e.Weight > 0 && e.Time > 0 && e.Time <= 1) {
				t.Fatalf("accepted %+v", e)
			}
		}
	})
}

func TestAHumanMemberIsNoEngine(t *testing.T) {
	cfg := must(config.Load("testdata/roles.toml"))
	if len(cfg.Engines) != 1 || cfg.Master != "stockfish" || cfg.Human.Name != "maia" || cfg.Human.Options[0].Name != "WeightsFile" || *cfg.Seed != 0 {
		t.Errorf("got %+v", cfg)
	}
	const fish, maia = "\n[[engine]]\ncommand = 'fish'\n", "\n[[engine]]\ncommand = 'maia'\nrole = 'human'\n"
	for text, want := range map[string]string{
		maia:                                  "none would play",
		fish + maia + maia + "name = 'other'": "has only one",
		fish + maia + "weight = 2":            "weight: means nothing for a human member",
		fish + "role = 'humna'":               `did you mean "human"`,
		"master = 'maia'" + fish + maia:       "never votes",
		"policy = 'sparring'" + fish:          `add an [[engine]] with role = "human"`,
		"rules = 'unchecked'" + fish + maia:   "needs the rules of chess",
		"seed = 1.5" + fish:                   "must be a whole number",
	} {
		if _, err := config.Parse([]byte(text), "my.toml"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}
