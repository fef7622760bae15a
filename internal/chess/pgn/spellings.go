package pgn

import (
	"strings"
	"unicode/utf8"
)

const (
	nullMove    = "--"
	uciNullMove = "0000"
)

var nullMoves = []string{nullMove, uciNullMove, "Z0", "@@@@"}

var results = map[string]Result{"1-0": WhiteWins, "0-1": BlackWins, "1/2-1/2": Draw, "1/2": Draw}

// glyphs are the annotations that people type in place of "$1" and the like.
var glyphs = map[string]NAG{
	"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7,
	"=": 10, "∞": 13, "+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15,
	"+/-": 16, "±": 16, "-/+": 17, "∓": 17, "+-": 18, "-+": 19, "N": 146,
}

// variants maps each value of the Variant tag that we play, in lower case
// and without spaces, to whether it is Chess960.
var variants = map[string]bool{
	"": false, "standard": false, "chess": false, "normal": false, "fromposition": false,
	"chess960": true, "fischerandom": true, "fischerrandom": true, "frc": true, "wild/fr": true,
}

var typography = strings.NewReplacer(
	"–", "-", "—", "-", "‑", "-", "−", "-", "×", "x", "½", "1/2",
	"♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "N", "♙", "",
	"♚", "K", "♛", "Q", "♜", "R", "♝", "B", "♞", "N", "♟", "",
)

// plainSpelling turns a word that was copied from a book or a web page into ASCII.
func plainSpelling(word string) string {
	if utf8.RuneCountInString(word) == len(word) {
		return word
	}
	return typography.Replace(word)
}
