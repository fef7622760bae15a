package review

import (
	"slices"

	"github.com/quorum/quorum/plugins/engine"
)

// Opinion compares a move that was played with a better one. Its scores are on the master's scale.
type Opinion struct {
	// Member is whose opinion it is.
	Member string
	// Better is the same as Played if nothing is better.
	Better, Played Line
}

// Loss is the Win% that the move gives away.
func (o Opinion) Loss() float64 {
	// It is judged as it is written, so that no reader sees a loss of 5 without a mark.
	return roundLoss(max(0, WinPercent(o.Better.Score)-WinPercent(o.Played.Score)))
}

// Judgement is the mark that the move deserves.
func (o Opinion) Judgement() Judgement { return Judge(o.Loss()) }

// MissedMate reports whether the better move mates, and the move played does not.
func (o Opinion) MissedMate() bool { return mates(o.Better.Score) && !mates(o.Played.Score) }

// AllowedMate reports whether the move played is mated, and the better move is not.
func (o Opinion) AllowedMate() bool { return mated(o.Played.Score) && !mated(o.Better.Score) }

func mates(score engine.Score) bool { return score.Mate && score.Value > 0 }
func mated(score engine.Score) bool { return score.Mate && score.Value <= 0 }

// objects reports whether the opinion holds anything against the move.
func (o Opinion) objects() bool {
	return o.Judgement() != Sound || o.MissedMate() || o.AllowedMate()
}

// Finding is the committee's view of a move that was played.
type Finding struct {
	// Opinion is the one that counts: the master's or, if it has none, the first member's that has.
	// The others can bring up a better move and can dissent, but cannot outvote it.
	Opinion
	// Members are all the opinions, in the order of the config file.
	Members []Opinion
	// Heard says that the move and the better one were searched with the same effort.
	Heard bool
	// Proven says that both scores come from the rules or the endgame tables.
	Proven bool
}

// Disputed reports whether members differ on whether the move deserves a mark.
func (f *Finding) Disputed() bool {
	return f.Heard && !f.Proven && slices.ContainsFunc(f.Members, func(o Opinion) bool {
		return (o.Judgement() == Sound) != (f.Judgement() == Sound)
	})
}

// objected reports whether any member holds anything against the move.
func (f *Finding) objected() bool {
	return f.objects() || slices.ContainsFunc(f.Members, func(o Opinion) bool { return o.Judgement() != Sound })
}
