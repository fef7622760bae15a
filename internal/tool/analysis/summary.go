package analysis

import (
	"slices"

	"github.com/quorum/quorum/plugins/engine"
)

// skipsKept is how many reasons for skipping a summary holds.
const skipsKept = 20

// Summary counts what an analysis has covered.
type Summary struct {
	Games     int `json:"games"`
	Positions int `json:"positions"`
	// Splits counts the positions in which members proposed different moves.
	Splits int `json:"splits"`
	// Skipped counts the entries that could not be read.
	Skipped int `json:"skipped"`
	// Skips says why, for the first few of them.
	Skips []string `json:"skips,omitempty"`
	// Limit is a position's, or a move's on average, in words. A vote log has none.
	Limit string `json:"limit,omitempty"`
	// CutShort says that an interruption or a failure ended the analysis.
	CutShort bool `json:"cut_short,omitempty"`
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

func (s *Summary) skip(err error) {
	if s.Skipped++; len(s.Skips) < skipsKept {
		s.Skips = append(s.Skips, err.Error())
	}
}

func (s *Summary) add(position *Position) {
	s.Positions++
	if len(position.proposals()) > 1 {
		s.Splits++
	}
	if position.Test == nil {
		return
	}
	if s.Suite == nil {
		s.Suite = &Suite{}
	}
	s.Suite.Positions++
	if position.solved() {
		s.Suite.Committee++
	}
	for _, ballot := range position.Vote.Ballots {
		i := slices.IndexFunc(s.Suite.Members, func(m MemberScore) bool { return m.Name == ballot.Member })
		if i < 0 {
			i, s.Suite.Members = len(s.Suite.Members), append(s.Suite.Members, MemberScore{Name: ballot.Member})
		}
		if position.solvedBy(ballot.Move, ballot.Score) {
			s.Suite.Members[i].Solved++
		}
	}
}

// solvedBy reports whether a move with its score, which may be nil, passes the position's test.
func (p *Position) solvedBy(text engine.Move, score *engine.Score) bool {
	mateIn := 0
	if score != nil && score.Mate {
		mateIn = score.Value
	}
	move, err := p.Board.ParseUCI(string(text))
	return err == nil && p.Test.Solved(move, mateIn)
}

// solved reports whether the committee's move passes the test, by the score of any member who proposed it.
func (p *Position) solved() bool {
	return p.solvedBy(p.Move, nil) || slices.ContainsFunc(p.Vote.Ballots, func(ballot engine.Ballot) bool {
		return ballot.Move == p.Move && p.solvedBy(ballot.Move, ballot.Score)
	})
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
