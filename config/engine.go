package config

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/BurntSushi/toml"

	"github.com/quorum/quorum/voters"
)

// Ranges of a member's settings.
const (
	minTimeShare = 0.001
	maxDepth     = 1000
	maxNodes     = 1e15
	maxMoveTime  = 24 * time.Hour
	maxScale     = 100_000 // centipawns
)

var (
	engineKeys = []string{"name", "command", "plugin", "sha256", "args", "dir", "env", "weight", "scale", "offset", "time", "limit", "options"}
	limitKeys  = []string{"depth", "nodes", "movetime"}
)

func readEngines(top table) []Engine {
	tables := top.list("engine", "member")
	switch {
	case len(tables) == 0:
		top.fail("engine", "the committee has no members: add an [[engine]] with a command or a plugin")
		return nil
	case len(tables) > maxMembers:
		top.fail("engine", "%d members are more than the limit of %d", len(tables), maxMembers)
		return nil
	}

	var engines []Engine
	for i, values := range tables {
		t := top.doc.table(fmt.Sprintf("engine %d: ", i+1), values)
		if name, ok := t.get("name").(string); ok {
			t.place = fmt.Sprintf("engine %d (%q): ", i+1, name)
		}
		member := readEngine(t)
		if twin := slices.IndexFunc(engines, func(e Engine) bool { return strings.EqualFold(e.Name, member.Name) }); twin >= 0 {
			t.fail("name", "%q is already the name of engine %d: each member needs its own", member.Name, twin+1)
		}
		engines = append(engines, member)
	}
	return engines
}

func readEngine(t table) Engine {
	t.allow(engineKeys, topKeys, "belongs to the committee: put it above the first [[engine]] line")
	member := Engine{
		Name:    t.text("name"),
		Command: t.text("command"),
		Plugin:  t.text("plugin"),
		SHA256:  strings.ToLower(t.text("sha256")),
		Dir:     t.path("dir"),
		Args:    t.texts("args", `["--uci"]`),
		Env:     readEnv(t),
		Weight:  t.number("weight", voters.MinWeight, voters.MaxWeight, 1),
		Scale:   voters.Scale{Lead: t.number("scale", 1, maxScale, 0), Offset: t.number("offset", -maxScale, maxScale, 0)},
		Time:    t.number("time", minTimeShare, 1, 1),
		Limit:   readLimit(t.sub("limit", "{ nodes = 200000 }")),
		Options: readOptions(t.sub("options", "{ Hash = 256 }")),
	}
	if strings.EqualFold(member.Plugin, BuiltinPlugin) {
		member.Plugin = BuiltinPlugin
	}
	checkProgram(t, member)
	if member.Name == "" {
		member.Name = programName(member.Command + member.Plugin)
	}
	if err := CheckName(member.Name); err != nil {
		t.fail("name", "%v", err)
	}
	return member
}

// checkProgram checks the keys that say what to run against each other.
func checkProgram(t table, member Engine) {
	switch {
	case member.Command == "" && member.Plugin == "":
		t.fail("command", "is missing: give a UCI executable, or plugin = %q for the native engine", BuiltinPlugin)
	case member.Command != "" && member.Plugin != "":
		t.fail("plugin", "a member has a command or a plugin, not both")
	case member.Plugin == BuiltinPlugin && len(member.Args) > 0:
		t.fail("args", "the built-in plugin takes no arguments")
	case member.SHA256 == "":
	case member.Plugin == "" || member.Plugin == BuiltinPlugin:
		t.fail("sha256", "only a plugin that is given by its path can have a checksum")
	default:
		if sum, err := hex.DecodeString(member.SHA256); err != nil || len(sum) != sha256.Size {
			t.fail("sha256", "must be %d hexadecimal digits, as sha256sum prints them", hex.EncodedLen(sha256.Size))
		}
	}
}

// readEnv reads a table of variables, or a list of KEY=value.
func readEnv(member table) []string {
	if _, isList := member.get("env").([]any); isList {
		env := member.texts("env", `["KEY=value"]`)
		for _, entry := range env {
			if strings.Index(entry, "=") < 1 {
				member.fail("env", "%q must have the form KEY=value", entry)
			}
		}
		return env
	}

	t := member.sub("env", `{ KEY = "value" }`)
	var env []string
	for _, key := range t.keys() {
		if key == "" || strings.Contains(key, "=") || hasControl(key) {
			t.fail(key, "this cannot be the name of an environment variable")
		}
		env = append(env, key+"="+scalar(t, key))
	}
	return env
}

func readLimit(t table) Limit {
	t.allow(limitKeys, nil, "")
	var limit Limit
	if t.has("depth") {
		limit.Depth = new(int(t.whole("depth", 1, maxDepth)))
	}
	if t.has("nodes") {
		limit.Nodes = new(t.whole("nodes", 1, maxNodes))
	}
	if t.has("movetime") {
		limit.MoveTime = new(time.Duration(t.whole("movetime", 1, float64(maxMoveTime.Milliseconds()))) * time.Millisecond)
	}
	return limit
}

// optionOrder lists the names of all members' options as the file does. Order matters
// to engines: Stockfish, for one, clears its hash table with as many threads as it has by then.
func optionOrder(meta toml.MetaData) []string {
	var names []string
	for _, key := range meta.Keys() {
		if len(key) == 3 && strings.EqualFold(key[0], "engine") && strings.EqualFold(key[1], "options") {
			names = append(names, key[2])
		}
	}
	return names
}

func readOptions(t table) []Option {
	t.refuseTwins()
	values := make(map[string]string, len(t.values))
	for _, name := range t.keys() {
		if strings.TrimSpace(name) == "" || hasControl(name) {
			t.fail(name, "this cannot be the name of an option")
		}
		value, err := expandHome(scalar(t, name))
		if err != nil {
			t.fail(name, "%v", err)
		}
		values[name] = value
	}

	// Members are read in file order, so this member's options are the next in the document's list.
	count := min(len(values), len(t.doc.optionOrder))
	var options []Option
	for _, name := range t.doc.optionOrder[:count] {
		options = append(options, Option{Name: name, Value: values[name]})
	}
	t.doc.optionOrder = t.doc.optionOrder[count:]
	return options
}

// scalar reads a string, number or boolean as the text that a member is given.
func scalar(t table, key string) string {
	raw := t.values[key]
	switch value := raw.(type) {
	case string:
		return t.plain(key, value)
	case bool:
		return strconv.FormatBool(value)
	case int64:
		return strconv.FormatInt(value, 10)
	case float64:
		if !math.IsNaN(value) && !math.IsInf(value, 0) {
			return formatFloat(value)
		}
	case map[string]any:
		t.fail(key, "must be a single value; a name that holds a dot goes in quotes")
	}
	t.fail(key, "must be text, a number, true or false, not %s", describe(raw))
	return ""
}
