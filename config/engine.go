package config

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"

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
	engineKeys = []string{
		"name", "role", "command", "plugin", "sha256", "args", "dir", "env", "isolated", "standby",
		"weight", "scale", "offset", "time", "limit", "options", "unlisted_options",
	}
	voterKeys = []string{"standby", "weight", "scale", "offset", "time"}
	limitKeys = []string{"depth", "nodes", "movetime"}
)

func readEngines(top table) (engines []Engine, human *Engine) {
	tables := top.list("engine", "member")
	switch {
	case len(tables) == 0:
		top.fail("engine", "the committee has no members: add an [[engine]] with a command or a plugin")
		return nil, nil
	case len(tables) > maxMembers:
		top.fail("engine", "%d members are more than the limit of %d", len(tables), maxMembers)
		return nil, nil
	}

	for i, values := range tables {
		t := top.doc.table(fmt.Sprintf("engine %d: ", i+1), values)
		if name, ok := t.get("name").(string); ok {
			t.place = fmt.Sprintf("engine %d (%q): ", i+1, name)
		}
		member := readEngine(t)
		if twin := slices.IndexFunc(engines, func(e Engine) bool { return strings.EqualFold(e.Name, member.Name) }); twin >= 0 {
			t.fail("name", "%q is already the name of engine %d: each member needs its own", member.Name, twin+1)
		}
		if member.Role == Human && human != nil {
			t.fail("role", "%q is already the human member, and a committee has only one", human.Name)
		} else if member.Role == Human {
			human = &member
		}
		engines = append(engines, member)
	}
	engines = slices.DeleteFunc(engines, func(e Engine) bool { return e.Role == Human })
	if len(engines) == 0 {
		top.fail("engine", "a human member never votes, so none would play: add an [[engine]] without a role")
	} else if !slices.ContainsFunc(engines, votes) {
		top.fail("engine", "every member is on standby, so none would play: take standby = true off at least one")
	}
	return engines, human
}

func votes(member Engine) bool { return !member.Standby }

func readEngine(t table) Engine {
	if t.has("threads") {
		t.fail("threads", "a member's own go among its options, as in options = { Threads = 2 }; the committee's total goes above the first [[engine]] line")
	}
	t.allow(engineKeys, topKeys, "belongs to the committee: put it above the first [[engine]] line")
	member := Engine{
		Name:    t.text("name"),
		Role:    choose(t, "role", []Role{Human}, ""),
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
		Options: readOptions(t, "options"),

		Isolated:        t.boolean("isolated"),
		Standby:         t.boolean("standby"),
		UnlistedOptions: readOptions(t, "unlisted_options"),
	}
	if strings.EqualFold(member.Plugin, BuiltinPlugin) {
		member.Plugin = BuiltinPlugin
	}
	checkProgram(t, member)
	checkUnlisted(t, member)
	for _, key := range voterKeys {
		if member.Role == Human && t.has(key) {
			t.fail(key, "means nothing for a human member, which never votes: leave it out")
		}
	}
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
