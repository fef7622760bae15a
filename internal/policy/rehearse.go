package policy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// maxPrinted is the most lines that a rehearsal keeps of what the script prints.
const maxPrinted = 10

// Rehearsal is what a script did in made-up votes among a config's members.
type Rehearsal struct {
	// Votes counts those that were held.
	Votes int
	// Err is the first failure, with the kind of vote in which it came.
	Err error
	// AsksTooLate says that it puts questions, but gives all of the time to the first ballots.
	AsksTooLate bool
	// Printed holds the first few different lines that it printed.
	Printed []string
}

// A sample is a made-up vote. The members take its moves and scores in turn, the master first.
type sample struct {
	about  string
	moves  []engine.Move
	scores []*engine.Score
	// lateFrom, if above zero, is the first rank that is still thinking when time is up.
	lateFrom int
	// alone says that all but the master fail.
	alone bool
	// noModel says that the human member fails.
	noModel bool
	// unanswered says that time is up before any verdict comes.
	unanswered bool
}

var (
	allDiffer  = []engine.Move{"e2e4", "d2d4", "c2c4", "g1f3"}
	someShares = []engine.MoveShare{{Move: "e2e4", Share: 0.5}, {Move: "f2f4", Share: 0.3}, {Move: "h2h4", Share: 0.2}}
	someScores = []*engine.Score{{Value: 20}, {Value: 310}, {Value: -150}, {}}
)

var samples = []sample{
	{about: "all agree", moves: allDiffer[:1], scores: someScores},
	{about: "all differ", moves: allDiffer, scores: someScores},
	{about: "the others agree against the master", moves: []engine.Move{"e2e4", "d2d4", "d2d4"}, scores: someScores},
	{about: "members see mates, so cp is None", moves: allDiffer, scores: []*engine.Score{{Mate: true, Value: 3}, {Value: 900}, {Mate: true, Value: -4}}},
	{about: "the master has no score, so expected, cp and depth are None", moves: allDiffer, scores: []*engine.Score{nil, {Value: 40}}},
	{about: "the master has failed", moves: []engine.Move{engine.NoMove, "d2d4", "c2c4"}, scores: someScores},
	{about: "only the master has a move", moves: allDiffer, scores: someScores, alone: true},
	{about: "the human member has failed, so likely is empty", moves: allDiffer, scores: someScores, noModel: true},
	{about: "time is up while members think", moves: allDiffer, scores: someScores, lateFrom: 1},
	{about: "time is up before any verdict", moves: allDiffer, scores: someScores, unanswered: true},
}

// Rehearse runs the config's script on sample votes, until it fails. No engine is needed.
func (s *Set) Rehearse() (found Rehearsal) {
	if s.script == nil {
		return Rehearsal{Err: s.err}
	}
	keep := func(line string) {
		if len(found.Printed) < maxPrinted && !slices.Contains(found.Printed, line) {
			found.Printed = append(found.Printed, line)
		}
	}
	for _, line := range s.script.printed {
		keep(line)
	}
	for _, facts := range sampleFacts(s.cfg) {
		for _, sample := range samples {
			if sample.noModel && s.cfg.Human == nil {
				continue
			}
			voter := s.Voter(Script, facts)
			voter.Print = keep
			found.Votes++
			if sample.hold(s.cfg, voter, uint64(found.Votes)) && voter.Pace().First == 1 {
				found.AsksTooLate = true
			}
			if voter.Err() != nil {
				found.Err = fmt.Errorf("%w (in a sample vote where %s)", voter.Err(), sample.about)
				return found
			}
		}
	}
	return found
}

// sampleFacts gives an opening, a middlegame and two endings, or no facts where rules are unchecked.
func sampleFacts(cfg config.Config) []*Facts {
	if cfg.Rules == config.Unchecked {
		return []*Facts{nil}
	}
	return []*Facts{{Pieces: 32, MoveNumber: 1}, {Pieces: 22, MoveNumber: 25, InCheck: true}, {Pieces: 10, MoveNumber: 50}, {Pieces: 3, MoveNumber: 120}}
}

