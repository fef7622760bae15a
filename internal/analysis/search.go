// Package analysis holds what all of Quorum's analysis is made of: a position with the history that
// matters, a job for an engine, the search that comes back, and a score.
//
// Data goes one way through the packages beneath it. A plan (review, explore) gives jobs to the
// runner, which puts each search into the store. The package value turns searches into values, marks
// turns two values into a judgement, and render and annotate put the result into words, JSON and PGN.
package analysis

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// Runner has members search positions. Plans read the results from the store.
type Runner interface {
	// Members names the members, the judge first.
	Members() []string
	// Run runs jobs side by side, and returns when their searches are stored. A member that fails
	// leaves no search. An error means that the work cannot go on.
	Run(ctx context.Context, jobs ...Job) error
	// Fault returns why a member's latest job failed, or nil if it did not.
	Fault(member string) error
}

// Job asks a member to search a position.
type Job struct {
	At     Position
	Member string
	Limits Limits
	// Lines is how many lines are wanted, if more than one.
	Lines int
	// Again asks for a new search even if the store has one as long, since the member's hash table has learned something.
	Again bool
}

// Jobs returns one job for each member. Only the first, who is the judge, is asked for several lines.
func Jobs(members []string, job Job) []Job {
	jobs := make([]Job, len(members))
	for i, member := range members {
		job.Member = member
		jobs[i] = job
		job.Lines = 0
	}
	return jobs
}

// Limits end a search at the first that is reached. A limit of zero is absent.
type Limits struct {
	MoveTime time.Duration
	Nodes    int64
	Depth    int
}

// leastTime is the shortest search worth starting.
const leastTime = 10 * time.Millisecond

// Times returns the limits with a multiple of their time and nodes.
func (l Limits) Times(factor float64) Limits {
	const most = math.MaxInt64 / 2
	scaled := time.Duration(min(float64(l.MoveTime)*factor, most)).Round(time.Millisecond)
	l.MoveTime = max(scaled, min(l.MoveTime, leastTime))
	l.Nodes = int64(min(math.Ceil(float64(l.Nodes)*factor), most))
	return l
}

// EngineID is the store's number for an engine: a program with the options that change its answers.
type EngineID int64

// Search is what an engine reported about a position.
type Search struct {
	Engine EngineID
	// Limits are zero if the search was stopped before it reached them.
	Limits Limits
	// MultiPV is how many lines were asked for.
	MultiPV int
	Nodes   int64
	Time    time.Duration
	// Lines has the move that the engine chose first. It is never empty.
	Lines []Line
}

// Line is a move with what follows it, and its score for the side that plays it.
type Line struct {
	PV    []board.Move
	Score Score
	Bound Bound
	Depth int
	WDL   *engine.WDL
}

// Bound says how far a line's score can be trusted. Only an exact score is ever taken for a value.
type Bound uint8

// The bounds.
const (
	Exact Bound = iota
	LowerBound
	UpperBound
	NoScore
)

// Best returns the first line with an exact score.
func (s *Search) Best() (Line, bool) {
	return s.find(func(Line) bool { return true })
}

// About returns the line that gives a move an exact score.
func (s *Search) About(move board.Move) (Line, bool) {
	return s.find(func(line Line) bool { return line.PV[0] == move })
}

func (s *Search) find(fits func(Line) bool) (Line, bool) {
	if s != nil {
		for rank, line := range s.Lines {
			if line.Bound == Exact && fits(line) && !s.outdated(rank) {
				return line, true
			}
		}
	}
	return Line{}, false
}

// outdated reports whether a line is left over from an earlier depth, with a score that the engine has
// since found too high: it has preferred a line that scores less.
func (s *Search) outdated(rank int) bool {
	line := s.Lines[rank]
	return slices.ContainsFunc(s.Lines[:rank], func(preferred Line) bool {
		return preferred.Bound == Exact && preferred.Depth > line.Depth && preferred.Score < line.Score
	})
}

// Depth is that of the deepest line.
func (s *Search) Depth() int {
	return slices.MaxFunc(s.Lines, func(a, b Line) int { return a.Depth - b.Depth }).Depth
}

// Effort is how many times more work the search took than another by the same engine.
func (s *Search) Effort(other *Search) float64 {
	if s.Nodes > 0 && other.Nodes > 0 {
		return float64(s.Nodes) / float64(other.Nodes)
	}
	return float64(s.Time+1) / float64(other.Time+1)
}

// Answers reports whether the search has done all that a job asks of its engine.
func (s *Search) Answers(job Job) bool {
	had, want := s.Limits, job.Limits
	asLong := had != Limits{} && noLess(had.MoveTime, want.MoveTime) && noLess(had.Nodes, want.Nodes) && noLess(had.Depth, want.Depth)
	reached := reaches(s.Time, want.MoveTime) || reaches(s.Nodes, want.Nodes) || reaches(s.Depth(), want.Depth)
	return s.MultiPV >= job.Lines && (asLong || reached)
}

func noLess[T ~int | ~int64](limit, other T) bool { return limit == 0 || reaches(limit, other) }

func reaches[T ~int | ~int64](amount, limit T) bool { return limit > 0 && amount >= limit }

// Evidence is all that is stored about one position.
type Evidence struct {
	// Searches are in the order in which they were made.
	Searches []*Search
	// Played are moves from reviewed games, and Imported those that the user wants checked.
	Played, Imported []board.Move
}

// Main returns the search by an engine that counts: its latest, unless an earlier one was both clearly
// longer and deeper. One without an exact score counts only if there is no other. It may be nil.
func (e Evidence) Main(by EngineID) (main *Search) {
	const clearlyLonger = 1.5
	for _, search := range e.Searches {
		if search.Engine != by {
			continue
		}
		_, mainScored := main.Best()
		_, scored := search.Best()
		if !mainScored || scored && (main.Effort(search) < clearlyLonger || main.Depth() <= search.Depth()) {
			main = search
		}
	}
	return main
}
