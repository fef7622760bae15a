package votelog

import (
	"slices"
	"strings"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// This file reads what a log says only in words: a ballot's fault and a record's reason. The words
// are the committee's, and stored logs hold them, so a case may be added here but none removed.

// Conduct is how a member took part in a vote.
type Conduct int

// The kinds of conduct.
const (
	// Answered is an answer in time.
	Answered Conduct = iota
	// Late is no answer in time. The member's latest line, if it had one, counted.
	Late
	// Unneeded is a member that was not waited for, as it could not change the move.
	Unneeded
	// OnStandby is a member that was not called.
	OnStandby
	// SatOut is a member that had no thread, or does not play this game.
	SatOut
	// Failed is a crash, an illegal move or the like.
	Failed
)

// Conduct says how the member of one of the record's ballots took part.
func (r Record) Conduct(b *Ballot) Conduct {
	switch {
	case b.State == engine.Unneeded:
		return Unneeded
	case b.State == engine.Provisional, b.Fault == "was too late", b.Fault == "was not ready":
		return Late
	case b.State != engine.Abstained, b.Fault == "has no move" && r.Move == engine.NoMove:
		return Answered
	case b.Fault == "on standby":
		return OnStandby
	case b.Fault == "", strings.HasPrefix(b.Fault, "sits out"), b.Fault == "does not play Chess960":
		return SatOut
	default:
		return Failed
	}
}

// Proposal returns the ballot's move if that counted in the vote, and else NoMove.
func (b *Ballot) Proposal() engine.Move {
	if b.State != engine.Final && b.State != engine.Provisional {
		return engine.NoMove
	}
	return b.Move
}

// Settled reports whether no policy had a say: the move is that of the rules, a proof or the stand-in.
func (r Record) Settled() bool {
	proposed := slices.ContainsFunc(r.Ballots, func(b Ballot) bool { return b.Move == r.Move })
	return !proposed || r.Move == engine.NoMove || r.Reason == "the only legal move" || r.Reason == "mate in one" ||
		strings.HasPrefix(r.Reason, "no member has a move") || slices.Contains(r.RuledOut(), r.Move)
}

// RuledOut returns the proposals that a proof took out of the vote.
func (r Record) RuledOut() (moves []engine.Move) {
	list, found := strings.CutSuffix(r.Reason, " would allow mate in one")
	if strings.HasPrefix(r.Reason, "the tables give ") {
		_, list, found = strings.Cut(r.Reason, ", and rule out ")
	}
	if !found {
		return nil
	}
	for move := range strings.SplitSeq(list, " and ") {
		moves = append(moves, engine.Move(move))
	}
	return moves
}

// Scaled returns the ballot as a committee would have had it if the member had this scale.
// Unlike those in the log, its expected results are not rounded.
func (b *Ballot) Scaled(scale voters.Scale) engine.Ballot {
	ballot := b.ballot()
	if ballot.Score != nil {
		ballot.Expected = scale.Expected(*ballot.Score, ballot.WDL)
	}
	for i := range ballot.Verdicts {
		verdict := &ballot.Verdicts[i]
		if verdict.Score.Mate {
			verdict.Expected = scale.Expected(*verdict.Score, nil)
			continue
		}
		// The member scored the position after the move, for the other side, and its offset applies there.
		var wdl *engine.WDL
		if verdict.WDL != nil {
			wdl = &engine.WDL{Win: verdict.WDL.Loss, Draw: verdict.WDL.Draw, Loss: verdict.WDL.Win}
		}
		verdict.Expected = 1 - scale.Expected(engine.Score{Value: -verdict.Score.Value}, wdl)
	}
	return ballot
}
