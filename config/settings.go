package config

import (
	"fmt"

	"github.com/quorum/quorum/voters"
)

// settingsKeys names the tables of the policies that have settings.
func settingsKeys() (keys []string) {
	for _, policy := range voters.Names() {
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
