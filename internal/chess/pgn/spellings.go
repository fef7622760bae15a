package pgn

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	nullMove    = "--"
	uciNullMove = "0000"
)

// nullMoves are the spellings of a null move. None comes after one that it starts with.
var nullMoves = []string{"----", "---", nullMove, uciNullMove, "Z0", "z0", "@@@@", "<>", "null", "Null", "NULL", "pass", "Pass", "PASS"}

// results are the words that end a game wherever they stand.
var results = map[string]Result{
	"1-0": WhiteWins, "1:0": WhiteWins, "0-1": BlackWins, "0:1": BlackWins,
	"1/2-1/2": Draw, "1/2:1/2": Draw, "1/2": Draw, "=-=": Draw,
	"1/2-0": WhiteDrawsAlone, "0-1/2": BlackDrawsAlone,
}

// forfeits are results that look like castling or like signs, and so need a Result tag to say what they are.
var forfeits = map[string]Result{
	"0-0": DoubleForfeit, "0:0": DoubleForfeit, "-/-": DoubleForfeit, "-:-": DoubleForfeit,
	"+/-": WhiteWins, "+:-": WhiteWins, "+--": WhiteWins,
	"-/+": BlackWins, "-:+": BlackWins, "--+": BlackWins,
}

// phrases stand for one word, though they hold spaces, dots or brackets. Their case does not matter.
var phrases = []struct{ text, word string }{
	{"(e.p.)", "ep"}, {"(e.p)", "ep"}, {"(ep)", "ep"}, {"e. p.", "ep"}, {"en passant", "ep"}, {"(null)", nullMove}, {"(pass)", nullMove},
	{"1 - 0", "1-0"}, {"0 - 1", "0-1"}, {"1/2 - 1/2", "1/2"}, {"½ - ½", "1/2"}, {"0.5-0.5", "1/2"},
	{"½ - \xbd", "1/2"}, // Only a phrase's first character is decoded from a code page.
}

// tagResult reads the value of a Result tag, and returns "" if it is none.
func tagResult(value string) Result {
	word := strings.NewReplacer(" ", "", "0.5", "1/2").Replace(plainSpelling(value))
	if result, ok := results[word]; ok {
		return result
	}
	return forfeits[word]
}

// chess960Variant is Cute Chess's name for Chess960. It knows no other, and other programs know this one too.
const chess960Variant = "fischerandom"

// A variant is a set of rules that a Variant tag may name.
type variant uint8

const (
	unknownVariant variant = iota
	ordinaryChess
	noCastling
	fischerRandom
)

// variantNames are spelled as by readVariant. The numbered ones are those of the chess servers FICS and ICC.
var variantNames = map[variant][]string{
	ordinaryChess: {
		"", "standard", "normal", "classical", "classic", "orthodox", "regular", "untimed", "rapid", "blitz", "bullet", "lightning",
		"fromposition", "position", "setposition", "customposition", "setup", "fen", "thematic", "odds", "handicap",
		"wild5", "wild7", "wild8", "wild8a",
	},
	noCastling:    {"nocastle", "nocastling", "shuffle", "wild2", "wild3", "wild4"},
	fischerRandom: {"960", chess960Variant, "fischerrandom", "fisherrandom", "freestyle", "frc", "dfrc", "wildfr", "9lx"},
}

// readVariant reads the value of a Variant tag, whatever its case and punctuation, with or without "chess".
func readVariant(value string) variant {
	words := strings.FieldsFunc(strings.ToLower(value), func(char rune) bool { return !unicode.IsLetter(char) && !isDigit(char) })
	name := strings.Replace(strings.Join(words, ""), "chess", "", 1)
	for rules, names := range variantNames {
		if slices.Contains(names, name) {
			return rules
		}
	}
	return unknownVariant
}

var typography = strings.NewReplacer(
	"‐", "-", "‑", "-", "‒", "-", "–", "-", "—", "-", "−", "-", "…", "...",
	"×", "x", "½", "1/2", "†", "+", "‡", "#", "‼", "!!", "⁇", "??", "⁉", "!?", "⁈", "?!",
	"♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "N", "♙", "",
	"♚", "K", "♛", "Q", "♜", "R", "♝", "B", "♞", "N", "♟", "",
	// Invisible: a zero-width space, a soft hyphen, and the two selectors that may follow a figurine.
	"\u200b", "", "\u00ad", "", "\ufe0e", "", "\ufe0f", "",
)

// plainSpelling turns a word that was copied from a book or a web page into ASCII.
func plainSpelling(word string) string {
	if utf8.RuneCountInString(word) == len(word) {
		return word
	}
	return typography.Replace(word)
}
