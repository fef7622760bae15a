package live

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/policy"
	"github.com/quorum/quorum/internal/tool/explore/tree"
	"github.com/quorum/quorum/internal/web/page"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// showVote casts the lines of the config's members under its policy, as if time were up, and returns the move chosen.
func (b *Board) showVote(node *page.Node, opinions []tree.Opinion) board.Move {
	cfg, position := b.setup.Config, b.shown.Position()
	facts := policy.FactsOf(position)
	phase := cfg.PhaseAt(facts.Pieces, facts.MoveNumber)
	round := voters.Round{TimeUp: true}
	for _, member := range cfg.Engines {
		if !phase.Seats(member.Name) {
			continue
		}
		if member.Name == cmp.Or(phase.Master, cfg.Master) {
			round.Master = len(round.Seats)
		}
		seat := voters.Seat{Ballot: engine.Ballot{Member: member.Name, State: engine.Abstained}, Weight: member.Weight}
		i := slices.IndexFunc(opinions, func(o tree.Opinion) bool { return o.Member == member.Name && len(o.Moves) > 0 })
		if i >= 0 && (!member.Standby || slices.Contains(phase.Members, member.Name)) {
			b.use(func(t *tree.Tree) { seat.Ballot = ballot(t, b.shown, opinions[i]) })
		}
		round.Seats = append(round.Seats, seat)
	}
	if !slices.ContainsFunc(round.Seats, func(seat voters.Seat) bool { return seat.Ballot.Move != engine.NoMove }) {
		return board.NoMove
	}
	name := cmp.Or(phase.Policy, cfg.Policy)
	voter := b.policies.Voter(name, facts)
	decision := voter.Decide(round)
	if decision.Leader < 0 {
		return board.NoMove
	}
	move, _ := position.ParseUCI(string(round.Seats[decision.Leader].Ballot.Move)) // It was legal on the ballot.
	node.Decision = "The vote: " + position.SAN(move)
	node.Reason = fmt.Sprintf("By %s: %s.", name, voters.Explain(decision.Reason, position))
	if err := voter.Err(); err != nil {
		node.Reason = fmt.Sprintf("The script failed, so the master decides: %v", err)
	}
	return move
}

// ballot returns a member's line, with its verdicts on the moves after which it has searched.
func ballot(t *tree.Tree, at *tree.Path, opinion tree.Opinion) engine.Ballot {
	spell := func(move board.Move) engine.Move { return engine.Move(move.UCI(at.Position().IsChess960())) }
	evaluate := func(value tree.Value, depth int) engine.Evaluation {
		score := value.Score()
		return engine.Evaluation{Score: &score, Depth: depth, Expected: t.Header().Scale.Expected(score, nil)}
	}
	cast := engine.Ballot{
		Member: opinion.Member, State: engine.Final, Move: spell(opinion.Moves[0]),
		Evaluation: evaluate(opinion.Value, opinion.Depth), Time: opinion.Effort,
	}
	for _, move := range opinion.Moves {
		cast.PV = append(cast.PV, spell(move))
	}
	cast.Verdicts = []engine.Verdict{{Move: cast.Move, Evaluation: cast.Evaluation}}
	for _, move := range t.Node(at).Moves() {
		if reply := t.Node(at.After(move)).Opinion(opinion.Member); reply != nil && move != opinion.Moves[0] {
			cast.Verdicts = append(cast.Verdicts, engine.Verdict{Move: spell(move), Evaluation: evaluate(reply.Value.Up(), reply.Depth+1)})
		}
	}
	return cast
}
