package results

import (
	"iter"
	"slices"
	"time"

	"github.com/quorum/quorum/internal/stats"
)

// Match is all that is known of one pairing.
type Match struct {
	Conditions Conditions
	// Main is A against B, and Null is B against itself.
	Main, Null Tally
}

// Add counts a pair, unless one of its number has been counted.
func (m *Match) Add(pair Pair) {
	m.Tally(pair.Null).add(pair)
}

// Tally returns the null test's tally or the main one.
func (m *Match) Tally(null bool) *Tally {
	if null {
		return &m.Null
	}
	return &m.Main
}

// Decided reports whether the match is a sequential test that has reached a decision.
func (m *Match) Decided() bool {
	test := m.Conditions.SPRT
	return test != nil && stats.Judge(test.LLR(m.Main.Pairs)) != stats.Undecided
}

// Tally sums pairs from A's side. It keeps one byte of each.
type Tally struct {
	Pairs               stats.Pairs
	Wins, Draws, Losses int
	A, B                SideTally
	// Unforfeited are the pairs in which neither game was a forfeit.
	Unforfeited stats.Pairs
	// DroppedLinks sums those of the pairs.
	DroppedLinks int
	// Repeats counts the pairs that were left out because their number had been counted.
	Repeats int
	// Workers has the part of each of a pool's workers, by its name.
	Workers map[string]WorkerTally

	// scores holds A's half points in each pair, by the pair's number.
	scores []int8
}

const unplayed = -1

// WorkerTally sums the pairs that one worker has played.
type WorkerTally struct {
	Pairs    stats.Pairs
	Forfeits int
	// Nodes and Time are those of both sides' searches.
	Nodes int64
	Time  time.Duration
	// TimeScale is that of its latest pair.
	TimeScale float64
}

// SideTally sums one side's part in a match.
type SideTally struct {
	Usage
	Forfeits map[Forfeit]int
	// FirstForfeit is the reason for the first of them.
	FirstForfeit string
}

// Has reports whether the pair of this number has been counted.
func (t *Tally) Has(number int) bool {
	return number < len(t.scores) && t.scores[number] != unplayed
}

// History yields the counts as they stood after each pair, in the order of the pairs' numbers.
func (t *Tally) History() iter.Seq[stats.Pairs] {
	return func(yield func(stats.Pairs) bool) {
		var pairs stats.Pairs
		for _, score := range t.scores {
			if score == unplayed {
				continue
			}
			if pairs[score]++; !yield(pairs) {
				return
			}
		}
	}
}

func (t *Tally) add(pair Pair) {
	if t.Has(pair.Number) {
		t.Repeats++
		return
	}
	var score int8
	forfeited := false
	for _, game := range pair.Games {
		score += int8(slices.Index(byHalfPoints, game.Result))
		forfeited = forfeited || game.A.Forfeit != "" || game.B.Forfeit != ""
		t.A.count(game.A, game.Reason)
		t.B.count(game.B, game.Reason)
		switch game.Result {
		case Win:
			t.Wins++
		case Loss:
			t.Losses++
		case Draw:
			t.Draws++
		}
	}
	t.Pairs[score]++
	if !forfeited {
		t.Unforfeited[score]++
	}
	if pair.Worker != "" {
		t.countWorker(pair, score)
	}
	t.DroppedLinks += pair.DroppedLinks
	for len(t.scores) <= pair.Number {
		t.scores = append(t.scores, unplayed)
	}
	t.scores[pair.Number] = score
}

func (t *Tally) countWorker(pair Pair, score int8) {
	if t.Workers == nil {
		t.Workers = map[string]WorkerTally{}
	}
	w := t.Workers[pair.Worker]
	w.Pairs[score]++
	w.TimeScale = pair.TimeScale
	for _, game := range pair.Games {
		w.Nodes += game.A.Nodes + game.B.Nodes
		w.Time += game.A.Time + game.B.Time
		if game.A.Forfeit != "" || game.B.Forfeit != "" {
			w.Forfeits++
		}
	}
	t.Workers[pair.Worker] = w
}

func (s *SideTally) count(part Part, reason string) {
	s.add(part.Usage)
	if part.Forfeit == "" {
		return
	}
	if s.Forfeits == nil {
		s.Forfeits, s.FirstForfeit = map[Forfeit]int{}, reason
	}
	s.Forfeits[part.Forfeit]++
}
