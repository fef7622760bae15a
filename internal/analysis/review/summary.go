package review

import (
	"slices"

	"github.com/quorum/quorum/internal/analysis/totals"
)

// Writer puts a review into one form.
type Writer interface {
	// Position is called for each position that has a vote, once it is done.
	Position(*Game, *Position) error
	// Game is called after the game's last position.
	Game(*Game) error
	// End is called last, even if the review was cut short.
	End(Summary) error
}

// skipsKept is how many reasons for skipping a summary holds.
const skipsKept = 20

// Summary counts what an analysis has covered.
type Summary struct {
	Games     int `json:"games"`
	Positions int `json:"positions"`
	// Splits counts the positions in which members proposed different moves.
	Splits int `json:"splits"`
	// Duplicates counts the games that were left out because they had been read before.
	Duplicates int `json:"duplicates,omitempty"`
	// Skipped counts the entries that could not be read.
	Skipped int `json:"skipped"`
	// Skips says why, for the first few of them.
	Skips []string `json:"skips,omitempty"`
	// Limit is a position's, or a move's on average, in words. A vote log has none.
	Limit string `json:"limit,omitempty"`
	// CutShort says that an interruption or a failure ended the analysis.
	CutShort bool `json:"cut_short,omitempty"`
	// Searches counts those that members made, and those that the store had already.
	Searches struct {
		Made   int `json:"made"`
		Reused int `json:"reused"`
	} `json:"searches"`
	// Suite is nil unless some position had answers.
	Suite *Suite `json:"suite,omitempty"`
	// Totals are nil unless the games are one player's.
	Totals *totals.Totals `json:"-"`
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

// Skip counts an entry that could not be read, or not all of it.
func (s *Summary) Skip(err error) {
	if s.Skipped++; len(s.Skips) < skipsKept {
		s.Skips = append(s.Skips, err.Error())
	}
}

// Add counts a position that has a vote.
func (s *Summary) Add(position *Position) {
	s.Positions++
	if len(position.Proposals()) > 1 {
		s.Splits++
	}
	if position.Test == nil {
		return
	}
	if s.Suite == nil {
		s.Suite = &Suite{}
	}
	s.Suite.Positions++
	if position.Solved() {
		s.Suite.Committee++
	}
	for _, ballot := range position.Vote.Ballots {
		i := slices.IndexFunc(s.Suite.Members, func(m MemberScore) bool { return m.Name == ballot.Member })
		if i < 0 {
			i, s.Suite.Members = len(s.Suite.Members), append(s.Suite.Members, MemberScore{Name: ballot.Member})
		}
		if position.SolvedBy(ballot.Move, ballot.Score) {
			s.Suite.Members[i].Solved++
		}
	}
}
