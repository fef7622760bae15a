package pgn

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/quorum/quorum/internal/chess/board"
)

// lineWidth is the longest line of moves that the standard's export format allows.
const lineWidth = 79

// roster holds the tags that open every game, before its result, with their values for "unknown".
var roster = []Tag{{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"}, {"White", "?"}, {"Black", "?"}}

var (
	tagEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	// A comment has no way to escape a brace.
	commentEscaper = strings.NewReplacer("{", "(", "}", ")")
)

// Write writes a game and the blank line after it, in one call to w. An illegal move is an error.
// Whatever tags and comments hold, they stay text: no reader can take them for moves or tags.
func Write(w io.Writer, game *Game) error {
	return writeWith(w, game, exportTags(game, cmp.Or(game.Result, Unfinished)))
}

func writeWith(w io.Writer, game *Game, tags []Tag) error {
	var out writer
	for _, tag := range tags {
		if tag.Name == "" || strings.TrimFunc(tag.Name, inTagName) != "" {
			return fmt.Errorf("%q cannot be the name of a PGN tag", tag.Name)
		}
		fmt.Fprintf(&out.text, "[%s \"%s\"]\n", tag.Name, tagEscaper.Replace(printable(tag.Value)))
	}
	out.text.WriteByte('\n')

	out.comments(game.Comments)
	if err := out.moves(game.Start, game.Moves); err != nil {
		return err
	}
	out.word(terminator(game.Result))
	out.flush()
	out.text.WriteString("\n\n")
	_, err := w.Write(out.text.Bytes())
	return err
}

// terminator is the word that ends a game's moves. An arbiter's result stays in its tag, lest "0-0" be read as castling.
func terminator(result Result) string {
	if result != WhiteWins && result != BlackWins && result != Draw {
		result = Unfinished
	}
	return string(result)
}

// variantName keeps a game's own name for Chess960, which the program that it came from knows.
func variantName(game *Game) string {
	if readVariant(game.Tag(variantTag)) == fischerRandom {
		return game.Tag(variantTag)
	}
	return chess960Variant
}

// exportTags puts the standard's seven tags first, then those that define the start, then the rest.
func exportTags(game *Game, result Result) []Tag {
	var tags []Tag
	written := []string{resultTag, variantTag, setUpTag, fenTag}
	for _, unknown := range roster {
		tags = append(tags, Tag{unknown.Name, cmp.Or(game.Tag(unknown.Name), unknown.Value)})
		written = append(written, unknown.Name)
	}
	tags = append(tags, Tag{resultTag, string(result)})

	chess960 := game.Chess960 || game.Start.IsChess960()
	if chess960 {
		tags = append(tags, Tag{variantTag, variantName(game)})
	}
	if fen := game.Start.FEN(); chess960 || fen != board.StartFEN {
		tags = append(tags, Tag{setUpTag, "1"}, Tag{fenTag, fen})
	}
	for _, tag := range game.Tags {
		if !slices.ContainsFunc(written, func(name string) bool { return strings.EqualFold(name, tag.Name) }) {
			tags = append(tags, tag)
		}
	}
	return tags
}

// printable replaces line breaks and other control characters with spaces.
func printable(text string) string {
	return strings.Map(func(char rune) rune {
		if unicode.IsControl(char) {
			return ' '
		}
		return char
	}, text)
}

// A writer fills lines with words.
type writer struct {
	text   bytes.Buffer
	column int
	// pending is the latest word. It is held back so that a closing bracket can join it.
	pending []byte
	// opening is the brackets that the next word starts with.
	opening string
}

func (w *writer) word(word string) {
	word, w.opening = w.opening+word, ""
	// At the start of a line, some readers take these for an escape or a tag even inside a comment.
	if word[0] == '%' || word[0] == '[' {
		w.pending = append(w.pending, ' ')
	} else {
		w.flush()
	}
	w.pending = append(w.pending, word...)
}

func (w *writer) close(bracket byte) {
	w.pending, w.opening = append(append(w.pending, w.opening...), bracket), ""
}

func (w *writer) flush() {
	switch {
	case w.column == 0:
	case w.column+1+len(w.pending) > lineWidth:
		w.text.WriteByte('\n')
		w.column = 0
	default:
		w.text.WriteByte(' ')
		w.column++
	}
	w.text.Write(w.pending)
	w.column += len(w.pending)
	w.pending = w.pending[:0]
}

func commentWords(comments []string) []string {
	return strings.Fields(commentEscaper.Replace(printable(strings.Join(comments, " "))))
}

// comments writes one comment, or none if there are no words.
func (w *writer) comments(comments []string) {
	words := commentWords(comments)
	if len(words) == 0 {
		return
	}
	w.opening += "{"
	for i, word := range words {
		if i > 0 && strings.HasPrefix(words[i-1], "[%") {
			// A command such as [%eval 0.3] stays on one line, since readers expect one space in it.
			w.pending = append(append(w.pending, ' '), word...)
		} else {
			w.word(word)
		}
	}
	w.close('}')
}

func (w *writer) moves(pos board.Position, moves []Move) error {
	interrupted := true
	for _, move := range moves {
		before := pos
		if err := play(&pos, move.Move); err != nil {
			return fmt.Errorf("cannot write move %d: %w", before.FullmoveNumber(), err)
		}
		word := nullMove
		if move.Move != board.NoMove {
			word = before.SAN(move.Move)
		}
		if interrupted || before.SideToMove() == board.White {
			word = MoveNumber(&before) + " " + word
		}
		w.word(word)
		if err := w.annotations(before, move); err != nil {
			return err
		}
		interrupted = len(commentWords(move.Comments))+len(move.Variations) > 0
	}
	return nil
}

func (w *writer) annotations(before board.Position, move Move) error {
	for _, nag := range move.NAGs {
		w.word("$" + strconv.Itoa(int(nag)))
	}
	w.comments(move.Comments)
	for _, variation := range move.Variations {
		w.opening += "("
		w.comments(variation.Before)
		if err := w.moves(before, variation.Moves); err != nil {
			return err
		}
		w.close(')')
		w.comments(variation.After)
	}
	return nil
}

// MoveNumber is "12." before White's move and "12..." before Black's.
func MoveNumber(pos *board.Position) string {
	if pos.SideToMove() == board.White {
		return strconv.Itoa(pos.FullmoveNumber()) + "."
	}
	return strconv.Itoa(pos.FullmoveNumber()) + "..."
}
