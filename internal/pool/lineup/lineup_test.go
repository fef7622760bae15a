package lineup

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
)

// machine has engines that are files of text: an "id name", a comma, and a word whose length counts as nodes.
// A network adds the length of its file's name, and the word "random" never gives the same count twice.
type machine struct {
	cfg config.Config
	mu  sync.Mutex
	// events lists the starts and options that its engines have seen.
	events []string
}

func newMachine(t *testing.T, text string, engines map[string]string) *machine {
	dir := t.TempDir()
	for name, content := range engines {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o700))
	}
	cfg, err := config.Parse([]byte(text), filepath.Join(dir, "engines.toml"))
	must(t, err)
	return &machine{cfg: cfg}
}

func (m *machine) note(event string) int {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.events = append(m.events, event)
	return len(m.events)
}

func (m *machine) start(_ context.Context, cfg config.Config, entry config.Engine) (host.Member, error) {
	m.note("start")
	content, err := []byte("lmr,native"), error(nil)
	if entry.Command != "" {
		content, err = os.ReadFile(filepath.Join(filepath.Dir(cfg.Path), entry.Command))
	}
	name, word, _ := strings.Cut(string(content), ",")
	return &fake{machine: m, name: name, word: word}, err
}

func (m *machine) describe(t *testing.T) Lineup {
	l, err := Describe(t.Context(), m.cfg, m.start)
	must(t, err)
	return l
}

type fake struct {
	host.Member
	machine             *machine
	name, word, network string
}

func (f *fake) Identity() engine.Identity {
	return engine.Identity{Name: f.name, Options: []engine.Option{
		{Name: "Hash", Type: engine.Spin, Default: "16", Max: 1024}, {Name: "Scale", Type: engine.String, Default: "1.0"},
		{Name: "EvalFile", Type: engine.String}, {Name: "Debug Log File", Type: engine.String}, {Name: "Weights", Type: engine.String},
		{Name: "Use Search Log", Type: engine.Check, Default: "false"}, {Name: "Save Hash", Type: engine.Button},
	}}
}

func (f *fake) SetOption(_ context.Context, name, value string) error {
	if f.machine.note(name + "=" + value); name == "EvalFile" {
		f.network = filepath.Base(value)
	}
	return nil
}

func (f *fake) Search(_ context.Context, request engine.Request) (engine.Result, error) {
	nodes := len(f.word) + len(f.network)
	if f.word == "random" {
		nodes = f.machine.note("search")
	}
	request.Report(engine.Info{Depth: 1, Nodes: int64(nodes)})
	return engine.Result{Move: "g1h1"}, nil
}

func (*fake) Ready(context.Context) error   { return nil }
func (*fake) NewGame(context.Context) error { return nil }
func (*fake) Close() error                  { return nil }
func (*fake) Exited() <-chan struct{}       { return nil }
func (*fake) Err() error                    { return nil }
func (*fake) CPU() time.Duration            { return 0 }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestACommitteeIsMadeOfTheWorkersOwnEngines(t *testing.T) {
	command := newMachine(t, `policy = "veto"
log = "private.jsonl"
[[engine]]
name = "chief"
command = "./private"
args = ["--private"]
options = { Hash = 64, Scale = "1.5", EvalFile = "/private/big.net", "Debug Log File" = "private.log" }
[[engine]]
plugin = "lmr"`, map[string]string{"private": "Fish 1,abc"})
	worker := newMachine(t, `[[engine]]
command = "./older"
[[engine]]
command = "./fish"
options = { Hash = 1, EvalFile = "/nets/big.net", Weights = "unasked" }`, map[string]string{"older": "Fish 1,ab", "fish": "Fish 1,xyz"})

	wanted := command.describe(t)
	if sent, _ := json.Marshal(wanted); strings.Contains(string(sent), "private") {
		t.Errorf("a path or an argument travels in %s", sent)
	}
	configs, err := NewOffer(t.Context(), worker.cfg, worker.start).Configs(t.Context(), wanted)
	must(t, err)
	got, options := configs[0], []config.Option{{Name: "Hash", Value: "64"}, {Name: "Scale", Value: "1.5"}, {Name: "EvalFile", Value: "/nets/big.net"}}
	if chief := got.Engines[0]; got.Policy != "veto" || got.Master != "chief" || got.Log != "" || got.Engines[1].Plugin != "lmr" ||
		chief.Command != "./fish" || chief.Args != nil || !slices.Equal(chief.Options, options) {
		t.Errorf("got %+v", got)
	}
}

