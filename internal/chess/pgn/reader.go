package pgn

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/quorum/quorum/internal/textfile"
)

// Reader reads the games of a PGN file, one at a time.
type Reader struct {
	file    string
	scanner *scanner
	// ahead is the token that was found to start the next game, or else an endToken.
	ahead token
	// tokens is kept from game to game for its memory.
	tokens []token
}

// NewReader reads games from r. Errors call it file.
func NewReader(r io.Reader, file string) *Reader {
	return &Reader{file: file, scanner: newScanner(bufio.NewReader(textfile.NewReader(r)))}
}

// Read returns the next game, or io.EOF after the last.
// After an [*textfile.Error] it goes on with the next game; any other error is final.
func (r *Reader) Read() (*Game, error) {
	found := r.gather()
	if err := r.scanner.err; err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s:%d: %w", r.file, r.scanner.line, err)
	}
	if !found {
		return nil, io.EOF
	}
	return (&parser{file: r.file, tokens: r.tokens}).game()
}

// gather collects the tokens of one game, and reports whether there was more than comments.
// Finding the game's end before judging its moves is what lets reading go on after a bad game.
func (r *Reader) gather() (found bool) {
	r.tokens, r.scanner.budget = r.tokens[:0], maxGameSize
	var seen outline
	for {
		tok := r.ahead
		if tok.kind == endToken {
			tok = r.scanner.scan()
		}
		if tok.kind == endToken || seen.endsBefore(tok) {
			r.ahead = tok
			return found
		}
		r.ahead = token{}
		r.tokens = append(r.tokens, tok)
		seen.add(tok)
		found = found || tok.kind != commentToken
	}
}

// An outline is as much of a game as it takes to see where the next one starts.
type outline struct {
	tags     map[string]bool
	hasMoves bool
	depth    int
	// lastLine is the line of the latest token, and resultLine that of the result, if there was one.
	lastLine, resultLine int
}

func (o *outline) add(tok token) {
	o.lastLine = tok.line
	switch tok.kind {
	case tagToken:
		if o.tags == nil {
			o.tags = map[string]bool{}
		}
		o.tags[tok.name] = true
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
