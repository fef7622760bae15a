package member

import (
	"cmp"
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// HumanDefaults are the options by which Lc0 tells what its network expects people to play, and
// does no more work than that takes.
var HumanDefaults = Settings{
	{"VerboseMoveStats", "true"}, {"PolicyTemperature", "1.0"}, {Threads, "1"}, {"MinibatchSize", "1"}, {"MaxPrefetch", "0"},
}

// addShare takes in one move's share, in place of any earlier one.
func (l *Lines) addShare(next engine.MoveShare, referee Referee) {
	usable := next.Share > 0 && next.Share <= maxShare && next.Move != engine.NoMove
	if usable && referee != nil {
		next.Move, usable = referee.Admit(next.Move)
	}
	if usable && len(l.likely) < board.MaxMoves {
		l.likely = slices.DeleteFunc(slices.Clone(l.likely), func(known engine.MoveShare) bool { return known.Move == next.Move })
		l.likely = append(l.likely, next)
	}
}

// maxShare admits counts of games in place of shares, and keeps their sum finite.
const maxShare = 1e15

// Likely returns what a model of people expects them to play: the likeliest move first, with
// shares that add up to 1. A model that gave only a move gives it all.
func (s Snapshot) Likely() []engine.MoveShare {
	likely := slices.Clone(s.Lines.likely)
	if len(likely) == 0 && s.Result.Move != engine.NoMove {
		return []engine.MoveShare{{Move: s.Result.Move, Share: 1}}
	}
	slices.SortFunc(likely, func(a, b engine.MoveShare) int {
		return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.Move, b.Move))
	})
	var total float64
	for _, move := range likely {
		total += move.Share
	}
	for i := range likely {
		likely[i].Share /= total
	}
	return likely
}
