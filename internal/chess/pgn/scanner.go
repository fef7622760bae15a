package pgn

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/quorum/quorum/internal/textfile"
)

var (
	// startsTag matches text that ends with the start of a tag, at the start of a line.
	startsTag = regexp.MustCompile(`\n\[\w+ +"$`)
	// forumMark matches the rest of the [pgn] and [/pgn] between which forums and blogs put a game.
	forumMark = regexp.MustCompile(`^(?i)/?pgn(\]|( +\w+)?=)`)
	// joinedResult matches a move that a result follows without a space.
	joinedResult = regexp.MustCompile(`^(.+[1-8OQRBN#+!?])(1-0|0-1|1/2-1/2)$`)
)

// longestTagStart is enough bytes for startsTag and forumMark to match.
const longestTagStart = 32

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
	// raw is the token as the file spells it.
	raw  string
	line int
	// start and end are offsets in the text.
	start, end int64
}

// A scanner cuts PGN text into tokens.
type scanner struct {
	cursor
	// flatUntil is the offset up to which braces are known not to nest.
	flatUntil int64
	// joined is the result that ended the latest word, or else an endToken.
	joined token
}

func (s *scanner) scan() token {
	if tok := s.joined; tok.kind != endToken {
		s.joined = token{}
		return tok
	}
	s.skipSpace()
	s.passed = s.passed[:0]
	line, start := s.line, s.offset
	tok := s.scanHere()
	tok.raw, tok.line, tok.start, tok.end = s.decode(s.passed), line, start, s.offset
	if tok.kind == wordToken && strings.Contains(tok.text, "-") {
		if parts := joinedResult.FindStringSubmatch(tok.text); parts != nil {
			s.joined = token{kind: resultToken, text: parts[2], raw: parts[2], line: line, start: tok.end, end: tok.end}
			tok.text, tok.raw = parts[1], parts[1]
		}
	}
	return tok
}

// skipSpace passes over all that means nothing between tokens.
func (s *scanner) skipSpace() {
	for {
		switch {
		case unicode.IsSpace(s.char), isDot(s.char), s.char == ',', s.char == textfile.ByteOrderMark:
		case s.char == '%' && s.atLineStart: // the standard's escape: a line for other programs
			s.skip(inLine)
		case s.char == '[' && forumMark.Match(s.peek(longestTagStart)):
			s.skip(func(char rune) bool { return char != ']' && char != '\n' })
		default:
			return
		}
		s.advance()
	}
}

func (s *scanner) scanHere() token {
	first := s.char
	if first == endOfInput {
		return token{kind: endToken}
	}
	for _, phrase := range phrases {
		if s.accept(phrase.text) {
			return word(phrase.word)
		}
	}
	if strings.ContainsRune(leadingSigns, first) {
		s.advance()
		return word(string(first))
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
		return word("$" + s.take(isDigit))
	default:
		return fault("%q closes nothing", first)
	}
}

func (s *scanner) scanWord() token {
	digits := s.take(isDigit)
	if digits != "" && digits != uciNullMove && (isDot(s.char) || !inWord(s.char)) {
		dots := s.take(func(char rune) bool { return isDot(char) || char == ' ' })
		return token{kind: numberToken, text: digits + plainSpelling(strings.ReplaceAll(dots, " ", ""))}
	}
	text := digits + s.take(inWord)
	for _, piece := range []string{"(Q)", "(R)", "(B)", "(N)"} {
		if s.char == '(' && s.accept(piece) {
			text += piece[1:2] + s.take(inWord)
		}
	}
	return word(plainSpelling(text))
}

// scanComment reads the rest of a comment in braces. By the standard the first closing brace ends it,
// but programs wrap comments in comments: so braces nest wherever the game has enough closing ones.
func (s *scanner) scanComment() token {
	start := len(s.passed)
	for from := start; ; from = len(s.passed) {
		// Without the second test, a comment that is never closed would swallow the games after it.
		s.skip(func(char rune) bool { return char != '}' && (char != '\n' || !s.follows(`[Event "`)) })
		if s.char != '}' {
			return fault("this comment is never closed with }")
		}
		if !s.splitsCharacter(from) {
			break
		}
		s.advance()
	}
	if depth := strings.Count(s.decode(s.passed[start:]), "{"); depth > 0 && s.offset >= s.flatUntil {
		size, closed := s.findClosingBrace(depth)
		if end := s.offset + size; closed {
			s.skip(func(rune) bool { return s.offset < end })
		} else {
			s.flatUntil = end
		}
	}
	text := s.decode(s.passed[start:])
	s.advance()
	return comment(text)
}

// findClosingBrace looks ahead, as far as the next game's tags, for the end of depth open
// braces. It returns the number of bytes that it looked at.
func (s *scanner) findClosingBrace(depth int) (size int64, closed bool) {
	for n := 1; ; n++ {
		ahead := s.peek(n)
		if len(ahead) < n {
			return int64(n), false
		}
		switch ahead[n-1] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return int64(n), true
			}
		case '"':
			if startsTag.Match(ahead[max(0, n-longestTagStart):]) {
				return int64(n), false
			}
		}
	}
}

// closingQuotes pairs the quote that opens a tag's value, which a word processor may have curled, with its end.
var closingQuotes = map[rune]rune{'"': '"', '“': '”', '”': '”', '„': '“'}

// scanTag reads the rest of [Name "value"]. Programs forget to escape quotes and
// backslashes, so a value ends only at a quote that the closing bracket follows.
func (s *scanner) scanTag() token {
	s.skip(isBlank)
	tok := token{kind: tagToken, name: s.take(inTagName)}
	s.skip(isBlank)
	quote, opened := closingQuotes[s.char]
	opened = opened && tok.name != ""
	if opened {
		s.advance()
	}
	for start := len(s.passed); opened && inLine(s.char); {
		char, end := s.char, len(s.passed)
		s.advance()
		switch {
		case char == '\\' && (s.char == '\\' || (s.char == '"' && !s.follows("]\n"))):
			s.advance()
		case char == quote:
			if s.skip(isBlank); s.char == ']' {
				tok.text = unquoter.Replace(s.decode(s.passed[start:end]))
				s.advance()
				return tok
			}
		}
	}
	s.skip(inLine)
	return fault(`a tag must have the form [Name "value"], on one line`)
}

func word(text string) token {
	if result, ok := results[text]; ok {
		return token{kind: resultToken, text: string(result)}
	}
	return token{kind: wordToken, text: text}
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
	return char != endOfInput && !unicode.IsSpace(char) && !strings.ContainsRune("[]{}();*$,\uFEFF", char)
}

func inTagName(char rune) bool {
	return unicode.IsLetter(char) || isDigit(char) || strings.ContainsRune("_+#=:-", char)
}
