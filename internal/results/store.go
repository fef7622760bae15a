package results

import (
	"errors"
	"fmt"

	"github.com/quorum/quorum/internal/files"
)

// Store keeps a match as it is played: in memory and, if asked, in a results file and a PGN file.
// The results file is its own, while other matches and shards may share the PGN file.
//
// A pair's games reach the PGN file before its line reaches the results file. So a kill at any
// moment leaves at most one unfinished pair in each, which the resumed match replaces.
type Store struct {
	Match

	out, pgn *files.Journal
	// unrecorded are the games in the PGN file that a kill may have left.
	unrecorded []storedGame
}

// Open begins a match, or resumes the one that the results file holds. Either path may be empty.
// It refuses a results file of other conditions, and one that another match has open.
func Open(conditions Conditions, outPath, pgnPath string) (_ *Store, err error) {
	plan := files.Plan{Outputs: []files.Output{
		{Path: outPath, Mode: files.Resume},
		{Path: pgnPath, Mode: files.AddGames},
	}}
	if err := plan.Check(); err != nil {
		return nil, err
	}
	s := &Store{Match: Match{Conditions: conditions}}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.Close())
		}
	}()
	resumed := false
	if outPath != "" {
		if resumed, err = s.openResults(outPath); err != nil {
			return nil, err
		}
	}
	if pgnPath != "" {
		if s.pgn, err = files.OpenShared(pgnPath, gameEnding); err != nil {
			return nil, err
		}
	}
	if !resumed {
		err = s.writeLine(header{matchFormat.Name, matchFormat.Version, conditions})
	} else if s.pgn != nil {
		err = s.pgn.Hold(s.surveyPGN)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// openResults claims the results file, and takes up the pairs that it holds.
func (s *Store) openResults(path string) (resumed bool, err error) {
	s.out, err = files.OpenExclusive(path)
	if errors.Is(err, files.ErrBusy) {
		return false, fmt.Errorf("%s: another match is writing to it; give each match and each shard its own --out", path)
	}
	if err != nil {
		return false, err
	}
	reader := matchReader{choose: s.resume}
	if resumed, err = matchFormat.Resume(s.out, reader.header, reader.pair); err != nil {
		return false, fmt.Errorf("%s: %w", path, err)
	}
	return resumed, nil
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
		if err := s.pgn.Hold(func() error { return s.dropEarlierGames(pair.Number) }); err != nil {
			return err
		}
		if err := save(s.pgn, pgn); err != nil {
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
	return AppendLine(s.out, value)
}

// save returns once the records are on the disk.
func save(file *files.Journal, records []byte) error {
	if err := file.Append(records); err != nil {
		return err
	}
	return file.Sync()
}

// Close frees the files for another match.
func (s *Store) Close() error {
	return errors.Join(s.out.Close(), s.pgn.Close())
}
