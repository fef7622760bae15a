package policy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/quorum/quorum/internal/spelling"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// The kinds of record that a script sees. The functions below give values in the order of the fields.
var (
	roundKind     = &kind{"round", []string{"ballots", "master", "thinking", "time_up", "asked", "pieces", "move_number", "in_check", "likely"}}
	ballotKind    = &kind{"ballot", []string{"member", "move", "weight", "expected", "cp", "mate", "depth", "pv", "final", "verdicts", "rank", "candidates"}}
	verdictKind   = &kind{"verdict", []string{"move", "expected", "cp", "mate", "depth"}}
	candidateKind = &kind{"candidate", []string{"move", "expected", "cp", "mate", "depth", "pv"}}
	likelyKind    = &kind{"likely", []string{"move", "share"}}
	thinkerKind   = &kind{"thinker", []string{"member", "weight", "rank"}}
)

// ranked returns the seats that qualify, in the order in which they win ties.
func ranked(r voters.Round, qualifies func(*voters.Seat) bool) []int {
	seats := make([]int, 0, len(r.Seats))
	for seat := range r.Seats {
		switch {
		case !qualifies(&r.Seats[seat]):
		case seat == r.Master:
			seats = slices.Insert(seats, 0, seat)
		default:
			seats = append(seats, seat)
		}
	}
	return seats
}

// proposers returns the seats that have a move, by rank.
func proposers(r voters.Round) []int {
	return ranked(r, func(s *voters.Seat) bool { return s.Ballot.Move != engine.NoMove })
}

func thinkers(r voters.Round) []int {
	return ranked(r, func(s *voters.Seat) bool { return s.Thinking })
}

func roundValue(r voters.Round, facts *Facts) starlark.Value {
	ballots := listOf(proposers(r), func(seat int) starlark.Value { return ballotValue(&r.Seats[seat], rank(r, seat)) })
	thinking := listOf(thinkers(r), func(seat int) starlark.Value {
		return thinkerKind.of(starlark.String(r.Seats[seat].Ballot.Member), starlark.Float(r.Seats[seat].Weight), rank(r, seat))
	})
	var master, pieces, moveNumber, inCheck starlark.Value = starlark.None, starlark.None, starlark.None, starlark.None
	if r.Master >= 0 && r.Master < len(r.Seats) {
		master = starlark.String(r.Seats[r.Master].Ballot.Member)
	}
	if facts != nil {
		pieces, moveNumber, inCheck = starlark.MakeInt(facts.Pieces), starlark.MakeInt(facts.MoveNumber), starlark.Bool(facts.InCheck)
	}
	likely := listOf(r.Model.Likely, func(m engine.MoveShare) starlark.Value {
		return likelyKind.of(starlark.String(m.Move), starlark.Float(m.Share))
	})
	return roundKind.of(ballots, master, thinking, starlark.Bool(r.TimeUp), starlark.MakeInt(r.Asked), pieces, moveNumber, inCheck, likely)
}

// rank is a seat's place in the order that wins ties, from 0 for the master.
func rank(r voters.Round, seat int) starlark.Value {
	switch {
	case seat == r.Master:
		seat = 0
	case seat < r.Master:
		seat++
	}
	return starlark.MakeInt(seat)
}

func ballotValue(seat *voters.Seat, rank starlark.Value) starlark.Value {
	b := &seat.Ballot
	expected, cp, mate, depth := evaluationValues(b.Evaluation)
	candidates := listOf(candidatesOf(seat), func(c voters.Candidate) starlark.Value {
		expected, cp, mate, depth := evaluationValues(c.Evaluation)
		return candidateKind.of(starlark.String(c.Move), expected, cp, mate, depth, lineValue(c.Move, c.PV))
	})
	verdicts := listOf(b.Verdicts, func(v engine.Verdict) starlark.Value {
		expected, cp, mate, depth := evaluationValues(v.Evaluation)
		return verdictKind.of(starlark.String(v.Move), expected, cp, mate, depth)
	})
	return ballotKind.of(starlark.String(b.Member), starlark.String(b.Move), starlark.Float(seat.Weight),
		expected, cp, mate, depth, lineValue(b.Move, b.PV), starlark.Bool(b.State == engine.Final), verdicts, rank, candidates)
}

// candidatesOf returns a seat's lines, which are just its ballot unless it has several.
func candidatesOf(seat *voters.Seat) []voters.Candidate {
	if b := &seat.Ballot; len(seat.Candidates) == 0 && b.Move != engine.NoMove {
		return []voters.Candidate{{Verdict: engine.Verdict{Move: b.Move, Evaluation: b.Evaluation}, PV: b.PV}}
	}
	return seat.Candidates
}

func lineValue(first engine.Move, line []engine.Move) starlark.Value {
	if len(line) == 0 {
		line = []engine.Move{first}
	}
	return listOf(line, func(move engine.Move) starlark.Value { return starlark.String(move) })
}

// evaluationValues gives None for what is unknown.
func evaluationValues(e engine.Evaluation) (expected, cp, mate, depth starlark.Value) {
	expected, cp, mate, depth = starlark.None, starlark.None, starlark.None, starlark.None
	if e.Depth > 0 {
		depth = starlark.MakeInt(e.Depth)
	}
	switch {
	case e.Score == nil:
	case e.Score.Mate:
		expected, mate = starlark.Float(e.Expected), starlark.MakeInt(e.Score.Value)
	default:
		expected, cp = starlark.Float(e.Expected), starlark.MakeInt(e.Score.Value)
	}
	return expected, cp, mate, depth
}

func listOf[T any](items []T, convert func(T) starlark.Value) *starlark.List {
	values := make([]starlark.Value, len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	list := starlark.NewList(values)
	list.Freeze()
	return list
}

// A kind names a record and its fields.
type kind struct {
	name   string
	fields []string
}

func (k *kind) of(values ...starlark.Value) *record { return &record{k, values} }

// A record is a Starlark value with fields. Unlike starlarkstruct's, it sorts no names when it is made,
// which happens for every ballot of every decision.
type record struct {
	kind   *kind
	values []starlark.Value
}

func (r *record) Type() string          { return r.kind.name }
func (r *record) Truth() starlark.Bool  { return true }
func (r *record) Freeze()               {} // It is made of frozen values.
func (r *record) AttrNames() []string   { return slices.Clone(r.kind.fields) }
func (r *record) Hash() (uint32, error) { return 0, errors.New("unhashable type: " + r.kind.name) }

func (r *record) Attr(name string) (starlark.Value, error) {
	if i := slices.Index(r.kind.fields, name); i >= 0 {
		return r.values[i], nil
	}
	return nil, fmt.Errorf("a %s has no field %q: %s", r.kind.name, name, spelling.Advice(name, r.kind.fields))
}

func (r *record) String() string {
	fields := make([]string, len(r.values))
	for i, value := range r.values {
		fields[i] = r.kind.fields[i] + " = " + value.String()
	}
	return r.kind.name + "(" + strings.Join(fields, ", ") + ")"
}
