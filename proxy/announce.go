package proxy

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// The words that open a vote's line: before "bestmove", and after each examination in an endless analysis.
const (
	finalVote   = "vote"
	interimVote = "so far"
)

// announce ends a round: the vote line, the winner's line, and the result.
func (r *round) announce(decision voters.Decision) engine.Result {
	winner := r.seats[decision.Leader]
	result := engine.Result{Move: winner.ballot.Move, Vote: r.vote(decision)}
	if pv := result.Vote.Ballots[decision.Leader].PV; len(pv) > 1 {
		result.Ponder = pv[1]
	}
	winner.task.read(func(p *progress) {
		if p.result.Move == result.Move {
			result.Ponder = r.root.reply(result.Move, cmp.Or(p.result.Ponder, result.Ponder))
		}
	})
	set, _ := r.stream.gather(r, decision.Leader)
	r.publish(result, set)
	return result
}

// announceUnvoted ends a round with a move that no member proposed.
func (r *round) announceUnvoted(reason string, line engine.Info, ponder engine.Move) engine.Result {
	move, _ := r.root.read(line.PV[0])
	result := engine.Result{Move: move, Ponder: r.root.reply(move, ponder), Vote: r.vote(unvoted(reason))}
	r.publish(result, []engine.Info{line})
	return result
}

// unvoted stands in for the voter's decision when no member's move is played.
func unvoted(reason string) voters.Decision {
	return voters.Decision{Action: voters.Play, Leader: -1, Reason: reason}
}

func (r *round) publish(result engine.Result, set []engine.Info) {
	if r.request.OnInfo == nil {
		return
	}
	r.request.Report(engine.Info{Text: voteLine(finalVote, result.Move, result.Vote)})
	if set[0].Score == nil {
		set[0].Score = r.bestKnownScore(result.Move)
	}
	r.stream.report(r, set)
}

// bestKnownScore stands in for a winner without a score, since some GUIs insist on one: another
// member's for the same move, or else anyone's for the position, or else a draw.
func (r *round) bestKnownScore(move engine.Move) *engine.Score {
	var own, other *engine.Score
	for _, s := range r.seats {
		if s.task != nil {
			s.task.read(func(p *progress) {
				own, other = cmp.Or(own, p.lines.about(move).Score), cmp.Or(other, s.ballot.Score, p.lines.score)
			})
		}
	}
	known := cmp.Or(own, other, &engine.Score{})
	return &engine.Score{Value: known.Value, Mate: known.Mate}
}

// vote returns the record of the round as it stands.
func (r *round) vote(decision voters.Decision) *engine.Vote {
	vote := &engine.Vote{Policy: string(r.policy), Reason: decision.Reason, Ballots: make([]engine.Ballot, len(r.seats))}
	for i, s := range r.seats {
		ballot := s.ballot
		ballot.PV = r.root.line(ballot.PV)
		if r.poll.Seats[i].Thinking && !r.poll.TimeUp && i != decision.Leader {
			ballot.State, ballot.Fault = engine.Unneeded, ""
		}
		vote.Ballots[i] = ballot
		if i == r.poll.Master {
			vote.Master = ballot.Member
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
