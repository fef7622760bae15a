package exercise

import (
	"slices"
	"time"
)

const (
	day = 24 * time.Hour
	// turnsBetween is how many other exercises are set before a failed one comes back in the same run.
	turnsBetween = 3
)

// rests are how long an exercise stays away after one right answer, two in a row, and so on.
// The first is short of a day, so that it is due at the same hour tomorrow.
var rests = []time.Duration{day * 3 / 4, 3 * day, 7 * day, 21 * day, 60 * day}

// standing is how urgent an exercise is, the most urgent first.
type standing int

const (
	failed standing = iota
	due
	fresh
	justFailed
	resting
)

// Counts say how a set of exercises stands.
type Counts struct {
	// Again counts those that were failed or are due, New those never tried, and Solved the rest.
	Again, New, Solved int
}

// Next returns the exercise to set, if any is to be done today: one that was failed, one that is due, or else the first new one.
// One that was skipped waits behind all others.
func (t *Trainer) Next(exercises []Exercise) (next Exercise, counts Counts, found bool) {
	history := map[uint64][]int{}
	for i, attempt := range t.attempts {
		key := attempt.At.Board().Key()
		history[key] = append(history[key], i)
	}
	var best [3]int
	for _, e := range exercises {
		attempts := history[e.Key]
		s := t.standing(e, attempts)
		switch s {
		case resting:
			counts.Solved++
			continue
		case fresh:
			counts.New++
		default:
			counts.Again++
		}
		order := [3]int{slices.Index(t.skipped, e.Key), int(s)}
		if attempts != nil {
			order[2] = attempts[len(attempts)-1]
		}
		if !found || slices.Compare(order[:], best[:]) < 0 {
			next, best, found = e, order, true
		}
	}
	return next, counts, found
}

// Skip puts an exercise that has not been answered behind all others, for this run.
func (t *Trainer) Skip(e Exercise) {
	t.pass(e.Key)
	t.skipped = append(t.skipped, e.Key)
}

// pass ends a position's turn.
func (t *Trainer) pass(key uint64) {
	t.turn++
	t.skipped = slices.DeleteFunc(t.skipped, func(skipped uint64) bool { return skipped == key })
}

// standing reads an exercise's attempts, which are given by their indices.
func (t *Trainer) standing(e Exercise, attempts []int) standing {
	if attempts == nil {
		return fresh
	}
	last, streak := attempts[len(attempts)-1], 0
	for streak < min(len(attempts), len(rests)) && t.right(e, t.attempts[attempts[len(attempts)-1-streak]]) {
		streak++
	}
	switch {
	case streak > 0 && time.Since(t.attempts[last].Time) < rests[streak-1]:
		return resting
	case streak > 0:
		return due
	case t.answeredAt[e.Key] == 0 || t.turn-t.answeredAt[e.Key] >= turnsBetween:
		return failed
	default:
		return justFailed
	}
}