func TestAnotherEngineIsRefused(t *testing.T) {
	const member = "[[engine]]\ncommand = './fish'\n"
	for want, c := range map[string]struct{ config, engine, ownConfig, ownEngine string }{
		`has no "Fish 1"; it offers Fish 2, lmr`:      {member, "Fish 1,abc", member, "Fish 2,abc"},
		"a fixed search takes 8 nodes, not 6":         {member, "Fish 1,abc", member, "Fish 1,abcd"},
		"its config gives Fish 1 no option EvalFile":  {member + "options = { EvalFile = 'a' }", "Fish 1,abc", member, "Fish 1,abc"},
		"the options of its Fish 1 name other files":  {member + "options = { EvalFile = 'a' }", "Fish 1,random", member + "options = { EvalFile = 'b' }", "Fish 1,random"},
		"does not have the committee's book":          {"book = 'fish'\n" + member, "Fish 1,abc", "book = 'fish'\n" + member, "Fish 1,xyz"},
		"fish and faster are two executables, and it": {member + "[[engine]]\ncommand = './faster'", "Fish 1,abc", member, "Fish 1,xyz"},
	} {
		command := newMachine(t, c.config, map[string]string{"fish": c.engine, "faster": "Fish 1,cba"})
		worker := newMachine(t, c.ownConfig, map[string]string{"fish": c.ownEngine})
		_, err := NewOffer(t.Context(), worker.cfg, worker.start).Configs(t.Context(), command.describe(t))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAWorkerRunsAndOpensNothingThatAJobNames(t *testing.T) {
	worker := newMachine(t, "[[engine]]\ncommand = './fish'", map[string]string{"fish": "Fish 1,abc", "unlisted": "Other,abc"})
	offer, honest := NewOffer(t.Context(), worker.cfg, worker.start), worker.describe(t)
	option := func(name, value string) func(*Lineup) {
		return func(l *Lineup) { l.Members[0].Options = []Option{{Name: name, Value: value}} }
	}
	for name, change := range map[string]func(*Lineup){
		"another engine":     func(l *Lineup) { l.Members[0].Name, l.Members[0].Identity.Name = "unlisted", "Other" },
		"a path":             func(l *Lineup) { l.Members[0].Name, l.Members[0].Identity.Name = "./unlisted", "./unlisted" },
		"a script":           func(l *Lineup) { l.Script = "unlisted" },
		"a file":             option("EvalFile", "unlisted"),
		"a log":              option("Debug Log File", "1"),
		"a number as a file": option("Weights", "1"),
		"text as a number":   option("Scale", "unlisted"),
		"a second command":   option("Hash", "1\nquit"),
		"a switch for a log": option("Use Search Log", "true"),
		"a button":           option("Save Hash", ""),
		"an unknown option":  option("Secret", "1"),
	} {
		l := honest
		l.Members, worker.events = slices.Clone(l.Members), nil
		change(&l)
		if _, err := offer.Configs(t.Context(), l); err == nil || worker.events != nil {
			t.Errorf("%s: got the error %v, and the engines saw %q", name, err, worker.events)
		}
	}
	honest.Policy = "anarchy"
	if _, err := offer.Configs(t.Context(), honest); err == nil || !strings.Contains(err.Error(), "the committee is not valid") {
		t.Errorf("got %v", err)
	}
}