// hold takes a voter through the vote as a committee would, and reports whether it put questions.
func (s sample) hold(cfg config.Config, voter *Voter, chance uint64) (asked bool) {
	r := voters.Round{Master: max(0, slices.IndexFunc(cfg.Engines, func(e config.Engine) bool { return e.Name == cfg.Master }))}
	for _, member := range cfg.Engines {
		ballot := engine.Ballot{Member: member.Name, State: engine.Abstained}
		r.Seats = append(r.Seats, voters.Seat{Ballot: ballot, Weight: cmp.Or(member.Weight, 1), Thinking: !member.Standby})
	}
	voting := thinkers(r)
	if r.Chance = chance; cfg.Human != nil && !s.noModel {
		r.Model.Likely = someShares
	}

	// The master is the last to report a line, and the first to finish.
	for rank, seat := range slices.Backward(voting) {
		b := &r.Seats[seat].Ballot
		if move := s.moves[rank%len(s.moves)]; move != engine.NoMove && (rank == 0 || !s.alone) {
			b.State, b.Move, b.Evaluation, b.PV = engine.Provisional, move, s.evaluation(rank), []engine.Move{move, "g8f6"}
			r.Seats[seat].Candidates = sampleCandidates(b, voter.Pace().Candidates)
		}
		voter.Decide(r)
	}
	for rank, seat := range voting {
		if r.TimeUp = s.lateFrom > 0 && rank >= s.lateFrom; r.TimeUp {
			break
		}
		if r.Seats[seat].Thinking = false; r.Seats[seat].Ballot.Move != engine.NoMove {
			r.Seats[seat].Ballot.State = engine.Final
		}
		voter.Decide(r)
	}

	for decision := voter.Decide(r); decision.Action == voters.Ask; decision = voter.Decide(r) {
		r.Asked, r.TimeUp = r.Asked+1, s.unanswered
		for i, q := range decision.Questions {
			seat, verdict := &r.Seats[q.Seat], engine.Verdict{Move: q.Move, Evaluation: s.evaluation(i)}
			if seat.Ballot.Move == engine.NoMove {
				continue
			}
			seat.Thinking = true
			if voter.Decide(r); !s.unanswered && verdict.Score != nil {
				stale := func(v engine.Verdict) bool { return v.Move == q.Move }
				seat.Ballot.Verdicts = append(slices.DeleteFunc(seat.Ballot.Verdicts, stale), verdict)
			}
			seat.Thinking = s.unanswered
		}
	}
	return r.Asked > 0
}

// sampleCandidates returns a ballot's own line, and some that are worse.
func sampleCandidates(b *engine.Ballot, lines int) []voters.Candidate {
	if b.Score == nil || lines <= 1 {
		return nil
	}
	const gap = 40
	candidates := []voters.Candidate{{Verdict: engine.Verdict{Move: b.Move, Evaluation: b.Evaluation}, PV: b.PV}}
	for i, move := range []engine.Move{"b1c3", "a2a3"}[:min(lines-1, 2)] {
		score := engine.Score{Value: b.Score.Value - gap*(i+1)}
		value := engine.Evaluation{Score: &score, Depth: b.Depth, Expected: voters.Scale{}.Expected(score, nil)}
		candidates = append(candidates, voters.Candidate{Verdict: engine.Verdict{Move: move, Evaluation: value}})
	}
	return candidates
}

// evaluation returns the nth of the sample's scores, as a member would report it.
func (s sample) evaluation(n int) engine.Evaluation {
	const leastDepth = 12
	score := s.scores[n%len(s.scores)]
	if score == nil {
		return engine.Evaluation{}
	}
	return engine.Evaluation{Score: score, Depth: leastDepth + n, Expected: voters.Scale{}.Expected(*score, nil)}
}
