package match

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/member"
)

// fullSkill is the "Skill Level" at which Stockfish and its kin, and the native engine, play their best.
const fullSkill = 20

// limitsStrength reports whether options make an engine play below its best, or like a person.
// Such an engine need not win what it calls won, nor hold what it calls level.
func limitsStrength(options member.Settings) bool {
	return slices.ContainsFunc(options, func(option member.Setting) bool {
		name, value := strings.ToLower(option.Name), strings.ToLower(option.Value)
		// A committee puts its member's name and a dot before an option.
		switch name[strings.LastIndex(name, ".")+1:] {
		case "uci_limitstrength":
			return value == "true"
		case "skill level":
			skill, err := strconv.Atoi(value)
			return err == nil && skill < fullSkill
		case "weightsfile":
			return strings.Contains(filepath.Base(value), "maia")
		default:
			return false
		}
	})
}
