package config_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/voters"
)

// roundTrip says how a config differs from what is read back from its text.
func roundTrip(cfg config.Config, path string, comments config.Comments) string {
	text, err := config.Marshal(cfg, path, comments)
	if err != nil {
		return err.Error()
	}
	cfg.Path = path
	return cmp.Diff(cfg, must(config.Parse(text, path)), cmpopts.EquateEmpty())
}

// A field that is added to a config fails this test until a fixture uses it and Marshal writes it.
func TestMarshalCoversEveryField(t *testing.T) {
	used := map[string]bool{}
	for _, path := range must(filepath.Glob("testdata/*.toml")) {
		cfg := must(config.Load(path))
		if diff := roundTrip(cfg, path, config.Comments{}); diff != "" {
			t.Errorf("%s: %s", path, diff)
		}
		markUsed(used, "Config", reflect.ValueOf(cfg), reflect.ValueOf(must(config.Parse([]byte(member), ""))))
	}
	for _, field := range slices.Sorted(maps.Keys(used)) {
		if !used[field] && field != "Config.Engines.Role" { // Only Config.Human has one.
			t.Errorf("no fixture gives %s more than its default, so Marshal could drop it unseen", field)
		}
	}
	if !used["Config.Engines.Limit.Nodes"] || !used["Config.Phases.Members"] {
		t.Errorf("the walk misses fields: %v", used)
	}
}

// markUsed notes for each field under a value whether it has ever differed from the default.
func markUsed(used map[string]bool, name string, value, fallback reflect.Value) {
	switch {
	case value.Kind() == reflect.Struct:
		for i := range value.NumField() {
			markUsed(used, name+"."+value.Type().Field(i).Name, value.Field(i), fallback.Field(i))
		}
	case value.Kind() == reflect.Slice && value.Type().Elem().Kind() == reflect.Struct:
		item := reflect.Zero(value.Type().Elem())
		if fallback.Len() > 0 {
			item = fallback.Index(0)
		}
		markUsed(used, name, item, item)
		for i := range value.Len() {
			markUsed(used, name, value.Index(i), item)
		}
	default:
		used[name] = used[name] || !reflect.DeepEqual(value.Interface(), fallback.Interface())
	}
}

func TestMarshalRoundTrips(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		cfg := drawConfig(t, root)
		anyText := rapid.OneOf(rapid.String(), rapid.Just("a\nstrict = true\r\xff\n[[engine]]"))
		comments := config.Comments{
			Head: anyText.Draw(t, "head"), Foot: anyText.Draw(t, "foot"),
			Keys:    map[string]string{"name": anyText.Draw(t, "remark")},
			Members: map[string]string{cfg.Master: anyText.Draw(t, "member")},
		}
		path := filepath.Join(root, rapid.SampledFrom([]string{".", "a", "a/b"}).Draw(t, "folder"), "new.toml")
		if diff := roundTrip(cfg, path, comments); diff != "" {
			t.Fatal(diff)
		}
	})
}

// awkward is text that a writer could spoil: quotes, backslashes, and what looks like another type.
var awkward = rapid.OneOf(
	rapid.StringMatching(`[a-zé日 "'\\#=.\[\]{}]{0,8}`),
	rapid.SampledFrom([]string{"7", "007", "-0", "+1", "1.50", "1e3", "true", "True", "t", "99999999999999999999", "<empty>"}),
)

func maybe[T any](t *rapid.T, values *rapid.Generator[T]) (value T) {
	if rapid.Bool().Draw(t, "given") {
		value = values.Draw(t, "value")
	}
	return value
}

func drawConfig(t *rapid.T, root string) config.Config {
	paths := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "~", " é x"}), 0, 3), func(parts []string) string {
		return filepath.Join(root, filepath.Join(parts...))
	})
	policies := rapid.SampledFrom(voters.Names())
	cfg := config.Config{
		Path: filepath.Join(root, "old.toml"), Policy: policies.Draw(t, "policy"), Rules: config.Unchecked,
		Parallel: rapid.IntRange(0, 64).Draw(t, "parallel"), Strict: maybe(t, rapid.Bool()), TrustMates: maybe(t, rapid.Bool()),
		Log: maybe(t, paths), Threads: maybe(t, rapid.IntRange(1, 4096)),
	}
	if rapid.Bool().Draw(t, "settings") {
		cfg.Settings = map[voters.Name]voters.Settings{voters.Veto: {"margin": rapid.Float64Range(0, 1000).Draw(t, "margin")}}
	}
	for i := range rapid.IntRange(1, 4).Draw(t, "members") {
		cfg.Engines = append(cfg.Engines, drawEngine(t, fmt.Sprint("Réti 1.", i), paths))
	}
	master := &cfg.Engines[rapid.IntRange(0, len(cfg.Engines)-1).Draw(t, "master")]
	master.Standby, cfg.Master = false, master.Name
	if rapid.Bool().Draw(t, "chess") {
		cfg.Rules, cfg.Syzygy = config.Chess, rapid.SliceOfN(paths, 0, 3).Draw(t, "syzygy")
		cfg.AnalysisFile = maybe(t, paths)
		for range rapid.IntRange(0, 2).Draw(t, "phases") {
			cfg.Phases = append(cfg.Phases, config.Phase{
				MaxPieces: maybe(t, rapid.IntRange(2, 32)), FromMove: rapid.IntRange(1, 99).Draw(t, "from"), Policy: maybe(t, policies),
				Master: maybe(t, rapid.Just(cfg.Master)), Members: maybe(t, rapid.Just([]string{cfg.Master})),
			})
		}
	}
	return cfg
}

