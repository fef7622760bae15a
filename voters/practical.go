package voters

import (
	"cmp"
	"math"
	"slices"

	"github.com/quorum/quorum/plugins/engine"
)

const (
	// practicalFirst is the share of the time for the master's lines, of which there are so many.
	practicalFirst = 0.6
	practicalLines = 5
	// A reply is searched if so many people play it, and it is among the likeliest few.
	leastReplyShare = 0.08
	mostReplies     = 3
	// wonCentipawns is a lead that needs no trap.
	wonCentipawns = 400
	// mostGain is the most centipawns that one mistake counts for: beyond that, it loses either way.
	mostGain = 800
	// leastTrap is the least cost of a reply that is a trap, and not the noise of short searches.
	leastTrap = 25
)

// practicalRisk is in the master's centipawns.
var practicalRisk = Setting{Key: "risk", Default: 50, Max: 10_000}

// practical takes the master's lines that are within a risk of its best, asks the model what people
// reply to each, and has the master score those replies. It plays the move with the best mean.
type practical struct{ risk float64 }

func newPractical(s Settings) Voter { return practical{risk: s.value(practicalRisk)} }

func (practical) Pace() Pace {
	return Pace{First: practicalFirst, Typical: 1, Candidates: practicalLines, Predicts: true}
}

func (p practical) Decide(r Round) Decision {
	plain := master{}.Decide(r)
	chief := plain.Leader
	if plain.Action != Play || chief == nobody {
		return plain
	}
	if r.awaitsModel() {
		return Decision{Action: Wait, Leader: chief}
	}
	if r.Model.Doubt != "" {
		return Decision{Action: Play, Leader: chief, Reason: r.because(r.Model.Doubt, chief)}
	}

	candidates := p.within(r.Seats[chief].Candidates)
	unforeseen := func(c Candidate) bool { _, known := r.Model.Replies[c.Move]; return !known }
	switch ask := (Decision{Action: Ask, Leader: chief, Share: 1 - practicalFirst}); {
	case len(candidates) < 2 && r.mayAsk(0):
		ask.Questions = []Question{{Seat: chief}} // The rest of the time deepens the one move.
		return ask
	case len(candidates) < 2:
		return r.conclude(chief, r.because(NoTrap, chief))
	case r.mayAsk(0):
		for _, c := range candidates {
			ask.Predict = append(ask.Predict, c.Move)
		}
		return ask
	case slices.ContainsFunc(candidates, unforeseen):
		return r.conclude(chief, r.because(NoModel, chief))
	case r.mayAsk(1):
		ask.Questions = r.likelyReplies(chief, candidates)
		return ask
	default:
		return r.bestTrap(chief, candidates)
	}
}

// within returns the lines that may be played: the first, and those within the risk of it.
// A won game is not put at risk, and no line walks into a mate.
func (p practical) within(lines []Candidate) []Candidate {
	if len(lines) == 0 || flat(*lines[0].Score) >= wonCentipawns {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(lines), func(c Candidate) bool {
		return c.Move != lines[0].Move && (c.Score.Mate || flat(*lines[0].Score)-flat(*c.Score) > p.risk)
	})
}

// likelyReplies returns the questions about replies, the likeliest first in case time runs out.
// The reply in a move's own line needs none.
func (r Round) likelyReplies(seat int, candidates []Candidate) (questions []Question) {
	shares := map[Question]float64{}
	for _, c := range candidates {
		for rank, reply := range r.Model.Replies[c.Move] {
			if expected := len(c.PV) > 1 && c.PV[1] == reply.Move; rank < mostReplies && reply.Share >= leastReplyShare && !expected {
				question := Question{Seat: seat, Move: c.Move, Reply: reply.Move}
				questions, shares[question] = append(questions, question), reply.Share
			}
		}
	}
	slices.SortStableFunc(questions, func(a, b Question) int { return cmp.Compare(shares[b], shares[a]) })
	return questions
}

// bestTrap plays the candidate with the best prospects.
func (r Round) bestTrap(seat int, candidates []Candidate) Decision {
	best, reason, most := candidates[0], engine.Reason{}, math.Inf(-1)
	for _, c := range candidates {
		// A move that is not the master's own must have a trap to show for it.
		if value, trap := r.prospects(seat, c); value > most && (trap.Rule == Trap || c.Move == candidates[0].Move) {
			best, reason, most = c, trap, value
		}
	}
	reason.Risked = int(max(0, flat(*candidates[0].Score)-flat(*best.Score)))
	decision := r.conclude(seat, reason)
	decision.Move = best.Move
	return decision
}

// prospects returns a move's mean score against people, and the reply that adds most to it.
// A reply that was not searched counts as the best one.
func (r Round) prospects(seat int, c Candidate) (centipawns float64, trap engine.Reason) {
	centipawns, trap = flat(*c.Score), r.because(NoTrap, seat)
	var most float64
	for _, likely := range r.Model.Replies[c.Move] {
		i := slices.IndexFunc(r.Seats[seat].Replies, func(v Reply) bool { return v.Move == c.Move && v.Reply == likely.Move })
		if i < 0 {
			continue
		}
		after := r.Seats[seat].Replies[i].Score
		cost := flat(*after) - flat(*c.Score)
		gain := likely.Share * min(cost, mostGain)
		if centipawns += gain; cost >= leastTrap && gain > most {
			most, trap = gain, engine.Reason{Rule: Trap, Move: c.Move, Reply: likely.Move, Share: likely.Share, Centipawns: int(cost)}
			if after.Mate || c.Score.Mate {
				trap.Centipawns, trap.Mate = 0, cmp.Or(mateIn(after), c.Score.Value)
			}
		}
	}
	return centipawns, trap
}

// mateIn is the length of a mate, or zero if the score is none.
func mateIn(score *engine.Score) int {
	if !score.Mate {
		return 0
	}
	return score.Value
}
