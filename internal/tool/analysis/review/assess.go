package review

import (
	"math"
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// assess compares the move played with its rivals, which have been heard. Without rivals, each
// member's own choice stands in, at the score that it had in the vote. It returns nil if no member
// has the scores to tell.
func (r *Reviewer) assess(at *Node, played board.Move, rivals []board.Move) *Finding {
	finding, master := &Finding{Heard: len(rivals) > 0}, at.Vote.Master
	ballots := at.Vote.Ballots
	if len(ballots) == 0 {
		ballots = []engine.Ballot{{Member: master}} // a proof needs no vote
	}
	agreed := at.read(at.Move) == played
	for _, ballot := range ballots {
		line, known := r.line(at, played, ballot.Member, master)
		others := r.alternatives(at, ballot, rivals)
		if !known || len(others) == 0 && !agreed {
			continue
		}
		opinion := Opinion{Member: ballot.Member, Better: line, Played: line}
		for _, other := range others {
			if at.read(other.PV[0]) != played && WinPercent(other.Score) > WinPercent(opinion.Better.Score) {
				opinion.Better = other
			}
		}
		finding.Members = append(finding.Members, opinion)
	}
	if len(finding.Members) == 0 {
		return nil
	}
	finding.Opinion = finding.Members[max(0, slices.IndexFunc(finding.Members, func(o Opinion) bool { return o.Member == master }))]
	finding.Proven = at.solved() && at.After(played).Proven
	if agreed && !at.solved() {
		finding.Better = finding.Played // a loss is measured from the committee's own move
	}
	return finding
}

// alternatives returns a member's lines for the rivals or, if there are none, for its own choice.
func (r *Reviewer) alternatives(at *Node, ballot engine.Ballot, rivals []board.Move) (lines []Line) {
	var own *Line
	if ballot.Score != nil && len(ballot.PV) > 0 {
		own = &Line{PV: ballot.PV, Score: r.Scales.Convert(*ballot.Score, ballot.Member, at.Vote.Master), Depth: ballot.Depth}
	}
	if len(rivals) == 0 && own != nil {
		return []Line{*own}
	}
	for _, rival := range rivals {
		line, known := r.line(at, rival, ballot.Member, at.Vote.Master)
		if !known {
			continue
		}
		if own != nil && at.read(own.PV[0]) == rival && !at.After(rival).Proven {
			line.Score = pool(line.Score, own.Score)
		}
		lines = append(lines, line)
	}
	return lines
}

// pool joins a move's score from its hearing with that from the vote. A search flatters the side
// to move, so the first is too low and the second too high, and their mean is nearer than either.
// If they are far apart, the hearing has found something, and stands.
func pool(heard, voted engine.Score) engine.Score {
	if !heard.Mate && !voted.Mate && math.Abs(WinPercent(heard)-WinPercent(voted)) < inaccuracyLoss {
		heard.Value = (heard.Value + voted.Value) / 2
	}
	return heard
}

// line returns a move's value by the proof of the position that it leads to, or else by a member's search of that.
func (r *Reviewer) line(at *Node, move board.Move, member, master string) (line Line, known bool) {
	next := at.After(move)
	var score *engine.Score
	if ballot, voted := next.ballot(member); voted {
		line, score = Line{PV: ballot.PV, Depth: ballot.Depth + 1}, new(r.Scales.Convert(*ballot.Score, member, master))
	} else if reply := next.unsearchedReply(); reply != board.NoMove {
		if line, known = r.line(next, reply, member, master); known {
			score = &line.Score
		}
	}
	if next.Proven {
		proof, _ := r.prove(next, score)
		score = &proof
	}
	if score == nil {
		return Line{}, false
	}
	return Line{PV: slices.Concat([]engine.Move{at.Spell(move)}, line.PV), Score: forMover(*score), Depth: line.Depth}, true
}
