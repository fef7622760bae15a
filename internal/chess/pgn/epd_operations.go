package pgn

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// maxQuotes bounds the time that a line can take, since each quote may start a search for its partner.
const maxQuotes = 1000

// namedOpcodes are the common opcodes that no move and no field of a FEN can be taken for.
var namedOpcodes = map[string]bool{
	"bm": true, "am": true, "dm": true, "id": true, "hmvc": true, "fmvn": true, "pv": true, "pm": true, "sm": true,
	"acd": true, "acn": true, "acs": true, "ce": true, "eco": true, "c0": true, "c9": true,
}

var (
	// answerOpcode matches bm, am or dm in any case, with the punctuation that may cling to it.
	answerOpcode = regexp.MustCompile(`^(?i)[-–,|]*(bm|am|dm)[:=]?`)
	// answerStart matches the start of what those opcodes take: a square, castling or a mate. A number is for dm alone.
	answerStart = regexp.MustCompile(`^\s*(\d+\.+ ?)?([^\s;]{0,4}[a-h][1-8]|[O0][-–][O0]|[#M] ?-?\d)`)
	numberStart = regexp.MustCompile(`^\s*-?\d`)
	// commentStart matches the start of a quoted comment, whose opcode looks like a pawn's move.
	commentStart = regexp.MustCompile(`^c\d\s*"`)

	unquoter     = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
	straightener = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`)
)

func isAnswer(opcode string) bool { return opcode == "bm" || opcode == "am" || opcode == "dm" }

// parseOperations reads opcodes with their operands. Any semicolon may be missing
// before or after an answer, so that none is lost among another opcode's operands.
func parseOperations(text string) (map[string][]string, error) {
	if text == "" {
		return nil, nil
	}
	if !strings.Contains(text, `"`) {
		text = straightener.Replace(text)
	}
	if strings.Count(text, `"`) > maxQuotes {
		return nil, fmt.Errorf("the line has more than the limit of %d quotes", maxQuotes)
	}
	operations := map[string][]string{}
	opcode := ""
	for text = trimSpace(text); text != ""; text = trimSpace(text) {
		word, rest := cutWord(text)
		answer, afterAnswer := cutAnswerOpcode(text, word, opcode)
		switch {
		case word == ";":
			opcode = ""
		case answer != "":
			opcode, rest = answer, afterAnswer
			operations[opcode] = append(operations[opcode], nil...) // a second bm adds to the first
		case text[0] == '"':
			if word, rest = cutString(text); opcode != "" {
				operations[opcode] = append(operations[opcode], word)
			}
		case (opcode == "" || isAnswer(opcode)) && isBoard(word) && startsPosition(rest):
			return nil, errors.New("a second position follows the first: put each on its own line")
		case opcode == "" || (isAnswer(opcode) && (namedOpcodes[word] || commentStart.MatchString(text))):
			if opcode = strings.TrimLeft(word, "-,|"); opcode != "" {
				operations[opcode] = nil
			}
		default:
			operations[opcode] = append(operations[opcode], word)
		}
		text = rest
	}
	return operations, nil
}

func trimSpace(text string) string { return strings.TrimLeftFunc(text, unicode.IsSpace) }

// startsPosition reports whether what follows a board is a side to move.
func startsPosition(text string) bool {
	side, _ := cutField(text)
	return side == "w" || side == "b"
}

// cutWord cuts off a semicolon, or a word as far as a space, a semicolon or a quote that opens a string.
func cutWord(text string) (word, rest string) {
	end := strings.IndexFunc(text, func(char rune) bool { return unicode.IsSpace(char) || char == ';' })
	switch {
	case end < 0:
		end = len(text)
	case end == 0:
		end = 1
	}
	if opcode, _, quoted := strings.Cut(text[:end], `"`); quoted && namedOpcodes[opcode] {
		end = len(opcode)
	}
	return text[:end], text[end:]
}

// cutAnswerOpcode cuts off bm, am or dm, if text starts with one. Joined to its operand, or among
// those of current, it counts only before something like an answer, which "I am lost" lacks.
func cutAnswerOpcode(text, word, current string) (opcode, rest string) {
	match := answerOpcode.FindStringSubmatch(word)
	if match == nil {
		return "", text
	}
	opcode, rest = strings.ToLower(match[1]), text[len(match[0]):]
	certain := match[0] == word && (current == "" || isAnswer(current))
	if certain || answerStart.MatchString(rest) || (opcode == "dm" && numberStart.MatchString(rest)) {
		return opcode, rest
	}
	return "", text
}

// cutString cuts off a string in quotes. Inner quotes often go unescaped, so it ends at a quote that
// ends a word. Failing that it ends at its first quote, or if it has none at its operation's semicolon.
func cutString(text string) (value, rest string) {
	text = text[1:]
	afterSemicolon := false
scan:
	for i := 0; i < len(text); i++ {
		switch rest = text[i+1:]; {
		case text[i] == '\\' && strings.HasPrefix(rest, `"`) && rest != `"` && !strings.HasPrefix(rest, `";`):
			i++
		case text[i] == ';':
			afterSemicolon = true
		case text[i] != '"':
		case rest == "" || rest[0] == ';' || rest[0] == ',' || trimSpace(rest) != rest:
			return unquoter.Replace(text[:i]), rest
		case afterSemicolon: // this quote opens another operation's string
			break scan
		}
	}
	if end := strings.IndexAny(text, `";`); end >= 0 {
		return text[:end], strings.TrimPrefix(text[end:], `"`)
	}
	return text, ""
}
