package syzygy

import "github.com/quorum/quorum/internal/chess/board"

// WDL is a result with best play, for the side to move. Negating it gives the opponent's.
type WDL int8

// The results, from worst to best. The fifty-move rule draws a BlessedLoss and a CursedWin.
const (
	Loss WDL = iota - 2
	BlessedLoss
	Draw
	CursedWin
	Win
)

// String names the result in lower case.
func (w WDL) String() string {
	return [...]string{
		"loss", "loss saved by the fifty-move rule", "draw", "win spoiled by the fifty-move rule", "win",
	}[w-Loss]
}

// WDL returns p's result as if its fifty-move count were zero, and whether the tables know it.
// They do not if a side may still castle, or if a table is missing that a capture leads to.
// It allocates nothing, except to load a file.
func (t *Tables) WDL(p *board.Position) (WDL, bool) {
	if !t.covers(p) {
		return Draw, false
	}
	return t.wdl(p, Loss, Win)
}

// wdl is an alpha-beta search of the captures. Where a capture is best, a file may hold any lower
// result that compresses well, and it knows nothing of en passant.
func (t *Tables) wdl(p *board.Position, alpha, beta WDL) (WDL, bool) {
	if p.InsufficientMaterial() {
		return Draw, true
	}
	var noisy board.MoveList
	var next board.Position // declared in the loop, it would escape to the heap
	p.AppendNoisy(&noisy)
	enPassants := 0
	for _, m := range noisy.Moves() {
		if !p.IsCapture(m) {
			continue
		}
		if m.IsEnPassant() {
			enPassants++
		}
		next = *p
		next.Play(m)
		reply, ok := t.wdl(&next, -beta, -alpha)
		if !ok {
			return Draw, false
		}
		if alpha = max(alpha, -reply); alpha >= beta {
			return alpha, true
		}
	}
	if enPassants > 0 {
		// With no other move, the file would take the position for a stalemate.
		if p.LegalMoves(&noisy); noisy.Len() == enPassants {
			return alpha, true
		}
	}
	stored, ok := t.storedWDL(p)
	if !ok {
		return Draw, false
	}
	return max(alpha, stored), true
}

func (t *Tables) storedWDL(p *board.Position) (stored WDL, ok bool) {
	ending := materialOf(p)
	ok = t.files[wdlKind][ending].read(func(tb *table) error {
		pt, index, _ := tb.locate(p, ending)
		value, err := pt.values.at(index)
		if value > int(Win-Loss) {
			return errGarbled
		}
		stored = Loss + WDL(value)
		return err
	})
	return stored, ok
}

// covers reports whether p could be in the tables: it has few enough men, and no right to castle.
func (t *Tables) covers(p *board.Position) bool {
	return p.Occupied().Count() <= t.MaxPieces() && !p.HasCastlingRights()
}
