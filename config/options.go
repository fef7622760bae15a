package config

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
)

// optionOrder lists the keys of all members' tables as the file does, by the table's name. Order
// matters to engines: Stockfish, for one, clears its hash table with as many threads as it has by then.
func optionOrder(meta toml.MetaData) map[string][]string {
	names := map[string][]string{}
	for _, key := range meta.Keys() {
		if len(key) == 3 && strings.EqualFold(key[0], "engine") {
			table := strings.ToLower(key[1])
			names[table] = append(names[table], key[2])
		}
	}
	return names
}

// readOptions reads the table of UCI options under one of a member's keys.
func readOptions(member table, key string) []Option {
	t := member.sub(key, "{ Hash = 256 }")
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
	order := t.doc.optionOrder[key]
	count := min(len(values), len(order))
	var options []Option
	for _, name := range order[:count] {
		options = append(options, Option{Name: name, Value: values[name]})
	}
	t.doc.optionOrder[key] = order[count:]
	return options
}

func checkUnlisted(t table, member Engine) {
	if member.Plugin != "" && len(member.UnlistedOptions) > 0 {
		t.fail("unlisted_options", "only a command can have them: a plugin declares all that it takes, so use options")
	}
	for _, unlisted := range member.UnlistedOptions {
		if slices.ContainsFunc(member.Options, func(o Option) bool { return strings.EqualFold(o.Name, unlisted.Name) }) {
			t.fail("unlisted_options", "%q is also under options: keep one of the two", unlisted.Name)
		}
	}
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
