package config

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"
)

const (
	maxNameLength = 64
	// reservedName is what the Master option says when the file's choice stands.
	reservedName = "config"
)

var (
	// namePattern admits words with single spaces between them, since UCI keeps no other spacing.
	namePattern = regexp.MustCompile(`^[\pL\pM\pN_.+-]+( [\pL\pM\pN_.+-]+)*$`)
	// keywordPattern finds the words at which clients cut an option's line, even beside a dot or dash.
	keywordPattern = regexp.MustCompile(`\b(name|type|default|min|max|var|value)\b`)
)

// CheckName says why a member cannot have a name, which GUIs see inside "<name>.<Option>", or returns nil.
func CheckName(name string) error {
	switch keyword := keywordPattern.FindString(name); {
	case utf8.RuneCountInString(name) > maxNameLength:
		return fmt.Errorf("is longer than the limit of %d characters", maxNameLength)
	case !namePattern.MatchString(name):
		return fmt.Errorf("%q may hold only letters, digits, single spaces and _ . + -", name)
	case strings.EqualFold(name, reservedName):
		return fmt.Errorf("%q is reserved, as the default of the Master option", name)
	case keyword != "":
		return fmt.Errorf("%q holds the UCI keyword %q, at which GUIs cut option names: capitalise it or choose another", name, keyword)
	default:
		return nil
	}
}

// programName is the name of a member that was given none: that of its executable.
func programName(command string) string {
	return strings.TrimSuffix(path.Base(strings.ReplaceAll(command, `\`, "/")), exeSuffix)
}
