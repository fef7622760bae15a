package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
)

// matchFormat is that of a results file. A pair takes about a thousand bytes.
var matchFormat = Format{Name: "quorum-match", Version: 1, Title: "a results file of quorum match", MaxLine: 1 << 20}

// header is a file's first line.
type header struct {
	Format     string     `json:"format"`
	Version    int        `json:"version"`
	Conditions Conditions `json:"conditions"`
}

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
		reader := matchReader{choose: func(c Conditions) (*Match, error) { return choose(path, c) }}
		size, err := matchFormat.read(file, reader.header, reader.pair)
		if err == nil && size == 0 {
			err = errors.New("holds no results")
		}
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return matches, nil
}

// matchReader adds a file's pairs to the match that choose gives for its conditions.
type matchReader struct {
	choose func(Conditions) (*Match, error)
	match  *Match
}

func (r *matchReader) header(line []byte) error {
	var head header
	err := json.Unmarshal(line, &head)
	if test := head.Conditions.SPRT; err == nil && test != nil {
		err = test.Validate()
	}
	if err != nil {
		return fmt.Errorf("line 1 is damaged: %w", err)
	}
	r.match, err = r.choose(head.Conditions)
	return err
}

func (r *matchReader) pair(line []byte) error {
	var pair Pair
	if err := json.Unmarshal(line, &pair); err != nil {
		return err
	}
	if err := pair.validate(); err != nil {
		return err
	}
	r.match.Add(pair)
	return nil
}
