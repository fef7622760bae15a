package pgn

import (
	"errors"
	"fmt"
	"io"

	"github.com/quorum/quorum/internal/textfile"
)

// maxGameSize bounds the text of one game, and so the reader's memory. A file may have any size.
const maxGameSize = 4 << 20

var errGameTooLarge = fmt.Errorf("the game is larger than the limit of %d MB", maxGameSize>>20)

// Options say what a file of games or positions does not say of itself.
type Options struct {
	// Encoding is that of text that is not UTF-8. It may be nil.
	Encoding *textfile.Encoding
	// Chess960 says that every game and position is one of Chess960.
	Chess960 bool
}

// Reader reads the games of a PGN file, one at a time.
type Reader struct {
	file     string
	chess960 bool
	scanner  scanner
	// ahead is the token that was found to start the next game, or else an endToken.
	ahead token
	// tokens is kept from game to game for its memory.
	tokens []token
}

// NewReader reads games from r. Errors call it file.
func NewReader(r io.Reader, file string, options Options) *Reader {
	return &Reader{file: file, chess960: options.Chess960, scanner: scanner{cursor: newCursor(r, file, options.Encoding)}}
}

// Read returns the next game, or io.EOF after the last.
// After an [*textfile.Error] it goes on with the next game; any other error is final.
//
// A game of which a part could be read is returned together with the first of its [Game.Faults].
func (r *Reader) Read() (*Game, error) {
	seen := r.gather()
	switch err := r.scanner.err; {
	case err != nil && !errors.Is(err, io.EOF) && seen.resultLine == 0:
		return nil, fmt.Errorf("%s:%d: %w", r.file, r.scanner.line, err)
	case seen.tooLarge():
		return nil, &textfile.Error{File: r.file, Line: seen.firstLine, Err: errGameTooLarge}
	case !seen.hasGame:
		return nil, io.EOF
	}
	return (&parser{file: r.file, tokens: r.tokens}).game(r.chess960)
}

// gather collects the tokens of one game, as far as the limit of size.
// Finding the game's end before judging its moves is what lets reading go on after a bad game.
func (r *Reader) gather() (seen outline) {
	r.tokens = r.tokens[:0]
	r.scanner.startGame()
	for {
		tok := r.ahead
		if tok.kind == endToken {
			tok = r.scanner.scan()
		}
		if tok.kind == endToken || seen.endsBefore(tok) {
			r.ahead = tok
			return seen
		}
		r.ahead = token{}
		if seen.add(tok); !seen.tooLarge() {
			r.tokens = append(r.tokens, tok)
		}
	}
}

// An outline is as much of a game as it takes to see where the next one starts.
type outline struct {
	tags map[string]bool
	// hasGame says that there is more than comments.
	hasGame, hasMoves bool
	depth             int
	// The lines of the first and the latest token, and that of the result, if there was one.
	firstLine, lastLine, resultLine int
	// start and end are offsets in the text.
	start, end int64
}

func (o *outline) tooLarge() bool { return o.end-o.start > maxGameSize }

func (o *outline) add(tok token) {
	if o.firstLine == 0 {
		o.firstLine, o.start = tok.line, tok.start
	}
	o.lastLine, o.end = tok.line, tok.end
	o.hasGame = o.hasGame || tok.kind != commentToken
	switch tok.kind {
	case tagToken:
		if o.tags == nil {
			o.tags = map[string]bool{}
		}
		if !o.tooLarge() {
			o.tags[tok.name] = true
		}
	case wordToken:
		o.hasMoves = true
	case openToken:
		o.depth++
	case closeToken:
		o.depth--
	case resultToken:
		if o.depth <= 0 {
			o.resultLine = tok.line
		}
	default:
	}
}

func (o *outline) endsBefore(tok token) bool {
	switch {
	case o.resultLine > 0: // some programs say after the result how the game ended
		return tok.kind != commentToken || tok.line != o.resultLine
	case tok.kind == tagToken: // blank lines prove nothing: ChessBase puts them between tags
		return o.hasMoves || (o.tags[tok.name] && tok.line > o.lastLine+1)
	default: // a list of lines without tags or results
		return tok.kind == numberToken && tok.text == "1." && o.hasMoves && o.depth == 0 && tok.line > o.lastLine
	}
}
