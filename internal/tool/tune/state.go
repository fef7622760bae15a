package tune

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/results"
)

var format = results.Format{Name: "quorum-tune", Version: 1, Title: "a file of quorum tune", MaxLine: 16 << 20}

// header is the file's first line.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Pairs is the length for which the steps are scheduled.
	Pairs      int                `json:"pairs"`
	Parameters []parameter        `json:"parameters"`
	Conditions results.Conditions `json:"conditions"`
}

// record is the line of one pair.
type record struct {
	Pair int `json:"pair"`
	// Lead is side A's wins less its losses.
	Lead     int `json:"lead"`
	Forfeits int `json:"forfeits,omitzero"`
	// Values are those after the pair, in the header's order.
	Values []float64 `json:"values"`
}

// state is a run so far, and the file that keeps it.
type state struct {
	spsa
	values   []float64
	played   map[int]bool
	forfeits int
	file     *files.Journal
}

// openState begins a run, or resumes the one that the file holds, on that one's schedule.
func openState(path string, pairs int, parameters []parameter, conditions results.Conditions) (*state, error) {
	s := &state{spsa: spsa{parameters: parameters, pairs: pairs, seed: conditions.Seed}, played: map[int]bool{}}
	for _, p := range parameters {
		s.values = append(s.values, p.Start)
	}
	var err error
	if s.file, err = files.OpenExclusive(path); err != nil {
		return nil, err
	}
	resumed, err := format.Resume(s.file, func(line []byte) error { return s.readHeader(line, conditions) }, s.readRecord)
	if err == nil && !resumed {
		err = results.AppendLine(s.file, header{format.Name, format.Version, pairs, parameters, conditions})
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), s.file.Close())
	}
	return s, nil
}

func (s *state) readHeader(line []byte, conditions results.Conditions) error {
	var head header
	if err := json.Unmarshal(line, &head); err != nil {
		return fmt.Errorf("line 1 is damaged: %w", err)
	}
	if err := checkPair(head.Pairs); err != nil {
		return fmt.Errorf("line 1 is damaged: %w", err)
	}
	if err := cmp.Or(compare(head.Parameters, s.parameters), head.Conditions.CompareSelfPlay(conditions)); err != nil {
		return fmt.Errorf("cannot be resumed, as it has %w", err)
	}
	s.pairs = head.Pairs
	return nil
}

// compare names the first difference between two lists of parameters.
func compare(recorded, given []parameter) error {
	for i, was := range recorded[:min(len(recorded), len(given))] {
		if now := given[i]; was != now {
			return fmt.Errorf("the parameter %q, not %q", was.line(was.Start), now.line(now.Start))
		}
	}
	if len(recorded) != len(given) {
		return fmt.Errorf("%d parameters, not %d", len(recorded), len(given))
	}
	return nil
}

func checkPair(number int) error {
	if number < 1 || number > results.MaxPairs {
		return fmt.Errorf("pairs count from 1 to %d, not %d", results.MaxPairs, number)
	}
	return nil
}

func (s *state) readRecord(line []byte) error {
	var r record
	if err := json.Unmarshal(line, &r); err != nil {
		return err
	}
	if err := checkPair(r.Pair); err != nil {
		return err
	}
	if len(r.Values) != len(s.parameters) {
		return fmt.Errorf("it has %d values for %d parameters", len(r.Values), len(s.parameters))
	}
	s.take(r)
	return nil
}

// learn moves the values by a pair's games, and returns once they are on the disk.
func (s *state) learn(pair results.Pair) error {
	r := record{Pair: pair.Number}
	for _, game := range pair.Games {
		switch game.Result {
		case results.Win:
			r.Lead++
		case results.Loss:
			r.Lead--
		}
		if forfeited(game) {
			r.Forfeits++
		}
	}
	r.Values = s.moved(s.values, r.Pair, r.Lead)
	if err := results.AppendLine(s.file, r); err != nil {
		return err
	}
	s.take(r)
	return nil
}

func forfeited(game results.Game) bool {
	return game.A.Forfeit != "" || game.B.Forfeit != ""
}

func (s *state) take(r record) {
	s.values, s.played[r.Pair] = r.Values, true
	s.forfeits += r.Forfeits
}

// games counts those that have been played.
func (s *state) games() int {
	return 2 * len(s.played)
}

// missing lists the pairs up to this one that are still to be played.
func (s *state) missing(last int) (pairs []int) {
	for pair := 1; pair <= last; pair++ {
		if !s.played[pair] {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}
