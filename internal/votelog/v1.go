package votelog

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// Version 1 gave reasons and faults only in words, and told games apart only by when they began.
// This file guesses the rest. Its words are those of stored logs, and so never change.

var (
	v1Rules = map[string]engine.Rule{
		"the only legal move": voters.OnlyMove, "mate in one": voters.MateInOne, "no member has a move, so the built-in engine plays": voters.StandIn,
	}
	v1Causes = map[string]engine.Cause{
		"was too late": engine.Late, "was not ready": engine.Late, "on standby": engine.OnStandby,
		"sits out": engine.SatOut, "does not play Chess960": engine.SatOut, "": engine.SatOut,
	}
	v1Chances = regexp.MustCompile(`^(?:(?:the master|([^;]*)) expects most, ([\d.]+)%|examined, ([\d.]+)% against ([\d.]+)% for (\S+))$`)
)

// fromV1 fills in the values that a record of version 1 lacks. A reason that nothing depends on stays text.
func (r *Record) fromV1() {
	r.Why = engine.Reason{Rule: v1Rules[r.Reason], Text: r.Reason}
	list, proved := strings.CutSuffix(r.Reason, " would allow mate in one")
	if strings.HasPrefix(r.Reason, "the tables give ") {
		_, list, proved = strings.Cut(r.Reason, ", and rule out ")
	}
	if proved {
		for move := range strings.SplitSeq(list, " and ") {
			r.Why.RuledOut = append(r.Why.RuledOut, engine.Move(move))
		}
	} else if strings.Contains(r.Reason, "%") && r.Policy != "script" {
		r.readV1Chances()
	}
	for i := range r.Ballots {
		b := &r.Ballots[i]
		if words, _, _ := strings.Cut(b.Fault, ":"); words == "has no move" && r.Move == engine.NoMove {
			b.Cause = engine.Declined
		} else if b.State == engine.Abstained {
			b.Cause = cmp.Or(v1Causes[words], engine.Failed)
		}
	}
}

// readV1Chances takes the expected results out of a reason, so that they can be said from either side.
func (r *Record) readV1Chances() {
	found := v1Chances.FindStringSubmatch(r.Reason)
	if found == nil {
		return
	}
	expected, _ := strconv.ParseFloat(found[2]+found[3], 64)
	rival, _ := strconv.ParseFloat(found[4], 64)
	r.Why = engine.Reason{Rule: voters.ExpectsMost, Member: found[1], Expected: min(expected/100, 1), Rival: min(rival/100, 1), Move: engine.Move(found[5])}
	if r.Why.Move != engine.NoMove {
		r.Why.Rule = voters.Examined
	}
}

// line is a run of records in which each position arises from the move before.
type line struct {
	records []Record
	// first and last are the places of its ends among all the records.
	first, last int
	// after is the position after its last move, if the rules are known and the move is legal.
	after *board.Position
}

// untangle tells apart, by their moves, games that began at the same instant.
//
// A break in the moves does not end a game: a GUI may take back, play from its book or jump about
// in analysis. So two lines are two games only if they overlap, or the later one starts afresh.
func untangle(records []Record) (games [][]Record) {
	var joined []*line
	for _, next := range traceLines(records) {
		var before *line
		for _, game := range joined {
			if game.last < next.first && (before == nil || game.last > before.last) {
				before = game
			}
		}
		if before == nil || next.records[0].OpensGame() {
			joined = append(joined, next)
		} else {
			before.records, before.last = append(before.records, next.records...), next.last
		}
	}
	for _, game := range joined {
		games = append(games, game.records)
	}
	return games
}

func traceLines(records []Record) (lines []*line) {
	for place, record := range records {
		at := record.board()
		i := slices.IndexFunc(lines, func(l *line) bool { return l.leadsTo(record, at) })
		if i < 0 {
			i, lines = len(lines), append(lines, &line{first: place})
		}
		l := lines[i]
		l.records, l.last, l.after = append(l.records, record), place, play(at, record.Move)
	}
	return lines
}

// leadsTo reports whether a record, whose position is at, is the line's next.
func (l *line) leadsTo(next Record, at *board.Position) bool {
	last := l.records[len(l.records)-1]
	plies := next.Ply - last.Ply
	// A committee plays one side of a game, or both, from start to end.
	if plies != 1 && plies != 2 || len(l.records) > 1 && plies != l.records[1].Ply-l.records[0].Ply {
		return false
	}
	if last.Position != nil && next.Position != nil {
		played := append(slices.Clip(last.Position.Moves), last.Move)
		return len(next.Position.Moves) >= len(played) && slices.Equal(next.Position.Moves[:len(played)], played)
	}
	reached := l.after
	if plies == 2 {
		reached = play(reached, next.Last)
	}
	return reached != nil && at != nil && reached.Key() == at.Key()
}

// board returns the position that was voted on, or nil under unchecked rules.
func (r Record) board() *board.Position {
	at, err := board.ParseFEN(r.FEN)
	if err != nil {
		return nil
	}
	return &at
}

// play returns the position after a move, or nil if there is none.
func play(at *board.Position, text engine.Move) *board.Position {
	if at == nil {
		return nil
	}
	move, err := at.ParseUCI(string(text))
	if err != nil {
		return nil
	}
	return new(at.After(move))
}
