package setup

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/quorum/quorum/config"
)

// The names by which a program is taken for a UCI engine, roughly the strongest first.
var (
	aboveNative = []string{
		"stockfish", "lc0", "reckless", "plentychess", "obsidian", "dragon", "alexandria", "berserk", "pawnocchio",
		"integral", "caissa", "viridithas", "stormphrax", "clover", "rubichess", "halogen", "koivisto",
	}
	belowNative = []string{
		"ethereal", "igel", "arasan", "arasanx", "weiss", "minic", "fairy-stockfish", "texel",
		"rodentiv", "rodentiii", "glaurung", "toga2", "togaii", "gnuchess", "fruit",
	}
	knownEngines = slices.Concat(aboveNative, belowNative)
	// sharedNames are those that another kind of program also has.
	sharedNames = []string{"reckless", "obsidian", "dragon", "alexandria", "integral", "clover", "halogen"}
)

// nativeName is the native engine's name as a member.
const nativeName = "native"

// byRepute is the order in which engines are expected to stand. An engine's rank is its place there.
var (
	byRepute   = slices.Concat(aboveNative, []string{nativeName}, belowNative)
	nativeRank = len(aboveNative)
	unranked   = len(byRepute)
)

// uciArgs are the arguments without which a known engine speaks another protocol.
var uciArgs = map[string][]string{"gnuchess": {"--uci"}}

// programName is an executable's name in lower case, without its folder and ".exe".
func programName(path string) string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
}

// recognise returns the known engine that a program is, or "". A version or a platform may
// follow the name, as in "stockfish17" and "stockfish-x86-64".
func recognise(path string) string {
	for _, name := range knownEngines {
		rest, ok := strings.CutPrefix(programName(path), name)
		if next, _ := utf8.DecodeRuneInString(rest); ok && !unicode.IsLetter(next) {
			return name
		}
	}
	return ""
}

// isSurelyEngine reports whether a program is safe to start wherever it lies.
func isSurelyEngine(path string) bool {
	known := recognise(path)
	return known != "" && !slices.Contains(sharedNames, known)
}

// looksLikeEngine reports whether a program below the user's folder of engines is a known engine, or
// is named for the folder that it came in, as "Spark-2/bin/spark-avx2" is and an install script is not.
func looksLikeEngine(path, folder string) bool {
	firstWord := func(name string) string {
		if end := strings.IndexFunc(name, func(char rune) bool { return !unicode.IsLetter(char) }); end >= 0 {
			return strings.ToLower(name[:end])
		}
		return strings.ToLower(name)
	}
	below, err := filepath.Rel(folder, path)
	word := firstWord(filepath.Base(path))
	return recognise(path) != "" || err == nil && word != "" && word == firstWord(below)
}

// repute returns the rank of the first of a program's names that is known, or unranked.
func repute(names ...string) int {
	for _, name := range names {
		if known := recognise(name); known != "" {
			return slices.Index(byRepute, known)
		}
	}
	return unranked
}

// memberName makes a valid name for a program that is not among those taken.
func memberName(path string, taken []string) string {
	base := recognise(path)
	if base == "" {
		base = strings.Join(strings.FieldsFunc(programName(path), func(char rune) bool {
			return !unicode.IsLetter(char) && !unicode.IsDigit(char)
		}), "_")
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
