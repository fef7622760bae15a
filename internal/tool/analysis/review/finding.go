package review

import (
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// Opinion compares a move that was played with a better one. Its scores are on the master's scale.
type Opinion struct {
	// Member is whose opinion it is.
	Member string
	// Better is the same as Played if nothing is better.
	Better, Played Line
}

// Loss is the Win% that the move gives away.
func (o Opinion) Loss() float64 {
	// It is judged as it is written, so that no reader sees a loss of 5 without a mark.
	return roundLoss(max(0, WinPercent(o.Better.Score)-WinPercent(o.Played.Score)))
}

// Judgement is the mark that the move deserves.
func (o Opinion) Judgement() Judgement { return Judge(o.Loss()) }

// MissedMate reports whether the better move mates, and the move played does not.
func (o Opinion) MissedMate() bool { return mates(o.Better.Score) && !mates(o.Played.Score) }

// AllowedMate reports whether the move played is mated, and the better move is not.
func (o Opinion) AllowedMate() bool { return mated(o.Played.Score) && !mated(o.Better.Score) }

func mates(score engine.Score) bool { return score.Mate && score.Value > 0 }
func mated(score engine.Score) bool { return score.Mate && score.Value <= 0 }

// objects reports whether the opinion holds anything against the move.
func (o Opinion) objects() bool {
	return o.Judgement() != Sound || o.MissedMate() || o.AllowedMate()
}

// Finding is the committee's view of a move that was played.
type Finding struct {
	// Opinion is the one that counts: the master's or, if it has none, the first member's that has.
	// The others can bring up a better move and can dissent, but cannot outvote it.
	Opinion
	// Members are all the opinions, in the order of the config file.
	Members []Opinion
	// Heard says that the move and the better one were searched with the same effort.
	Heard bool
	// Proven says that both scores come from the rules or the endgame tables.
	Proven bool
}

// Disputed reports whether members differ on whether the move deserves a mark.
func (f *Finding) Disputed() bool {
	return f.Heard && !f.Proven && slices.ContainsFunc(f.Members, func(o Opinion) bool {
		return (o.Judgement() == Sound) != (f.Judgement() == Sound)
	})
}

// objected reports whether any member holds anything against the move.
func (f *Finding) objected() bool {
	return f.objects() || slices.ContainsFunc(f.Members, func(o Opinion) bool { return o.Judgement() != Sound })
}

// assess compares the move played with its rivals, which have been heard. Without rivals, each
// member's own choice stands in, at the score that it had in the vote. It returns nil if no member
// has the scores to tell.
func (r *Reviewer) assess(at *Node, played board.Move, rivals []board.Move) *Finding {
	finding := &Finding{Heard: len(rivals) > 0}
	master := at.Vote.Master
	for _, ballot := range at.Vote.Ballots {
		line, known := r.line(at, played, ballot.Member, master)
		if !known {
			continue
		}
		opinion := Opinion{Member: ballot.Member, Better: line, Played: line}
		var others []Line
		for _, rival := range rivals {
			if other, known := r.line(at, rival, ballot.Member, master); known {
				others = append(others, other)
			}
		}
		if !finding.Heard && ballot.Score != nil {
			others = []Line{{PV: ballot.PV, Score: r.Scales.Convert(*ballot.Score, ballot.Member, master), Depth: ballot.Depth}}
		}
		if len(others) == 0 {
			continue
		}
		for _, other := range others {
			if len(other.PV) > 0 && at.read(other.PV[0]) != played && WinPercent(other.Score) > WinPercent(opinion.Better.Score) {
				opinion.Better = other
			}
		}
		finding.Members = append(finding.Members, opinion)
	}
	if len(finding.Members) == 0 {
		return nil
	}
	finding.Opinion = finding.Members[max(0, slices.IndexFunc(finding.Members, func(o Opinion) bool { return o.Member == master }))]
	if at.read(at.Move) == played {
		finding.Better = finding.Played // a loss is measured from the committee's own move
	}
	finding.Proven = r.isProven(at.After(played)) && r.isProven(at.After(at.read(finding.Better.PV[0])))
	return finding
}

// line returns a move's value by the proof of the position that it leads to, or else by a member's search of that.
func (r *Reviewer) line(at *Node, move board.Move, member, master string) (line Line, known bool) {
	next := at.After(move)
	line.PV = []engine.Move{at.Spell(move)}
	ballot, known := next.ballot(member)
	if known {
		line.PV, line.Depth = append(line.PV, ballot.PV...), ballot.Depth+1
		line.Score = forMover(r.Scales.Convert(*ballot.Score, member, master))
	}
	if proof, proven := r.prove(next); proven {
		line.Score, known = sharpen(forMover(proof), line.Score), true
	}
	return line, known
}
