package results

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

const (
	formatName    = "quorum-match"
	formatVersion = 1
	// maxLine is the size of the longest line, in bytes. A pair takes about a thousand.
	maxLine = 1 << 20
)

// header is a file's first line.
type header struct {
	Format     string     `json:"format"`
	Version    int        `json:"version"`
	Conditions Conditions `json:"conditions"`
}

// headerStart is how every results file begins.
const headerStart = `{"format":"` + formatName + `"`

var errNotResults = errors.New("not a results file of quorum match")

// Merge reads results files into one Match for each pairing, in order of first appearance.
// It refuses files whose conditions do not belong together.
func Merge(paths ...string) ([]*Match, error) {
	var matches []*Match
	source := map[*Match]string{}
	choose := func(path string, conditions Conditions) (*Match, error) {
		for _, match := range matches {
			known, compare := match.Conditions, conditions.compareInTable
			samePairing := known.A.Name == conditions.A.Name && known.B.Name == conditions.B.Name
			if samePairing {
				compare = conditions.Compare
			}
			if err := compare(known); err != nil {
				return nil, fmt.Errorf("cannot be merged with %s, as it has %w", source[match], err)
			}
			if samePairing {
				return match, nil
			}
		}
		match := &Match{Conditions: conditions}
		matches, source[match] = append(matches, match), path
		return match, nil
	}
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		size, err := read(file, func(c Conditions) (*Match, error) { return choose(path, c) })
		if err == nil && size == 0 {
			err = errors.New("holds no results")
		}
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return matches, nil
}

// read adds a file's pairs to the match that choose gives for its conditions, and returns the
// size of its whole lines. A last line with no end was torn by a kill, and is ignored.
func read(r io.Reader, choose func(Conditions) (*Match, error)) (size int64, err error) {
	lines := bufio.NewReaderSize(r, maxLine)
	var match *Match
	for number := 1; ; number++ {
		line, err := lines.ReadSlice('\n')
		switch {
		case number == 1 && !agree(line, []byte(headerStart)):
			return 0, errNotResults
		case errors.Is(err, io.EOF):
			return size, nil
		case errors.Is(err, bufio.ErrBufferFull):
			return 0, fmt.Errorf("line %d is longer than %d bytes", number, maxLine)
		case err != nil:
			return 0, err
		case number == 1:
			if match, err = readHeader(line, choose); err != nil {
				return 0, err
			}
		case len(bytes.TrimSpace(line)) > 0:
			if err := readPair(line, match); err != nil {
				return 0, fmt.Errorf("line %d is damaged: %w", number, err)
			}
		}
		size += int64(len(line))
	}
}

func readHeader(line []byte, choose func(Conditions) (*Match, error)) (*Match, error) {
	var head header
	err := json.Unmarshal(line, &head)
	if head.Version > formatVersion {
		return nil, fmt.Errorf("has version %d, and this Quorum reads up to version %d", head.Version, formatVersion)
	}
	if test := head.Conditions.SPRT; err == nil && test != nil {
		err = test.Validate()
	}
	if err != nil {
		return nil, fmt.Errorf("line 1 is damaged: %w", err)
	}
	return choose(head.Conditions)
}

func readPair(line []byte, match *Match) error {
	var pair Pair
	if err := json.Unmarshal(line, &pair); err != nil {
		return err
	}
	if err := pair.validate(); err != nil {
		return err
	}
	match.Add(pair)
	return nil
}

// agree reports whether one text is a prefix of the other.
func agree(a, b []byte) bool {
	return bytes.HasPrefix(a, b) || bytes.HasPrefix(b, a)
}
