package pgn

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/textfile"
)

const (
	// maxEPDLineMB bounds one line of an EPD file. A file may have any size.
	maxEPDLineMB = 1
	// positionFields is the number of FEN's fields that EPD keeps.
	positionFields = 4
)

// counters are the opcodes for FEN's last two fields, with the values that stand in for them.
var counters = []struct{ opcode, fallback string }{{"hmvc", "0"}, {"fmvn", "1"}}

var (
	// epdWord matches a string in quotes, closed or not, a semicolon, or any other word.
	epdWord     = regexp.MustCompile(`"(\\"[^;]|[^"])*"?|;|[^\s\p{Z};]+`)
	epdUnquoter = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
)

// Record is one line of an EPD file.
type Record struct {
	Position board.Position
	// Operations holds the operands of each opcode, such as "bm" or "id", without their quotes.
	Operations map[string][]string
	// Best are the moves that solve a test position (bm), and Avoid those that fail it (am).
	Best, Avoid []board.Move
	// MateIn is the length in moves of the mate to find (dm 3, or bm #3), or 0.
	// It is negative if the side to move is the one that is mated.
	MateIn int
	// Line is the record's line in its file.
	Line int
}

// EPDReader reads the positions of a file with one EPD record or FEN on each line.
// It skips blank lines, and comments that start with #, %, ; or //.
type EPDReader struct {
	lines *textfile.Lines
}

// NewEPDReader reads records from r. Errors call it file.
func NewEPDReader(r io.Reader, file string) *EPDReader {
	return &EPDReader{lines: textfile.NewLines(r, file, maxEPDLineMB)}
}

// Read returns the next record, or io.EOF after the last.
// After an [*textfile.Error] it goes on with the next line; any other error is final.
func (r *EPDReader) Read() (Record, error) {
	record, err := r.ReadPosition()
	if err != nil {
		return Record{}, err
	}
	if err := record.readAnswers(); err != nil {
		return Record{}, r.lines.Blame(err)
	}
	return record, nil
}

// ReadPosition is like Read, but leaves the answers of a test unread, and so takes a record whose answers are wrong.
func (r *EPDReader) ReadPosition() (Record, error) {
	for {
		text, err := r.lines.Next()
		if err != nil {
			return Record{}, err
		}
		text = strings.TrimSpace(text)
		if strings.ContainsAny(text[:1], "#%;") || strings.HasPrefix(text, "//") {
			continue
		}
		record, err := parseEPD(text)
		if err != nil {
			return Record{}, r.lines.Blame(err)
		}
		record.Line = r.lines.Number()
		return record, nil
	}
}

func parseEPD(text string) (record Record, err error) {
	words := strings.Fields(text)
	if strings.ContainsAny(text, `";`) {
		words = epdWord.FindAllString(text, -1)
	}
	end := min(positionFields, len(words))
	for end < min(positionFields+len(counters), len(words)) && strings.TrimFunc(words[end], isDigit) == "" {
		end++
	}
	if record.Operations, err = parseOperations(words[end:]); err != nil {
		return Record{}, err
	}

	fen := strings.Join(words[:end], " ")
	if end == positionFields {
		for _, counter := range counters {
			fen += " " + cmp.Or(strings.Join(record.Operations[counter.opcode], " "), counter.fallback)
		}
	}
	record.Position, err = board.ParseFEN(fen)
	return record, err
}

// parseOperations reads opcodes with their operands. The last semicolon may be missing.
func parseOperations(words []string) (map[string][]string, error) {
	if len(words) == 0 {
		return nil, nil
	}
	operations := map[string][]string{}
	opcode := ""
	for _, word := range words {
		switch {
		case word == ";":
			opcode = ""
		case opcode == "" && word == "-":
		case opcode == "" && isBoard(word):
			return nil, errors.New("a second position follows the first: put each on its own line")
		case opcode == "":
			opcode = word
			operations[opcode] = nil
		case word[0] != '"':
			operations[opcode] = append(operations[opcode], word)
		case len(word) == 1 || !strings.HasSuffix(word, `"`):
			return nil, fmt.Errorf("the text of %.20q has no closing quote", opcode)
		default:
			operations[opcode] = append(operations[opcode], epdUnquoter.Replace(word[1:len(word)-1]))
		}
	}
	return operations, nil
}

// IsEPD reports whether a file that starts with head holds EPD and not PGN:
// whether some line starts with a board before any starts with a tag.
func IsEPD(head []byte) bool {
	lines := bufio.NewScanner(textfile.NewReader(bytes.NewReader(head)))
	for lines.Scan() {
		switch words := strings.Fields(lines.Text()); {
		case len(words) == 0:
		case words[0][0] == '[':
			return false
		case isBoard(words[0]):
			return true
		}
	}
	return false
}

// isBoard reports whether a word has the shape of a FEN's first field.
func isBoard(word string) bool {
	const ranks = 8
	return strings.Count(word, "/") == ranks-1 && word[0] != '"'
}
