package config

import (
	"fmt"
	"slices"

	"github.com/quorum/quorum/voters"
)

// readPolicy reads the key "policy", which is "" if it is absent. The config must have what it needs.
func readPolicy(t table, cfg Config) voters.Name {
	policy := choose(t, "policy", slices.Concat(voters.Names(), voters.HumanNames(), []voters.Name{ScriptPolicy}), "")
	if slices.Contains(voters.HumanNames(), policy) && cfg.Human == nil {
		t.fail("policy", `%q needs a model of people: add an [[engine]] with role = "human"`, policy)
	}
	if policy == ScriptPolicy && cfg.Script == "" {
		t.fail("policy", `%q needs a file: add the lines [script] and file = "mine.star"`, policy)
	}
	return policy
}

func readScript(top table) string {
	if !top.has("script") {
		return ""
	}
	t := top.sub("script", `{ file = "mine.star" }`)
	t.allow([]string{"file"}, topKeys, "belongs to the committee: put it above the [script] line")
	if !t.has("file") {
		t.fail("file", `is missing: name the script, as in file = "mine.star"`)
	}
	return t.path("file")
}

// settingsKeys names the tables of the policies that have settings.
func settingsKeys() (keys []string) {
	for _, policy := range slices.Concat(voters.Names(), voters.HumanNames()) {
		if len(policy.Settings()) > 0 {
			keys = append(keys, string(policy))
		}
	}
	return keys
}

func readSettings(top table) (all map[voters.Name]voters.Settings) {
	for _, name := range settingsKeys() {
		if !top.has(name) {
			continue
		}
		known := voters.Name(name).Settings()
		t := top.sub(name, fmt.Sprintf("{ %s = %s }", known[0].Key, formatFloat(known[0].Default)))
		var keys []string
		settings := voters.Settings{}
		for _, setting := range known {
			keys = append(keys, setting.Key)
			settings[setting.Key] = t.number(setting.Key, setting.Min, setting.Max, setting.Default)
		}
		t.allow(keys, topKeys, fmt.Sprintf("belongs to the committee: put it above the [%s] line", name))
		if all == nil {
			all = map[voters.Name]voters.Settings{}
		}
		all[voters.Name(name)] = settings
	}
	return all
}
