package voters

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/quorum/quorum/plugins/engine"
)

// Shares of the time: for the first ballots, the master's move, and the choice of another.
const (
	vetoFirst       = 0.65
	vetoChallenge   = 0.2
	vetoReplacement = 1 - vetoFirst - vetoChallenge
)

// mateCentipawns is what a mate counts for beside centipawns: more than any margin.
const mateCentipawns = 100_000

// vetoMargin is in the members' own centipawns, or in those of the default scale for one that is calibrated.
var vetoMargin = Setting{Key: "margin", Default: 80, Max: 10_000}

// veto lets the master's move stand unless the others, by their weighted mean, find it worse than
// their own by more than the margin. Then it plays the proposal that all object to least.
type veto struct{ margin float64 }

func newVeto(s Settings) Voter { return veto{margin: s.value(vetoMargin)} }

func (veto) Pace() Pace { return Pace{First: vetoFirst, Typical: 0.8} }

func (v veto) Decide(r Round) Decision {
	chief := r.first(r.hasMove)
	if len(r.proposals()) <= 1 {
		return r.conclude(chief, allAgree)
	}
	challenged := []engine.Move{r.move(chief)}
	advisers := slices.DeleteFunc(r.panel(challenged, r.objection), func(seat int) bool { return seat == chief })

	// Those who agree with the master need no asking, so they do not count until a dissenter has answered.
	leader, reason, vetoed := chief, "no verdicts in time, "+r.title(chief)+" decides", false
	if slices.ContainsFunc(advisers, func(seat int) bool { return r.move(seat) != r.move(chief) }) {
		gap := fmt.Sprintf("%.0f cp worse to the others", r.mean(advisers, r.move(chief), r.gap))
		if slices.ContainsFunc(advisers, func(seat int) bool { worse, _ := r.gap(seat, r.move(chief)); return worse > mateCentipawns/2 }) {
			gap = "worse by a mate to the others"
		} else if len(advisers) > 1 {
			gap += " on average"
		}
		reason = fmt.Sprintf("%s's move stands, %s", r.title(chief), gap)
		if vetoed = r.mean(advisers, r.move(chief), r.objection) > v.margin; vetoed {
			leader = r.leastObjectionable(r.without(r.move(chief)))
			reason = fmt.Sprintf("%s's %s is vetoed, %s", r.title(chief), r.move(chief), gap)
		}
	}

	switch others := r.without(r.move(chief)); {
	case r.mayAsk(0):
		return Decision{Action: Ask, Leader: leader, Share: vetoChallenge, Questions: r.objectionsTo(challenged)}
	case r.mayAsk(1) && vetoed && len(others) > 1:
		return Decision{Action: Ask, Leader: leader, Share: vetoReplacement, Questions: r.objectionsTo(others)}
	default:
		return r.conclude(leader, reason)
	}
}

// without lists the proposals other than one.
func (r Round) without(vetoed engine.Move) []engine.Move {
	return slices.DeleteFunc(r.proposals(), func(move engine.Move) bool { return move == vetoed })
}

// gap is how much worse than its own a member finds a move, by the scores that it gave.
func (r Round) gap(seat int, move engine.Move) (centipawns float64, given bool) {
	ballot := &r.Seats[seat].Ballot
	if move == ballot.Move {
		return 0, true
	}
	own, other := cmp.Or(ballot.Score, r.verdictOn(seat, ballot.Move).Score), r.verdictOn(seat, move).Score
	if own == nil || other == nil {
		return 0, false
	}
	return max(0, flat(*own)-flat(*other)), true
}

// objection is a member's gap on the default scale, if it is calibrated.
func (r Round) objection(seat int, move engine.Move) (centipawns float64, given bool) {
	gap, given := r.gap(seat, move)
	return gap * defaultLead / cmp.Or(r.Seats[seat].Scale.Lead, defaultLead), given
}

// flat gives a score in centipawns, with all mates for one side alike.
func flat(score engine.Score) float64 {
	switch {
	case !score.Mate:
		return float64(score.Value)
	case score.Value > 0:
		return mateCentipawns
	default:
		return -mateCentipawns
	}
}

// objectionsTo returns the questions that give every member's objection to the moves.
func (r Round) objectionsTo(moves []engine.Move) (questions []Question) {
	for seat := range r.Seats {
		if !r.hasMove(seat) {
			continue
		}
		before := len(questions)
		for _, move := range moves {
			if move != r.move(seat) {
				questions = append(questions, Question{seat, move})
			}
		}
		if len(questions) > before && r.Seats[seat].Ballot.Score == nil {
			questions = append(questions, Question{seat, r.move(seat)})
		}
	}
	return questions
}

// leastObjectionable returns the proposer of one of the moves. Until they have been examined,
// that is the one with most weight behind it.
func (r Round) leastObjectionable(moves []engine.Move) int {
	proposes := func(seat int) bool { return slices.Contains(moves, r.move(seat)) }
	panel := r.panel(moves, r.objection)
	if len(panel) == 0 {
		return r.heaviest(proposes)
	}
	return r.best(proposes, func(seat int) float64 { return -r.mean(panel, r.move(seat), r.objection) })
}
