package calibrate

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/quorum/quorum/config"
)

// Config returns the text of the calibrated config, for a file at path. It keeps every key of
// the original but the policy, the master, the weights and the scales.
func (f *Findings) Config(path string) ([]byte, error) {
	var d document
	cfg := f.config
	for line := range strings.Lines("A Quorum committee, written by \"quorum calibrate\".\n\n" + f.String()) {
		d.WriteString(strings.TrimSpace("# "+line) + "\n")
	}
	d.WriteString("\n")
	set(&d, "policy", string(cfg.Policy), "")
	set(&d, "master", cfg.Master, "the strongest member")
	set(&d, "parallel", cfg.Parallel, "")
	set(&d, "strict", cfg.Strict, "")
	set(&d, "log", cfg.Log, "")
	set(&d, "trust_mates", cfg.TrustMates, "")

	for _, policy := range slices.Sorted(maps.Keys(cfg.Settings)) {
		fmt.Fprintf(&d, "\n[%s]\n", policy)
		for _, key := range slices.Sorted(maps.Keys(cfg.Settings[policy])) {
			d.line(key, cfg.Settings[policy][key], "")
		}
	}
	for _, member := range cfg.Engines {
		d.member(relocate(member, cfg, filepath.Dir(path)))
	}
	for _, phase := range cfg.Phases {
		d.WriteString("\n[[phase]]\n")
		set(&d, "max_pieces", phase.MaxPieces, "")
		set(&d, "from_move", phase.FromMove, "")
		set(&d, "policy", string(phase.Policy), "")
		set(&d, "master", phase.Master, "")
		d.list("members", phase.Members)
	}
	return d.Bytes(), d.err
}

// relocate spells out a member's executable if its name would mean another in the new folder.
func relocate(member config.Engine, cfg config.Config, folder string) config.Engine {
	if member.Plugin == config.BuiltinPlugin {
		return member
	}
	path, err := cfg.Executable(member)
	if there, _ := config.FindCommand(cmp.Or(member.Command, member.Plugin), folder); err != nil || there == path {
		return member
	}
	if member.Command != "" {
		member.Command = path
	} else {
		member.Plugin = path
	}
	return member
}

// document is a TOML file, written key by key to keep their order and give them comments.
type document struct {
	bytes.Buffer
	err error
}

func (d *document) member(m config.Engine) {
	d.WriteString("\n[[engine]]\n")
	set(d, "name", m.Name, "")
	set(d, "command", m.Command, "")
	set(d, "plugin", m.Plugin, "")
	set(d, "sha256", m.SHA256, "")
	d.list("args", m.Args)
	set(d, "dir", m.Dir, "")
	d.list("env", m.Env)
	if m.Time != 1 {
		set(d, "time", m.Time, "")
	}
	set(d, "weight", m.Weight, "its odds against the strongest")
	set(d, "scale", m.Scale.Lead, "the lead in centipawns at which it scores 75%")
	set(d, "offset", m.Scale.Offset, "its score in a level position")

	if m.Limit != (config.Limit{}) {
		d.WriteString("[engine.limit]\n")
		set(d, "depth", m.Limit.Depth, "")
		set(d, "nodes", m.Limit.Nodes, "")
		if m.Limit.MoveTime != nil {
			set(d, "movetime", m.Limit.MoveTime.Milliseconds(), "")
		}
	}
	if len(m.Options) > 0 {
		d.WriteString("[engine.options]\n")
	}
	for _, option := range m.Options {
		d.option(option)
	}
}

// option writes a whole number or a truth value without quotes, as people do.
func (d *document) option(option config.Option) {
	if number, err := strconv.Atoi(option.Value); err == nil && strconv.Itoa(number) == option.Value {
		d.line(option.Name, number, "")
	} else if truth, err := strconv.ParseBool(option.Value); err == nil && strconv.FormatBool(truth) == option.Value {
		d.line(option.Name, truth, "")
	} else {
		d.line(option.Name, option.Value, "")
	}
}

// set writes a key, unless its value is the zero that its absence stands for.
func set[T comparable](d *document, key string, value T, comment string) {
	if value != *new(T) {
		d.line(key, value, comment)
	}
}

func (d *document) list(key string, values []string) {
	if len(values) > 0 {
		d.line(key, values, "")
	}
}

func (d *document) line(key string, value any, comment string) {
	if number, isFloat := value.(float64); isFloat && number == math.Trunc(number) {
		value = int64(number)
	}
	text, err := toml.Marshal(map[string]any{key: value})
	d.err = errors.Join(d.err, err)
	if d.Write(bytes.TrimSpace(text)); comment != "" {
		d.WriteString(" # " + comment)
	}
	d.WriteString("\n")
}
