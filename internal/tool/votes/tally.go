package votes

import (
	"fmt"
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/internal/votelog"
	"github.com/quorum/quorum/plugins/engine"
)

// Limits that keep the memory constant, whatever the logs hold.
const (
	maxNames      = 1000
	maxNameBytes  = 1000
	maxFaultRunes = 200
)

// phase is a part of the game. It has nothing to do with a config's phases.
type phase int

const (
	opening phase = iota
	middlegame
	endgame
	// unchecked is all of a game whose rules are unknown.
	unchecked
	phases
)

const (
	lastOpeningMove = 15
	// endgamePieces is the most that an endgame has beside kings and pawns.
	endgamePieces = 6
)

func (p phase) String() string {
	return [phases]string{"opening", "middlegame", "endgame", "unchecked"}[p]
}

func phaseOf(position *board.Position) phase {
	switch {
	case position == nil:
		return unchecked
	case (position.Occupied() &^ position.ByType(board.Pawn) &^ position.ByType(board.King)).Count() <= endgamePieces:
		return endgame
	case position.FullmoveNumber() <= lastOpeningMove:
		return opening
	default:
		return middlegame
	}
}

// tally is the summary of the logs.
type tally struct {
	totals
	// Ponders are the guesses that the opponent did not play. They count nowhere else.
	Ponders int
	Skipped int
	// Policies and Members are in the order of their first appearance.
	Policies []*policyTally
	Members  []*memberTally

	byPhase [phases]totals
}

// totals count votes.
type totals struct {
	Votes int `json:"votes"`
	// Split are those in which the proposals differed.
	Split int `json:"split"`
}

type policyTally struct {
	Name  string `json:"name"`
	Votes int    `json:"votes"`
}

type memberTally struct {
	name      string
	overall   conduct
	byPhase   [phases]conduct
	lastFault string
}

// conduct counts what became of a member's ballots.
type conduct struct {
	Ballots int `json:"ballots"`
	// Agreed are proposals that were played, and Won those of them that had a rival.
	Agreed    int `json:"agreed"`
	Won       int `json:"won"`
	Overruled int `json:"overruled"`
	Unneeded  int `json:"unneeded"`
	SatOut    int `json:"sat_out"`
	Faults    int `json:"faults"`
	Late      int `json:"late"`

	timeMS, depth stats.Mean
}

// count takes in one vote.
func (t *tally) count(v *vote) error {
	if v.Search == votelog.Ponder {
		t.Ponders++
		return nil
	}
	policy, err := entry(&t.Policies, v.Policy)
	if err != nil {
		return err
	}
	policy.Votes++
	phase, split := phaseOf(v.board), v.isSplit()
	t.add(split)
	t.byPhase[phase].add(split)
	for i := range v.Ballots {
		ballot := &v.Ballots[i]
		member, err := entry(&t.Members, ballot.Member)
		if err != nil {
			return err
		}
		member.overall.add(v, ballot, split)
		member.byPhase[phase].add(v, ballot, split)
		if ballot.Cause == engine.Failed {
			member.lastFault = fmt.Sprintf("%.*s", maxFaultRunes, ballot.Fault)
		}
	}
	return nil
}

func (p *policyTally) key() *string { return &p.Name }

func (m *memberTally) key() *string { return &m.name }

// entry returns the entry of a list that has a name, and adds one if there is none.
func entry[T any, P interface {
	*T
	key() *string
}](list *[]P, name string) (P, error) {
	switch i := slices.IndexFunc(*list, func(e P) bool { return *e.key() == name }); {
	case i >= 0:
		return (*list)[i], nil
	case len(*list) == maxNames:
		return nil, fmt.Errorf("the logs name more than the limit of %d members or policies", maxNames)
	case len(name) > maxNameBytes:
		return nil, fmt.Errorf("a name is longer than the limit of %d bytes", maxNameBytes)
	}
	added := P(new(T))
	*added.key() = name
	*list = append(*list, added)
	return added, nil
}

func (v *vote) isSplit() bool {
	first := engine.NoMove
	for i := range v.Ballots {
		if move := v.Ballots[i].Proposal(); first == engine.NoMove {
			first = move
		} else if move != engine.NoMove && move != first {
			return true
		}
	}
	return false
}

func (t *totals) add(split bool) {
	if t.Votes++; split {
		t.Split++
	}
}

func (c *conduct) add(v *vote, ballot *votelog.Ballot, split bool) {
	c.Ballots++
	switch {
	case ballot.State == engine.Unneeded:
		c.Unneeded++
	case ballot.State == engine.Provisional || ballot.Cause == engine.Late:
		c.Late++
	case ballot.Cause == engine.Failed:
		c.Faults++
	case ballot.State == engine.Abstained:
		c.SatOut++
	}
	switch ballot.Proposal() {
	case engine.NoMove:
		return
	case v.Move:
		if c.Agreed++; split {
			c.Won++
		}
	default:
		c.Overruled++
	}
	c.timeMS.Add(float64(ballot.TimeMS))
	if ballot.Depth > 0 {
		c.depth.Add(float64(ballot.Depth))
	}
}
