package analysis

import (
	"slices"

	"github.com/quorum/quorum/plugins/engine"
)

// Summary counts what an analysis has covered.
type Summary struct {
	Games     int `json:"games"`
	Positions int `json:"positions"`
	// Splits counts the positions in which members proposed different moves.
	Splits int `json:"splits"`
	// Skipped counts the entries that could not be read.
	Skipped int `json:"skipped"`
	// Suite is nil unless some position had answers.
	Suite *Suite `json:"suite,omitempty"`
}

// Suite is the score in positions that have moves to find or to avoid.
type Suite struct {
	Positions int           `json:"positions"`
	Committee int           `json:"committee"`
	Members   []MemberScore `json:"members"`
}

// MemberScore is the number of positions that a member solved.
type MemberScore struct {
	Name   string `json:"name"`
	Solved int    `json:"solved"`
}

func (s *Summary) add(position *Position) {
	s.Positions++
	if len(position.proposals()) > 1 {
		s.Splits++
	}
	if !position.isTest() {
		return
	}
	if s.Suite == nil {
		s.Suite = &Suite{}
	}
	s.Suite.Positions++
	if position.solvedBy(position.Move) {
		s.Suite.Committee++
	}
	for _, ballot := range position.Vote.Ballots {
		i := slices.IndexFunc(s.Suite.Members, func(m MemberScore) bool { return m.Name == ballot.Member })
		if i < 0 {
			i, s.Suite.Members = len(s.Suite.Members), append(s.Suite.Members, MemberScore{Name: ballot.Member})
		}
		if position.solvedBy(ballot.Move) {
			s.Suite.Members[i].Solved++
		}
	}
}

func (p *Position) isTest() bool {
	return len(p.Best)+len(p.Avoid) > 0
}

func (p *Position) solvedBy(text engine.Move) bool {
	move, err := p.Board.ParseUCI(string(text))
	return err == nil && !slices.Contains(p.Avoid, move) && (len(p.Best) == 0 || slices.Contains(p.Best, move))
}

// proposals lists the members' different moves.
func (p *Position) proposals() (moves []engine.Move) {
	for _, ballot := range p.Vote.Ballots {
		if ballot.Move != engine.NoMove && !slices.Contains(moves, ballot.Move) {
			moves = append(moves, ballot.Move)
		}
	}
	return moves
}
