package config

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"
)

// maxNesting bounds both open brackets and the dots in one key. A config needs four,
// and the TOML library's time grows faster than the square of the depth.
const maxNesting = 8

const backslashAdvice = `write a path with backslashes in single quotes, as in 'C:\engines\stockfish.exe'`

// freeText matches TOML's four kinds of string, closed or not, and its comments.
var freeText = regexp.MustCompile(`(?s)"""(\\.|.)*?("{3,5}|$)|'''.*?('{3,5}|$)|"(\\.|[^"\n])*"?|'[^'\n]*'?|#[^\n]*`)

// decode reads TOML into plain maps.
func decode(text string) (values map[string]any, meta toml.MetaData, err error) {
	if err := checkNesting(text); err != nil {
		return nil, meta, err
	}
	meta, err = toml.Decode(text, &values)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		err = explainSyntax(syntax, text)
	}
	return values, meta, err
}

func checkNesting(text string) error {
	brackets, dots := 0, 0
	for _, char := range freeText.ReplaceAllString(text, "") {
		switch char {
		case '{', '[':
			brackets++
		case '}', ']':
			brackets--
		case '.':
			dots++
		case '=', ',', '\n':
			dots = 0
		}
		if max(brackets, dots) > maxNesting {
			return fmt.Errorf("brackets or dotted keys nest deeper than the limit of %d: is a bracket or a quote missing?", maxNesting)
		}
	}
	return nil
}

// explainSyntax words a TOML error on one line, with advice on the slips that people make most.
func explainSyntax(syntax toml.ParseError, text string) error {
	message := strings.TrimPrefix(syntax.Error(), "toml: ")
	if lines := strings.Split(text, "\n"); syntax.Position.Line >= 1 && syntax.Position.Line <= len(lines) {
		switch line := lines[syntax.Position.Line-1]; {
		case strings.Contains(line, `\`):
			message += "; " + backslashAdvice
		case strings.ContainsAny(line, "“”„‘’"):
			message += `; use straight quotes (") in place of curly ones`
		case strings.ContainsRune(line, '\u00a0'):
			message += "; the line holds a no-break space, as text from a web page may: type it again"
		case strings.HasPrefix(line, "```"):
			message += "; delete the line, which is Markdown and not TOML"
		case strings.HasPrefix(syntax.Message, "expected value"):
			message += "; text goes in quotes, and true and false in lower case"
		case strings.HasPrefix(syntax.Message, "expected '.' or '='"):
			message += `; write key = value, and quote a key that holds spaces, as in "Skill Level" = 10`
		}
	}
	return errors.New(strings.Join(strings.Fields(message), " "))
}
