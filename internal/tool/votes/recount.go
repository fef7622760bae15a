package votes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/votelog"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// recount is one vote that is held again, with the log in the place of the members.
type recount struct {
	round voters.Round
	// verdicts holds each seat's logged verdicts. The voter sees one only after asking for it.
	verdicts [][]engine.Verdict
	// incomplete says that the voter wanted something that the log lacks.
	incomplete bool
}

// newRecount seats the config's members as a committee would in this phase. If none of the phase's
// members has a move, the others are better than none.
func newRecount(record *votelog.Record, cfg *config.Config, phase config.Phase) *recount {
	r := seatMembers(record, cfg, phase, false)
	for _, wider := range []struct {
		phase   config.Phase
		standby bool
	}{{phase, true}, {config.Phase{Master: phase.Master}, false}, {config.Phase{Master: phase.Master}, true}} {
		if slices.ContainsFunc(r.round.Seats, func(s voters.Seat) bool { return s.Ballot.Move != engine.NoMove }) {
			break
		}
		r = seatMembers(record, cfg, wider.phase, wider.standby)
	}
	return r
}

func seatMembers(record *votelog.Record, cfg *config.Config, phase config.Phase, callStandby bool) *recount {
	r := &recount{round: voters.Round{Seats: make([]voters.Seat, 0, len(cfg.Engines))}, verdicts: make([][]engine.Verdict, len(cfg.Engines))}
	// A log of version 1 has no chance, so its votes get some that is the same in every replay.
	r.round.Chance = cmp.Or(record.Chance, uint64(record.Time.UnixMilli()))
	if record.Model != nil && cfg.Human != nil {
		r.round.Model = *record.Model
	}
	ruledOut, master := record.Why.RuledOut, masterOf(record, cfg, phase)
	var late, inTime bool
	for i := range cfg.Engines {
		member := &cfg.Engines[i]
		if !phase.Seats(member.Name) {
			continue
		}
		if member.Name == master {
			r.round.Master = len(r.round.Seats)
		}
		seat := voters.Seat{Ballot: engine.Ballot{Member: member.Name, State: engine.Abstained}, Weight: member.Weight, Scale: member.Scale}
		switch logged := ballotOf(record, member.Name); {
		case member.Standby && !callStandby && member.Name != master && !slices.Contains(phase.Members, member.Name):
		case logged == nil || logged.Cause == engine.OnStandby:
			r.incomplete = true
		case !slices.Contains(ruledOut, logged.Move):
			seat.Ballot, seat.Thinking = logged.Scaled(member.Scale), logged.State == engine.Unneeded
			seat.Candidates, seat.Replies = logged.Lines()
			r.verdicts[len(r.round.Seats)] = seat.Ballot.Verdicts
			seat.Ballot.Member, seat.Ballot.Verdicts = member.Name, nil
			late, inTime = late || logged.State == engine.Provisional, inTime || seat.Thinking || len(logged.Verdicts) > 0
		}
		r.round.Seats = append(r.round.Seats, seat)
	}
	// The log does not say whether time was up. It was if a member was late, unless the round
	// went on to questions or ended early.
	if r.round.TimeUp = late && !inTime; r.round.TimeUp {
		for i := range r.round.Seats {
			r.round.Seats[i].Thinking = r.round.Seats[i].Ballot.State == engine.Provisional
		}
	}
	return r
}

// masterOf names the phase's master, or else the config's, or else the first member that sits and has a vote.
func masterOf(record *votelog.Record, cfg *config.Config, phase config.Phase) string {
	sits := func(name string) bool {
		logged := ballotOf(record, name)
		return name != "" && phase.Seats(name) && (logged == nil || logged.Cause != engine.SatOut)
	}
	for _, name := range []string{phase.Master, cfg.Master} {
		if sits(name) {
			return name
		}
	}
	for i := range cfg.Engines {
		if member := &cfg.Engines[i]; sits(member.Name) && (!member.Standby || len(phase.Members) > 0) {
			return member.Name
		}
	}
	return ""
}

func ballotOf(record *votelog.Record, member string) *votelog.Ballot {
	for i := range record.Ballots {
		if strings.EqualFold(record.Ballots[i].Member, member) {
			return &record.Ballots[i]
		}
	}
	return nil
}

// hold asks the voter until it plays. When the log has no more to give it, time is up.
func (r *recount) hold(voter voters.Voter) (move engine.Move, reason string) {
	lined := slices.ContainsFunc(r.round.Seats, func(s voters.Seat) bool { return len(s.Candidates) > 0 })
	r.incomplete = r.incomplete || voter.Pace().Candidates > 1 && !lined && r.round.Model.Doubt == ""
	for {
		decision := voter.Decide(r.round)
		switch {
		case decision.Action == voters.Play || r.round.TimeUp:
			r.incomplete = r.incomplete || decision.Reason.Rule == voters.NoModel && r.round.Model.Doubt == ""
			return decision.MoveIn(r.round), voters.Words(decision.Reason)
		case decision.Action == voters.Ask:
			r.round.TimeUp = !r.answer(decision.Questions) && len(decision.Predict) == 0
		default:
			r.round.TimeUp = !r.takeLatestLines()
		}
	}
}

// answer gives the voter the logged verdicts that it asks for, and reports whether any was new.
func (r *recount) answer(questions []voters.Question) (news bool) {
	r.round.Asked++
	for _, question := range questions {
		if question.Move == engine.NoMove || question.Reply != engine.NoMove {
			asked := func(v voters.Reply) bool { return v.Move == question.Move && v.Reply == question.Reply }
			r.incomplete = r.incomplete || question.Reply != engine.NoMove && !slices.ContainsFunc(r.round.Seats[question.Seat].Replies, asked)
			continue
		}
		about := func(v engine.Verdict) bool { return v.Move == question.Move }
		ballot, logged := &r.round.Seats[question.Seat].Ballot, r.verdicts[question.Seat]
		if i := slices.IndexFunc(logged, about); i < 0 {
			r.incomplete = true
		} else if !slices.ContainsFunc(ballot.Verdicts, about) {
			ballot.Verdicts, news = append(ballot.Verdicts, logged[i]), true
		}
	}
	return news
}

// takeLatestLines lets the latest line of each member that was stopped stand for its answer, and
// reports whether there were any such members.
func (r *recount) takeLatestLines() (news bool) {
	for i := range r.round.Seats {
		if seat := &r.round.Seats[i]; seat.Thinking {
			seat.Thinking, seat.Ballot.State = false, engine.Provisional
			r.incomplete, news = true, true
		}
	}
	return news
}
