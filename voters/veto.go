package voters

import (
	"cmp"
	"math"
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
	leader, reason := chief, r.because(Unchallenged, chief)
	if slices.ContainsFunc(advisers, func(seat int) bool { return r.move(seat) != r.move(chief) }) {
		reason.Rule, reason.Move, reason.Of = Stands, r.move(chief), float64(len(advisers))
		if reason.Mate = r.mateAtStake(advisers, reason.Move); reason.Mate == 0 {
			reason.Centipawns = int(math.Round(r.mean(advisers, reason.Move, r.gap)))
		}
		if r.mean(advisers, reason.Move, r.objection) > v.margin {
			leader, reason.Rule = r.leastObjectionable(r.without(reason.Move)), Vetoed
		}
	}

	switch others := r.without(r.move(chief)); {
	case r.mayAsk(0):
		return Decision{Action: Ask, Leader: leader, Share: vetoChallenge, Questions: r.objectionsTo(challenged)}
	case r.mayAsk(1) && reason.Rule == Vetoed && len(others) > 1:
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
	if move == r.move(seat) {
		return 0, true
	}
	own, other := r.scores(seat, move)
	if own == nil || other == nil {
		return 0, false
	}
	return max(0, flat(*own)-flat(*other)), true
}

// scores returns a member's scores for its own move and for another. Either may be nil.
func (r Round) scores(seat int, move engine.Move) (own, other *engine.Score) {
	return cmp.Or(r.Seats[seat].Ballot.Score, r.verdictOn(seat, r.move(seat)).Score), r.verdictOn(seat, move).Score
}

// mateAtStake returns the length of a mate that, to one of the members, a move allows or misses, or zero.
func (r Round) mateAtStake(seats []int, move engine.Move) int {
	for _, seat := range seats {
		own, other := r.scores(seat, move)
		if gap, _ := r.gap(seat, move); gap > 0 && other.Mate {
			return other.Value
		} else if gap > 0 && own.Mate {
			return own.Value
		}
	}
	return 0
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
				questions = append(questions, Question{Seat: seat, Move: move})
			}
		}
		if len(questions) > before && r.Seats[seat].Ballot.Score == nil {
			questions = append(questions, Question{Seat: seat, Move: r.move(seat)})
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
