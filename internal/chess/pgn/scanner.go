package pgn

import (
	"bufio"
	"fmt"
	"strings"
	"unicode"
)

// maxGameSize bounds the text of one game, and so the reader's memory. A file may have any size.
const maxGameSize = 4 << 20

var errGameTooLarge = fmt.Errorf("a game is larger than the limit of %d MB", maxGameSize>>20)

type tokenKind uint8

const (
	endToken     tokenKind = iota // the end of the input
	faultToken                    // text says what is wrong
	tagToken                      // name and text
	commentToken                  // text
	numberToken                   // a move number with its dots
	wordToken                     // a move or an annotation
	resultToken                   // text is a Result
	openToken                     // "("
	closeToken                    // ")"
)

type token struct {
	kind       tokenKind
	name, text string
	line       int
}

// A scanner cuts PGN text into tokens.
type scanner struct {
	in *bufio.Reader
	// char is the next character, or endOfInput, and line is the line that it is on.
	char        rune
	line        int
	atLineStart bool
	// budget is the number of bytes that the current game may still take.
	budget int
	// err is why the input ended.
	err error
}

const endOfInput = -1

func newScanner(in *bufio.Reader) *scanner {
	// An imagined line break before the input makes its first line like any other.
	return &scanner{in: in, char: '\n'}
}

func (s *scanner) advance() {
	if s.err != nil {
		return
	}
	if s.atLineStart = s.char == '\n'; s.atLineStart {
		s.line++
	}
	var size int
	s.char, size, s.err = s.in.ReadRune()
	if s.budget -= size; s.budget < 0 {
		s.err = errGameTooLarge
	}
	if s.err != nil {
		s.char = endOfInput
	}
}

// take consumes characters for as long as they fit.
func (s *scanner) take(fits func(rune) bool) string {
	var text strings.Builder
	for s.char != endOfInput && fits(s.char) {
		text.WriteRune(s.char)
		s.advance()
	}
	return text.String()
}

// follows reports whether text comes right after the next character.
func (s *scanner) follows(text string) bool {
	ahead, _ := s.in.Peek(len(text))
	return string(ahead) == text
}

func (s *scanner) scan() token {
	for unicode.IsSpace(s.char) || isDot(s.char) || (s.char == '%' && s.atLineStart) {
		if s.char == '%' { // the standard's escape: a line for other programs
			s.take(inLine)
		}
		s.advance()
	}
	line := s.line
	tok := s.scanHere()
	tok.line = line
	return tok
}

func (s *scanner) scanHere() token {
	first := s.char
	if first == endOfInput {
		return token{kind: endToken}
	}
	if inWord(first) {
		return s.scanWord()
	}
	s.advance()
	switch first {
	case '[':
		return s.scanTag()
	case '{':
		return s.scanComment()
	case ';':
		return comment(s.take(inLine))
	case '(':
		return token{kind: openToken}
	case ')':
		return token{kind: closeToken}
	case '*':
		return token{kind: resultToken, text: string(Unfinished)}
	case '$':
		return token{kind: wordToken, text: "$" + s.take(isDigit)}
	default:
		return fault("%q closes nothing", first)
	}
}

func (s *scanner) scanWord() token {
	digits := s.take(isDigit)
	if digits != "" && digits != uciNullMove && (isDot(s.char) || !inWord(s.char)) {
		dots := s.take(func(char rune) bool { return isDot(char) || char == ' ' })
		return token{kind: numberToken, text: digits + strings.ReplaceAll(dots, " ", "")}
	}
	word := plainSpelling(digits + s.take(inWord))
	if result, ok := results[word]; ok {
		return token{kind: resultToken, text: string(result)}
	}
	return token{kind: wordToken, text: word}
}

func (s *scanner) scanComment() token {
	// Without the second test, a comment that is never closed would swallow the games after it.
	text := s.take(func(char rune) bool { return char != '}' && (char != '\n' || !s.follows(`[Event "`)) })
	if s.char != '}' {
		return fault("this comment is never closed with }")
	}
	s.advance()
	return comment(text)
}

// scanTag reads the rest of [Name "value"]. Programs forget to escape quotes and
// backslashes, so a value ends only at a quote that the closing bracket follows.
func (s *scanner) scanTag() token {
	s.take(isBlank)
	tok := token{kind: tagToken, name: s.take(inTagName)}
	s.take(isBlank)
	var value strings.Builder
	opened := tok.name != "" && s.char == '"'
	if opened {
		s.advance()
	}
	for opened && inLine(s.char) {
		char := s.char
		s.advance()
		switch {
		case char == '\\' && (s.char == '\\' || (s.char == '"' && !s.follows("]\n"))):
			value.WriteRune(s.char)
			s.advance()
		case char == '"':
			blanks := s.take(isBlank)
			if s.char == ']' {
				s.advance()
				tok.text = value.String()
				return tok
			}
			value.WriteString(`"` + blanks)
		default:
			value.WriteRune(char)
		}
	}
	s.take(inLine)
	return fault(`a tag must have the form [Name "value"], on one line`)
}

func comment(text string) token {
	return token{kind: commentToken, text: strings.Join(strings.Fields(text), " ")}
}

func fault(format string, args ...any) token {
	return token{kind: faultToken, text: fmt.Sprintf(format, args...)}
}

func isDigit(char rune) bool { return char >= '0' && char <= '9' }
func isDot(char rune) bool   { return char == '.' || char == '…' }
func isBlank(char rune) bool { return char != '\n' && unicode.IsSpace(char) }
func inLine(char rune) bool  { return char != '\n' && char != endOfInput }

func inWord(char rune) bool {
	return char != endOfInput && !unicode.IsSpace(char) && !strings.ContainsRune("[]{}();*$", char)
}

func inTagName(char rune) bool {
	return unicode.IsLetter(char) || isDigit(char) || strings.ContainsRune("_+#=:-", char)
}
