package review

import (
	"cmp"
	"slices"
	"sync"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/policy"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// Committee casts stored searches as a config's members would vote in a game. It starts no search.
type Committee struct {
	config   config.Config
	policies *policy.Set
	tree     *value.Tree
	// fault says why a member has failed of late, or is nil.
	fault func(member string) error
	// notify tells the user of the script's first failure.
	notify func(message string)
	told   sync.Once
}

// NewCommittee returns the committee of a config.
func NewCommittee(cfg config.Config, tree *value.Tree, fault func(member string) error, notify func(message string)) *Committee {
	return &Committee{config: cfg, policies: policy.Load(cfg), tree: tree, fault: fault, notify: notify}
}

// poll is the vote in one position.
type poll struct {
	*Committee
	node     *value.Node
	chess960 bool
	voter    *policy.Voter
	vote     engine.Vote
	round    voters.Round
}

// Questions returns the moves on which the policy wants the members' verdicts. A nil committee wants none.
func (c *Committee) Questions(node *value.Node) (moves []board.Move) {
	if c == nil {
		return nil
	}
	p := c.poll(node, true)
	if p.voter.Decide(p.round).Action != voters.Ask {
		return nil
	}
	for _, seat := range p.round.Seats {
		if move, err := node.At.Board.ParseUCI(string(seat.Ballot.Move)); err == nil && !slices.Contains(moves, move) {
			moves = append(moves, move)
		}
	}
	return moves
}

// Vote returns the committee's move, as if time were up. The vote is nil if no member has searched the position.
func (c *Committee) Vote(node *value.Node, chess960 bool) (engine.Move, *engine.Vote) {
	p := c.poll(node, chess960)
	if !slices.ContainsFunc(p.vote.Ballots, func(b engine.Ballot) bool { return b.Move != engine.NoMove }) {
		return engine.NoMove, nil
	}
	for _, move := range c.Questions(node) {
		for i := range p.vote.Ballots {
			p.addVerdict(i, move)
		}
	}
	p.round.TimeUp = true
	decision := p.voter.Decide(p.round)
	if err := p.voter.Err(); err != nil {
		c.told.Do(func() { c.notify(err.Error()) })
	}
	move, why := engine.NoMove, decision.Reason
	if decision.Leader >= 0 {
		move = decision.MoveIn(p.round)
	} else if node.Solved() {
		move, why = p.spell(node.Moves[0].Move), engine.Reason{}
	}
	switch chosen, _ := node.At.Board.ParseUCI(string(move)); {
	case len(analysis.LegalMoves(&node.At.Board)) == 1:
		why = engine.Reason{Rule: voters.OnlyMove}
	case node.Move(chosen).Score == analysis.Mate-1:
		why = engine.Reason{Rule: voters.MateInOne}
	default:
		why.Tables, why.RuledOut = p.vote.Why.Tables, p.vote.Why.RuledOut
	}
	p.vote.Why, p.vote.Reason = why, voters.Words(why)
	return move, &p.vote
}

func (c *Committee) poll(node *value.Node, chess960 bool) *poll {
	facts := policy.FactsOf(&node.At.Board)
	phase := c.config.PhaseAt(facts.Pieces, facts.MoveNumber)
	name := cmp.Or(phase.Policy, c.config.Policy)
	p := &poll{Committee: c, node: node, chess960: chess960, voter: c.policies.Voter(name, facts)}
	p.vote = engine.Vote{Policy: string(name), Master: cmp.Or(phase.Master, c.config.Master)}
	var onStandby []int
	for _, member := range c.config.Engines {
		if !phase.Seats(member.Name) {
			continue
		}
		if member.Name == p.vote.Master {
			p.round.Master = len(p.round.Seats)
		}
		if member.Standby && !slices.Contains(phase.Members, member.Name) {
			onStandby = append(onStandby, len(p.round.Seats))
		}
		ballot := p.ballot(member)
		p.vote.Ballots, p.round.Seats = append(p.vote.Ballots, ballot), append(p.round.Seats, voters.Seat{Ballot: ballot, Weight: member.Weight})
	}
	// Those on standby are heard, and vote only if nobody else can.
	for i, seat := range p.round.Seats {
		if seat.Ballot.Move != engine.NoMove && !slices.Contains(onStandby, i) {
			for _, i := range onStandby {
				p.abstain(i)
			}
		}
	}
	p.applyProofs()
	return p
}

func (p *poll) abstain(seat int) {
	p.round.Seats[seat].Ballot = engine.Ballot{Member: p.vote.Ballots[seat].Member, State: engine.Abstained}
}

// applyProofs takes out of the vote the proposals that the tables forbid, and those that miss or allow a mate in one where another does not.
func (p *poll) applyProofs() {
	if p.node.Ending == value.Tables {
		p.vote.Why.Tables = []engine.TableResult{engine.TableLoss, engine.TableDraw, engine.TableWin}[1+cmp.Compare(p.node.Score, 0)]
	}
	const forbidden, allowsMate, open, mates = 0, 1, 2, 3
	ranks := make([]int, len(p.round.Seats))
	for i, seat := range p.round.Seats {
		chosen, _ := p.node.At.Board.ParseUCI(string(seat.Ballot.Move))
		switch move := p.node.Move(chosen); {
		case chosen == board.NoMove, p.node.Ending == value.Tables && move.Known && cmp.Compare(move.Score, 0) < cmp.Compare(p.node.Score, 0):
			ranks[i] = forbidden
		case move.Ending != value.Checkmate:
			ranks[i] = open
		case move.Score > 0:
			ranks[i] = mates
		default:
			ranks[i] = allowsMate
		}
	}
	for i, seat := range p.round.Seats {
		if move := seat.Ballot.Move; move != engine.NoMove && ranks[i] < max(slices.Max(ranks), allowsMate) {
			if p.abstain(i); !slices.Contains(p.vote.Why.RuledOut, move) {
				p.vote.Why.RuledOut = append(p.vote.Why.RuledOut, move)
			}
		}
	}
}

func (p *poll) ballot(member config.Engine) engine.Ballot {
	search := p.node.Opinion(member.Name)
	if search == nil {
		ballot := engine.Ballot{Member: member.Name, State: engine.Abstained}
		if fault := p.fault(member.Name); fault != nil {
			ballot.Cause, ballot.Fault = engine.Failed, fault.Error()
		}
		return ballot
	}
	pv := analysis.Spell(search.Lines[0].PV, p.chess960)
	return engine.Ballot{Member: member.Name, State: engine.Final, Move: pv[0], PV: pv, Evaluation: evaluation(member.Scale, search.Lines[0]), Time: search.Time}
}

// addVerdict gives a member's ballot its search of the position after a move, if there is one.
func (p *poll) addVerdict(seat int, move board.Move) {
	ballot := &p.vote.Ballots[seat]
	if search := p.node.Opinion(ballot.Member); search != nil {
		if line, known := p.tree.Verdict(search.Engine, p.node.At, move); known {
			member := p.config.Engines[slices.IndexFunc(p.config.Engines, func(e config.Engine) bool { return e.Name == ballot.Member })]
			ballot.Verdicts = append(ballot.Verdicts, engine.Verdict{Move: p.spell(move), Evaluation: evaluation(member.Scale, line)})
		}
	}
	if p.round.Seats[seat].Ballot.Move != engine.NoMove {
		p.round.Seats[seat].Ballot = *ballot
	}
}

func (p *poll) spell(move board.Move) engine.Move { return engine.Move(move.UCI(p.chess960)) }

func evaluation(scale voters.Scale, line analysis.Line) engine.Evaluation {
	if line.Bound != analysis.Exact {
		return engine.Evaluation{Depth: line.Depth}
	}
	score := line.Score.UCI()
	return engine.Evaluation{Score: &score, WDL: line.WDL, Depth: line.Depth, Expected: scale.Expected(score, line.WDL)}
}
