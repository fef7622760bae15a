package pgn

import (
	"fmt"
	"io"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/textfile"
)

// maxEPDLineMB bounds one line of an EPD file. A file may have any size.
const maxEPDLineMB = 1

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
	lines    *textfile.Lines
	chess960 bool
}

// NewEPDReader reads records from r. Errors call it file.
func NewEPDReader(r io.Reader, file string, options Options) *EPDReader {
	return &EPDReader{lines: textfile.NewLines(r, file, options.Encoding, maxEPDLineMB), chess960: options.Chess960}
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
		record, err := parseEPD(text, r.chess960)
		if err != nil {
			return Record{}, r.lines.Blame(err)
		}
		record.Line = r.lines.Number()
		return record, nil
	}
}

func parseEPD(text string, chess960 bool) (record Record, err error) {
	fields, rest := cutFEN(withoutLabel(text))
	if record.Operations, err = parseOperations(rest); err != nil {
		return Record{}, err
	}
	if record.Position, err = fields.position(record.Operations, chess960); err != nil {
		return Record{}, err
	}
	// As in UCI's position command, the moves that come straight after a FEN lead to the position.
	if next, _ := cutField(rest); next == "moves" {
		for _, word := range record.Operations[next] {
			move, err := record.Position.ParseSAN(word)
			if err != nil {
				return Record{}, fmt.Errorf("moves: %w", err)
			}
			record.Position.Play(move)
		}
	}
	return record, nil
}

// IsEPD reports whether a file that starts with head holds EPD and not PGN:
// whether some line starts with a board before any starts with a tag.
func IsEPD(head []byte) bool {
	for line := range strings.Lines(textfile.Text(head)) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			return false
		}
		if first, _ := cutField(withoutLabel(line)); isBoard(first) {
			return true
		}
	}
	return false
}
