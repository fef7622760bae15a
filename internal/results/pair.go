package results

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// MaxPairs is the most pairs that a match can hold.
const MaxPairs = 5_000_000

// Pair is one opening played with both colours.
type Pair struct {
	// Number counts from 1. With the conditions, it decides the opening.
	Number int `json:"pair"`
	// Null marks a pair of the null test, in which B also sat in A's seat.
	Null bool `json:"null,omitzero"`
	// DroppedLinks counts the times that the pair was begun again, as the link to a remote engine had dropped.
	DroppedLinks int `json:"dropped_links,omitzero"`
	// Worker names the pool's worker that played it, and TimeScale is the factor by which its speed changed the clocks, if it did.
	Worker    string  `json:"worker,omitzero"`
	TimeScale float64 `json:"time_scale,omitzero"`
	// Games has A as White, then B as White.
	Games [2]Game `json:"games"`
}

func (p Pair) validate() error {
	if p.Number < 1 || p.Number > MaxPairs {
		return fmt.Errorf("a pair's number is from 1 to %d, not %d", MaxPairs, p.Number)
	}
	for _, game := range p.Games {
		if !slices.Contains(byHalfPoints, game.Result) {
			return errors.New("a pair has two games, each a win, a draw or a loss")
		}
	}
	return nil
}

// Game is how a game ended and what it cost.
type Game struct {
	Result Result `json:"result"`
	// Reason says in words why the game ended.
	Reason string `json:"reason"`
	A      Part   `json:"a"`
	B      Part   `json:"b"`
}

// Part is one side's part in a game.
type Part struct {
	// Forfeit is the fault by which the side ended the game, if it did.
	Forfeit Forfeit `json:"forfeit,omitzero"`
	Usage
}

// Result is a game's result for side A.
type Result string

// The results of a game.
const (
	Loss Result = "loss"
	Draw Result = "draw"
	Win  Result = "win"
)

var byHalfPoints = []Result{Loss, Draw, Win}

// Forfeit is a fault that loses a game. Time only draws it if the opponent cannot mate.
type Forfeit string

// The kinds of forfeit.
const (
	Crash       Forfeit = "crash"
	IllegalMove Forfeit = "illegal move"
	Time        Forfeit = "time"
	Hang        Forfeit = "hang"
)

// Usage sums one side's searches.
type Usage struct {
	Moves int `json:"moves"`
	// Depth sums the depths of DepthMoves searches: those that reported a depth and no mate,
	// since engines race to their greatest depth once they see one.
	Depth      int           `json:"depth"`
	DepthMoves int           `json:"depth_moves"`
	Nodes      int64         `json:"nodes"`
	Time       time.Duration `json:"time"`
	CPU        time.Duration `json:"cpu"`

	// Ponders counts the moves before which the side pondered, and PonderHits those on which it
	// had guessed the opponent's move.
	Ponders    int `json:"ponders,omitzero"`
	PonderHits int `json:"ponder_hits,omitzero"`

	// Splits counts the moves on which a committee's members proposed different moves,
	// and Overruled those on which its master proposed a move that was not played.
	Splits    int           `json:"splits,omitzero"`
	Overruled int           `json:"overruled,omitzero"`
	Members   []MemberUsage `json:"members,omitempty"`
}

// MemberUsage sums the searches of one member of a committee.
type MemberUsage struct {
	Name string `json:"name"`
	// Proposed counts the moves on which the member had a proposal, and Followed those on
	// which its proposal was played.
	Proposed int           `json:"proposed"`
	Followed int           `json:"followed"`
	Time     time.Duration `json:"time"`
	CPU      time.Duration `json:"cpu"`
}

// Member finds a member's sums, adding them if it has none. The pointer is good until the next call.
func (u *Usage) Member(name string) *MemberUsage {
	i := slices.IndexFunc(u.Members, func(m MemberUsage) bool { return m.Name == name })
	if i < 0 {
		i = len(u.Members)
		u.Members = append(u.Members, MemberUsage{Name: name})
	}
	return &u.Members[i]
}

func (u *Usage) add(more Usage) {
	u.Moves += more.Moves
	u.Depth += more.Depth
	u.DepthMoves += more.DepthMoves
	u.Nodes += more.Nodes
	u.Time += more.Time
	u.CPU += more.CPU
	u.Ponders += more.Ponders
	u.PonderHits += more.PonderHits
	u.Splits += more.Splits
	u.Overruled += more.Overruled
	for _, member := range more.Members {
		sum := u.Member(member.Name)
		sum.Proposed += member.Proposed
		sum.Followed += member.Followed
		sum.Time += member.Time
		sum.CPU += member.CPU
	}
}
