package results

import (
	"encoding/json"
	"errors"
	"fmt"
)

// Store keeps a match as it is played: in memory and, if asked, in a results file and a PGN file.
//
// A pair's games reach the PGN file before its line reaches the results file. So a kill at any
// moment leaves at most one unfinished pair at the end of each, which the next Open removes.
type Store struct {
	Match

	out, pgn *journal
}

// Open begins a match, or resumes the one that the results file holds. Either path may be empty.
// It refuses a file of other conditions, and one that another match has open.
func Open(conditions Conditions, outPath, pgnPath string) (_ *Store, err error) {
	s := &Store{Match: Match{Conditions: conditions}}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.Close())
		}
	}()
	if IsFile(pgnPath) {
		return nil, fmt.Errorf("%s holds results, not PGN", pgnPath)
	}
	var size int64
	if outPath != "" {
		if s.out, err = openJournal(outPath); err != nil {
			return nil, err
		}
		if size, err = read(s.out.content(), s.resume); err != nil {
			return nil, fmt.Errorf("%s: %w", outPath, err)
		}
		if err := s.out.cut(size); err != nil {
			return nil, err
		}
	}
	resumed := size > 0
	if pgnPath != "" {
		if s.pgn, err = openJournal(pgnPath); err != nil {
			return nil, err
		}
		if err := s.preparePGN(resumed); err != nil {
			return nil, err
		}
	}
	if !resumed {
		if err := s.writeLine(header{formatName, formatVersion, conditions}); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Store) resume(recorded Conditions) (*Match, error) {
	if err := recorded.Compare(s.Conditions); err != nil {
		return nil, fmt.Errorf("cannot be resumed, as it has %w", err)
	}
	return &s.Match, nil
}

// KeepsPGN reports whether Record has a use for a pair's games.
func (s *Store) KeepsPGN() bool {
	return s.pgn != nil
}

// Record saves a pair and its games, whose Event and Round tags come from [Conditions.Event]
// and [Round].
func (s *Store) Record(pair Pair, pgn []byte) error {
	if s.pgn != nil && len(pgn) > 0 {
		if err := s.pgn.append(pgn); err != nil {
			return err
		}
	}
	if err := s.writeLine(pair); err != nil {
		return err
	}
	s.Add(pair)
	return nil
}

func (s *Store) writeLine(value any) error {
	if s.out == nil {
		return nil
	}
	line, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.out.append(append(line, '\n'))
}

// Close frees the files for another match.
func (s *Store) Close() error {
	return errors.Join(s.out.close(), s.pgn.close())
}
