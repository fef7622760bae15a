package setup

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/BurntSushi/toml"

	"github.com/quorum/quorum/config"
)

// seats is the size of the smallest committee in which a majority can overrule the master.
const seats = 3

const draftHeader = `# A Quorum committee, written by "quorum init". Edit it, then try it with "quorum check";
# "quorum calibrate" measures the members and picks the master and the policy.
# Every key: https://github.com/quorum/quorum/blob/main/docs/config.md
#
# Voting helps among engines of about equal strength. If one is far stronger, it is better off alone.

policy = "majority" # or cross, veto, optimistic, weighted, master
master = %q # wins ties, so name the strongest member
# parallel = 1 # members searching at once, if there are fewer cores than members
# log = "votes.jsonl" # one line of JSON a move
`

const memberExample = `# weight = 2.0 # its say, under the policies that weigh
# time = 0.5 # the part of its thinking time that it uses
# options = { Hash = 256 } # its own UCI options
`

const nativeMember = `
# Quorum's own engine.
[[engine]]
name = "` + nativeName + `"
plugin = "` + config.BuiltinPlugin + `"
`

const nativeName = "native"

// Draft returns the text of a commented config for the candidates that work, or nil if none does.
//
// All that the user gave are members, and others fill the seats up to three. The rest are
// written as comments. If seats are still free, the native engine takes one.
func Draft(candidates []Candidate) ([]byte, error) {
	var header, members strings.Builder
	names := []string{nativeName}
	seated := 0
	for _, candidate := range candidates {
		if !candidate.Works() {
			continue
		}
		name := memberName(candidate.Path, names)
		names = append(names, name)
		entry, err := toml.Marshal(struct {
			Name    string   `toml:"name"`
			Command string   `toml:"command"`
			Args    []string `toml:"args,omitempty"`
		}{name, candidate.Path, candidate.Args})
		if err != nil {
			return nil, err
		}

		if !candidate.Given && seated >= seats {
			fmt.Fprintf(&members, "\n# Also found: %s\n# [[engine]]\n", printable(candidate.Trial.Engine))
			for line := range strings.Lines(string(entry)) {
				members.WriteString("# " + line)
			}
			continue
		}
		fmt.Fprintf(&members, "\n# %s\n[[engine]]\n%s", printable(candidate.Trial.Engine), entry)
		if seated++; seated == 1 {
			fmt.Fprintf(&header, draftHeader, name)
			members.WriteString(memberExample)
		}
	}
	if seated == 0 {
		return nil, nil
	}
	if seated < seats {
		members.WriteString(nativeMember)
	}
	return []byte(header.String() + members.String()), nil
}

// memberName makes a valid name for a program that is not among those taken.
func memberName(path string, taken []string) string {
	base := strings.Join(strings.FieldsFunc(programName(path), func(char rune) bool {
		return !unicode.IsLetter(char) && !unicode.IsDigit(char)
	}), "_")
	if rank, known := recognise(path); known {
		base = knownEngines[rank]
	}
	if config.CheckName(base) != nil {
		base = "engine"
	}
	name := base
	for n := 2; slices.Contains(taken, name); n++ {
		name = fmt.Sprint(base, "_", n)
	}
	return name
}
