package exercise

import (
	"cmp"
	"slices"
	"time"
)

const (
	day = 24 * time.Hour
	// answersBetween is how many other answers are given before a failed exercise comes back in the same run.
	answersBetween = 3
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
// One that was set and not answered waits behind all others.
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
		if !found || slices.CompareFunc(order[:], best[:], cmp.Compare) < 0 {
			next, best, found = e, order, true
		}
	}
	if found {
		t.skipped = append(slices.DeleteFunc(t.skipped, func(key uint64) bool { return key == next.Key }), next.Key)
	}
	return next, counts, found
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
	case last < t.earlier || len(t.attempts)-1-last >= answersBetween:
		return failed
	default:
		return justFailed
	}
}
