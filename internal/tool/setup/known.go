package setup

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// knownEngines are the names by which a program is taken for a UCI engine, roughly the strongest
// first. A name that another kind of program also has, such as dragon or obsidian, must stay out.
var knownEngines = []string{
	"stockfish", "lc0", "plentychess", "berserk", "caissa", "viridithas", "stormphrax", "rubichess",
	"koivisto", "ethereal", "igel", "arasan", "arasanx", "weiss", "minic", "fairy-stockfish", "texel",
	"rodentiv", "rodentiii", "glaurung", "toga2", "togaii", "gnuchess", "fruit",
}

// uciArgs are the arguments without which a known engine speaks another protocol.
var uciArgs = map[string][]string{"gnuchess": {"--uci"}}

// programName is an executable's name in lower case, without its folder and ".exe".
func programName(path string) string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
}

// recognise returns a program's place among the known engines, or len(knownEngines) if it has none.
// A version or a platform may follow the name, as in "stockfish17" and "stockfish-x86-64".
func recognise(path string) (rank int, known bool) {
	rank = slices.IndexFunc(knownEngines, func(name string) bool {
		rest, ok := strings.CutPrefix(programName(path), name)
		next, _ := utf8.DecodeRuneInString(rest)
		return ok && !unicode.IsLetter(next)
	})
	if rank < 0 {
		return len(knownEngines), false
	}
	return rank, true
}
