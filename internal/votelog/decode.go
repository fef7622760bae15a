package votelog

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/quorum/quorum/plugins/engine"
)

// decode reads one line. A well-formed record is scanned, which is several times as fast as
// encoding/json; that has the last word on any other line. The record's strings share the line's memory.
func decode(line string) (Record, error) {
	s := scanner{rest: line}
	if record := s.record(); s.finished() {
		return record, nil
	}
	var record Record
	err := json.Unmarshal([]byte(line), &record)
	return record, err
}

// isCutShort reports whether a line is the beginning of some JSON.
func isCutShort(line string) bool {
	return errors.Is(json.NewDecoder(strings.NewReader(line)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}

// Room for the usual committee and line, so that their lists seldom grow.
const (
	usualMembers = 3
	usualLine    = 12
)

func (s *scanner) record() (r Record) {
	for key := range s.object {
		switch key {
		case "version":
			r.Version = s.integer()
		case "time":
			r.Time = s.time()
		case "game":
			r.Game = s.time()
		case "search":
			r.Search = Search(s.text())
		case "ply":
			r.Ply = s.integer()
		case "last":
			r.Last = s.move()
		case "fen":
			r.FEN = s.text()
		case "chess960":
			r.Chess960 = s.boolean()
		case "position":
			s.require(r.Position == nil)
			r.Position = s.position()
		case "move":
			r.Move = s.move()
		case "time_ms":
			r.TimeMS = int64(s.integer())
		case "policy":
			r.Policy = s.text()
		case "master":
			r.Master = s.text()
		case "reason":
			r.Reason = s.text()
		case "ballots":
			s.require(r.Ballots == nil)
			r.Ballots = listOf(s, usualMembers, s.ballot)
		default:
			s.giveUp()
		}
	}
	return r
}

func (s *scanner) position() *Position {
	var p Position
	for key := range s.object {
		switch key {
		case "notation":
			p.Notation = s.text()
		case "fen":
			p.FEN = s.text()
		case "moves":
			p.Moves = listOf(s, usualLine, s.move)
		default:
			s.giveUp()
		}
	}
	return &p
}

func (s *scanner) ballot() (b Ballot) {
	for key := range s.object {
		switch key {
		case "member":
			b.Member = s.text()
		case "state":
			b.State = engine.BallotState(s.text())
		case "weight":
			b.Weight = s.number()
		case "pv":
			b.PV = listOf(s, usualLine, s.move)
		case "verdicts":
			s.require(b.Verdicts == nil)
			b.Verdicts = listOf(s, 1, s.verdict)
		case "time_ms":
			b.TimeMS = int64(s.integer())
		case "fault":
			b.Fault = s.text()
		default:
			s.judgement(key, &b.judgement)
		}
	}
	return b
}

func (s *scanner) verdict() (j judgement) {
	for key := range s.object {
		s.judgement(key, &j)
	}
	return j
}

// judgement reads the value of one of a judgement's keys.
func (s *scanner) judgement(key string, j *judgement) {
	switch key {
	case "move":
		j.Move = s.move()
	case "cp":
		j.CP = new(s.integer())
	case "mate":
		j.Mate = new(s.integer())
	case "wdl":
		if wdl := listOf(s, len(j.WDL), s.integer); s.require(len(wdl) == len(j.WDL)) {
			j.WDL = (*[3]int)(wdl)
		}
	case "expected":
		j.Expected = new(s.number())
	case "depth":
		j.Depth = s.integer()
	default:
		s.giveUp()
	}
}

func (s *scanner) move() engine.Move {
	return engine.Move(s.text())
}