func drawEngine(t *rapid.T, name string, paths *rapid.Generator[string]) config.Engine {
	member := config.Engine{
		Name: name, Dir: maybe(t, paths), Isolated: maybe(t, rapid.Bool()), Standby: maybe(t, rapid.Bool()),
		Weight: rapid.OneOf(rapid.Just(1.0), rapid.Float64Range(voters.MinWeight, voters.MaxWeight)).Draw(t, "weight"),
		Time:   rapid.Float64Range(0.001, 1).Draw(t, "time"),
		Scale:  voters.Scale{Lead: maybe(t, rapid.Float64Range(1, 999)), Offset: maybe(t, rapid.Float64Range(-99, 99))},
		Env:    rapid.SliceOfN(rapid.Map(awkward, func(value string) string { return "KEY=" + value }), 0, 2).Draw(t, "env"),
		Limit: config.Limit{
			Depth: rapid.Ptr(rapid.IntRange(1, 1000), true).Draw(t, "depth"), Nodes: rapid.Ptr(rapid.Int64Range(1, 1e15), true).Draw(t, "nodes"),
			MoveTime: rapid.Ptr(rapid.SampledFrom([]time.Duration{time.Millisecond, time.Hour}), true).Draw(t, "movetime"),
		},
		Options: drawOptions(t, "Listed"),
	}
	switch rapid.IntRange(0, 2).Draw(t, "kind") {
	case 0:
		member.Plugin = config.BuiltinPlugin
	case 1:
		member.Plugin, member.SHA256 = paths.Draw(t, "plugin"), maybe(t, rapid.StringMatching(`[0-9a-f]{64}`))
	default:
		member.Command, member.Args = paths.Draw(t, "command"), rapid.SliceOfN(awkward, 0, 3).Draw(t, "args")
		member.UnlistedOptions = drawOptions(t, "Unlisted")
	}
	return member
}

func drawOptions(t *rapid.T, prefix string) (options []config.Option) {
	for _, name := range rapid.SliceOfNDistinct(awkward, 0, 3, strings.ToLower).Draw(t, "names") {
		options = append(options, config.Option{Name: prefix + name, Value: awkward.Draw(t, "value")})
	}
	return options
}

func TestMarshalledText(t *testing.T) {
	cfg := must(config.Parse([]byte(`log = "logs/votes.jsonl"
engine = [{ command = "sf", weight = 2, options = { Hash = 16, master = "a" } }, { plugin = "lmr", standby = true }]`), "my.toml"))
	got := must(config.Marshal(cfg, "new.toml", config.Comments{
		Head: "One.\n\nTwo.", Foot: "The end.",
		Keys: map[string]string{"master": "wins ties"}, Members: map[string]string{"lmr": "Our own."},
	}))
	const want = `# One.
#
# Two.

policy = "majority"
master = "sf" # wins ties
log = "logs/votes.jsonl"

[[engine]]
name = "sf"
command = "sf"
weight = 2
[engine.options]
Hash = 16
master = "a"

# Our own.
[[engine]]
name = "lmr"
plugin = "lmr"
standby = true
weight = 1

# The end.
`
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Error(diff)
	}
}

func TestMarshalKeepsCommandsPointingHome(t *testing.T) {
	old, elsewhere := t.TempDir(), t.TempDir()
	beside := filepath.Join(old, "beside")
	if runtime.GOOS == "windows" {
		beside += ".exe"
	}
	if err := os.WriteFile(beside, nil, 0o700); err != nil {
		t.Fatal(err)
	}
	cfg := must(config.Parse([]byte(`engine = [{command = "beside"}, {plugin = "bin/gone"}, {command = "nowhere"}, {command = "~/mine"}]`), filepath.Join(old, "a.toml")))
	for folder, want := range map[string][]string{
		old:       {"beside", "bin/gone", "nowhere", "~/mine"},
		elsewhere: {beside, filepath.Join(old, "bin", "gone"), "nowhere", "~/mine"},
	} {
		path := filepath.Join(folder, "b.toml")
		var got []string
		for _, member := range must(config.Parse(must(config.Marshal(cfg, path, config.Comments{})), path)).Engines {
			got = append(got, member.Command+member.Plugin)
		}
		if !slices.Equal(got, want) {
			t.Errorf("in %s: got %q, want %q", folder, got, want)
		}
	}
}

func TestMarshalRefusesWhatCannotBeReadBack(t *testing.T) {
	for command, want := range map[string]string{"": "command: is missing", "a\nb": "holds a line break", "caf\xe9": "is not UTF-8"} {
		_, err := config.Marshal(config.Config{Engines: []config.Engine{{Name: "a", Command: command}}}, "new.toml", config.Comments{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", command, err, want)
		}
	}
}
