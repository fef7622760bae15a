package round

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// The words that open a vote's line: before "bestmove", and now and then in an endless analysis.
const (
	finalVote   = "vote"
	interimVote = "so far"
)

// announce ends a round: the vote line, the winner's line, and the result.
func (r *round) announce(chosen choice) (Outcome, error) {
	if r.Root.Choices() == 0 {
		r.Request.Report(engine.Info{Score: &engine.Score{Mate: r.Root.Game().Position().InCheck()}})
		return Outcome{}, nil
	}
	result := engine.Result{Move: chosen.move, Ponder: r.reply(chosen), Vote: r.record(chosen, r.poll.TimeUp)}
	if r.Request.OnInfo != nil {
		r.Request.Report(engine.Info{Text: voteLine(finalVote, result.Move, result.Vote)})
		r.showLast(chosen)
	}
	if chosen.err != nil {
		return Outcome{}, chosen.err
	}
	return Outcome{Result: result, Pondering: r.pondering, Poll: r.poll, Evidence: r.human.evidence}, nil
}

// reply returns the move to ponder on: the winner's, or else that of any member who has one.
func (r *round) reply(chosen choice) engine.Move {
	for _, s := range slices.Concat([]*seat{chosen.by}, r.masterFirst()) {
		if s == nil || chosen.move == engine.NoMove {
			continue
		}
		replies := []engine.Move{s.own.Lines.About(chosen.move).Reply, s.answers[chosen.move]}
		if s.own.Result.Move == chosen.move {
			replies = slices.Insert(replies, 0, s.own.Result.Ponder)
		}
		for _, reply := range replies {
			if legal := r.Root.Reply(chosen.move, reply); legal != engine.NoMove {
				return legal
			}
		}
	}
	return engine.NoMove
}

// reportInterim gives the vote as it would be if the GUI stopped it now.
func (r *round) reportInterim() {
	r.stream.votedAt = r.alarm.now
	poll := r.poll
	poll.TimeUp = true
	if decision := r.decide(poll); decision.Leader >= 0 || r.Proof.Moves != nil {
		chosen := r.choose(decision)
		r.Request.Report(engine.Info{Text: voteLine(interimVote, chosen.move, r.record(chosen, true))})
	}
}

// record returns the vote as it stands. Unless time is up, those who still think were not needed.
func (r *round) record(chosen choice, timeUp bool) *engine.Vote {
	vote := &engine.Vote{Policy: string(r.Policy), Why: chosen.reason, Reason: voters.Words(chosen.reason)}
	for i, s := range r.seats {
		ballot := s.ballot
		ballot.PV = r.Root.Line(ballot.PV)
		if r.poll.Seats[i].Thinking && !timeUp && s != chosen.by {
			ballot.State, ballot.Cause, ballot.Fault = engine.Unneeded, "", ""
		}
		if vote.Ballots = append(vote.Ballots, ballot); i == r.Master {
			vote.Master = s.Name
		}
	}
	return vote
}

// voteLine puts a vote into one line, such as
//
//	vote e2e4 by majority (2 of 3 agree): a e2e4 +0.31/12; b e2e4 +0.18/14; c not needed
//
// A member's verdicts follow its ballot in brackets. The line avoids the word "depth", at which
// some clients cut the text and read on as UCI.
func voteLine(kind string, move engine.Move, vote *engine.Vote) string {
	var line strings.Builder
	write := func(words ...string) {
		for _, word := range words {
			line.WriteString(word)
		}
	}
	write(kind, " ", string(cmp.Or(move, "0000")), " by ", vote.Policy, " (", vote.Reason, ")")
	separator := ": "
	for _, b := range vote.Ballots {
		write(separator, b.Member)
		separator = "; "
		if b.Move != engine.NoMove {
			write(" ", string(b.Move))
		}
		if b.Score != nil {
			write(" ", b.Score.String(), "/", strconv.Itoa(b.Depth))
		} else if b.Depth > 0 {
			write(" ?/", strconv.Itoa(b.Depth))
		}
		switch b.State {
		case engine.Provisional:
			write(" unfinished")
		case engine.Unneeded:
			write(" not needed")
		case engine.Abstained:
			write(" abstains (", strings.Join(strings.Fields(b.Fault), " "), ")")
		case engine.Final:
		}
		before := " ["
		for _, verdict := range b.Verdicts {
			write(before, string(verdict.Move), " ", verdict.Score.String(), "/", strconv.Itoa(verdict.Depth))
			before = ", "
		}
		if len(b.Verdicts) > 0 {
			write("]")
		}
	}
	return line.String()
}
