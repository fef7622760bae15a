package config

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/spelling"
	"github.com/quorum/quorum/internal/textfile"
	"github.com/quorum/quorum/voters"
)

// Limits on a file.
const (
	maxFileSize = 1 << 20
	maxMembers  = 64
	maxThreads  = 4096
)

var (
	topKeys  = slices.Concat([]string{"policy", "master", "parallel", "threads", "strict", "rules", "log", "syzygy", "trust_mates", "book", "analysis_file", "seed", "script", "engine", "phase"}, settingsKeys())
	allRules = []Rules{Chess, Unchecked}
)

// Load reads and validates a config file.
func Load(path string) (Config, error) {
	file, err := os.Open(path)
	if err != nil {
		return Config{}, fmt.Errorf("cannot read the config: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err != nil {
		return Config{}, fmt.Errorf("cannot read the config: %w", err)
	}
	return Parse(data, path)
}

// Parse validates a config's text, in UTF-8, UTF-16 or Windows-1252. Errors name path, and relative
// paths start at its folder. An empty path stands for the built-in default and the working directory.
func Parse(data []byte, path string) (Config, error) {
	cfg, err := parse(data, path)
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", cmp.Or(path, "the built-in config"), err)
	}
	return cfg, nil
}

func parse(data []byte, path string) (Config, error) {
	if len(data) > maxFileSize {
		return Config{}, fmt.Errorf("the file is larger than the limit of %d MB", maxFileSize>>20)
	}
	values, meta, err := decode(textfile.Text(data))
	if err != nil {
		return Config{}, err
	}

	doc := &document{folder: filepath.Dir(path), optionOrder: optionOrder(meta)}
	cfg := readCommittee(doc.table("", values))
	cfg.Path = path
	return cfg, doc.err
}

func readCommittee(t table) Config {
	t.allow(topKeys, engineKeys, "belongs to a member: put it below an [[engine]] line")
	cfg := Config{
		Script:   readScript(t),
		Parallel: int(t.whole("parallel", 0, maxMembers)),
		Threads:  int(t.whole("threads", 1, maxThreads)),
		Strict:   t.boolean("strict"),
		Rules:    choose(t, "rules", allRules, Chess),
		Log:      t.path("log"),
		Syzygy:   t.folders("syzygy"),
		Book:     t.path("book"),

		AnalysisFile: t.path("analysis_file"),
		TrustMates:   t.boolean("trust_mates"),
		Settings:     readSettings(t),
	}
	cfg.Engines, cfg.Human = readEngines(t)
	cfg.Policy = cmp.Or(readPolicy(t, cfg), voters.Majority)
	if seed, given := as[int64](t, "seed", "a whole number"); given {
		cfg.Seed = &seed
	}
	if cfg.Book != "" && cfg.Rules == Unchecked {
		t.fail("book", "under rules = %q Quorum cannot look positions up", Unchecked)
	}
	if cfg.AnalysisFile != "" && cfg.Rules == Unchecked {
		t.fail("analysis_file", "under rules = %q Quorum cannot look positions up", Unchecked)
	}
	if cfg.Human != nil && cfg.Rules == Unchecked {
		t.fail("rules", "the human member %q needs the rules of chess", cfg.Human.Name)
	}
	if cfg.Human != nil && strings.EqualFold(t.text("master"), cfg.Human.Name) {
		t.fail("master", "%q is the human member, which never votes: name an engine", cfg.Human.Name)
	}
	if len(cfg.Syzygy) > 0 && cfg.Rules == Unchecked {
		t.fail("syzygy", "under rules = %q Quorum cannot look positions up: set a member's own SyzygyPath", Unchecked)
	}
	if first := slices.IndexFunc(cfg.Engines, votes); first >= 0 {
		cfg.Master = choose(t, "master", cfg.names(), cfg.Engines[first].Name)
		if cfg.onStandby(cfg.Master) {
			t.fail("master", "%q is on standby, and a master must vote: name another, or take standby = true off it", cfg.Master)
		}
		cfg.Phases = readPhases(t, cfg)
	}
	return cfg
}

func (c Config) names() (names []string) {
	for _, member := range c.Engines {
		names = append(names, member.Name)
	}
	return names
}

func (c Config) onStandby(name string) bool {
	return slices.ContainsFunc(c.Engines, func(e Engine) bool { return e.Name == name && e.Standby })
}

// choose reads a key whose value is one of a few names, in any case.
func choose[S ~string](t table, key string, names []S, fallback S) S {
	if word := t.text(key); word != "" {
		return cmp.Or(spell(t, key, word, names), fallback)
	}
	return fallback
}

// spell returns the name that a word stands for in any case, or "".
func spell[S ~string](t table, key, word string, names []S) S {
	i := slices.IndexFunc(names, func(name S) bool { return strings.EqualFold(string(name), word) })
	if i < 0 {
		t.fail(key, "%q is unknown: %s", word, spelling.Advice(word, names))
		return ""
	}
	return names[i]
}
