package syzygy

import "github.com/quorum/quorum/internal/chess/board"

const limit = board.FiftyMoveLimit

// outlook is who wins a position if there is time, and how soon the fifty-move count is zeroed or
// mate is given. Files round that distance or are missing, so it lies between two bounds. It is over
// the limit if the rule draws the game whatever the count is now.
type outlook struct {
	sign        int // 1 if the side to move wins, -1 if it loses, and 0 for a draw
	least, most int // in plies
}

// endless is beyond any distance in the tables.
const endless = 1 << 20

// unmeasured is all that a result says of the distance.
func unmeasured(w WDL) outlook {
	switch w {
	case Draw:
		return outlook{}
	case Win, Loss:
		return outlook{sign: int(w) / 2, least: 1, most: limit}
	default:
		return outlook{sign: int(w), least: limit + 1, most: endless}
	}
}

// zeroing is the outlook of a capture, a pawn move or a mate that has a result.
func zeroing(w WDL) outlook {
	o := unmeasured(w)
	o.most = o.least
	return o
}

// earlier is the outlook of the quiet move that led to o, for the side that made it.
func (o outlook) earlier() outlook {
	if o.sign == 0 {
		return o
	}
	return outlook{-o.sign, o.least + 1, o.most + 1}
}

// measured reports whether only rounding parts the bounds.
func (o outlook) measured() bool { return o.most-o.least <= 1 }

// result applies a fifty-move count. If the bounds leave it open, the rule is taken to draw.
func (o outlook) result(count int) (w WDL, sure bool) {
	if count+o.most <= limit {
		return Win * WDL(o.sign), true
	}
	return CursedWin * WDL(o.sign), o.sign == 0 || count+o.least > limit
}

// DTZ returns the number of plies to the next capture, pawn move or mate with best play, and whether
// the tables know it. It is positive in a win, negative in a loss (-1 if mated) and 0 in a draw. It
// is beyond ±100 if the fifty-move rule draws the game even from a count of zero. Many files round,
// so the true distance may be one ply longer.
func (t *Tables) DTZ(p *board.Position) (int, bool) {
	w, ok := t.WDL(p)
	if !ok {
		return 0, false
	}
	o, ok := t.measure(p, w)
	return o.sign * o.least, ok
}

// Result returns p's result under its own fifty-move count, and whether the tables prove it. They do
// not where it hangs on a ply that a DTZ file has rounded, or on a DTZ file that is missing.
func (t *Tables) Result(p *board.Position) (WDL, bool) {
	w, ok := t.WDL(p)
	if !ok || w != Win && w != Loss || p.HalfmoveClock() == 0 || isMate(p) {
		return w, ok
	}
	if w, sure := t.outlook(p, w).result(p.HalfmoveClock()); sure {
		return w, true
	}
	return Draw, false
}

// outlook says as much of p, whose result is w, as the files at hand allow.
func (t *Tables) outlook(p *board.Position, w WDL) outlook {
	if o, ok := t.measure(p, w); ok {
		return o
	}
	return unmeasured(w)
}

// measure returns the outlook of p, whose result is w. A DTZ file holds nothing of use where the
// best move zeroes the count, and holds only one side to move.
func (t *Tables) measure(p *board.Position, w WDL) (outlook, bool) {
	if w == Draw {
		return outlook{}, true
	}
	var legal, quiet board.MoveList
	var next board.Position
	p.LegalMoves(&legal)
	quiets, enPassant := quiet.Moves(), false
	for _, m := range legal.Moves() {
		next = *p
		next.Play(m)
		enPassant = enPassant || m.IsEnPassant()
		switch {
		case next.HalfmoveClock() != 0 && !isMate(&next):
			quiets = append(quiets, m)
		case w > Draw:
			if reply, ok := t.wdl(&next, Loss, Win); !ok {
				return outlook{}, false
			} else if -reply == w {
				return zeroing(w), true
			}
		}
	}
	if len(quiets) == 0 {
		return zeroing(w), true
	}
	// Without its en passant capture, as the file has it, a blessed loss may be a plain one.
	if w != BlessedLoss || !enPassant {
		if o, held, ok := t.storedDTZ(p, w); held || !ok {
			return o, ok
		}
	}
	return t.measureByMoves(p, w, quiets)
}

// measureByMoves looks one ply ahead. The winner takes the shortest way, and the loser the longest.
func (t *Tables) measureByMoves(p *board.Position, w WDL, quiets []board.Move) (best outlook, found bool) {
	if w < Draw {
		best, found = zeroing(w), true
	}
	var next board.Position
	for _, m := range quiets {
		next = *p
		next.Play(m)
		reply, ok := t.wdl(&next, Loss, Win)
		if ok && reply*w >= 0 {
			continue // it throws the win away
		}
		var o outlook
		if ok {
			o, ok = t.measure(&next, reply)
		}
		switch o = o.earlier(); {
		case !ok:
			return outlook{}, false
		case !found:
			best, found = o, true
		case w > Draw:
			best.least, best.most = min(best.least, o.least), min(best.most, o.most)
		default:
			best.least, best.most = max(best.least, o.least), max(best.most, o.most)
		}
	}
	best.most = min(best.most, unmeasured(w).most)
	return best, found
}

// storedDTZ reads p's distance from its file, if that holds the side to move.
func (t *Tables) storedDTZ(p *board.Position, w WDL) (o outlook, held, ok bool) {
	ending := materialOf(p)
	ok = t.files[dtzKind][ending].read(func(tb *table) error {
		pt, index, mover := tb.locate(p, ending)
		if held = ending.symmetric() || mover == board.Color(pt.flags&flagBlackToMove); !held {
			return nil
		}
		value, err := pt.values.at(index)
		if err != nil {
			return err
		}
		if o = pt.distance(value, w); o.least > o.most {
			return errGarbled
		}
		return nil
	})
	if !ok {
		return outlook{}, false, false
	}
	return o, held, true
}

// distanceList says which of a part's lists of distances serves each result.
var distanceList = map[WDL]int{Win: 0, Loss: 1, CursedWin: 2, BlessedLoss: 3}

// distance says what a value of a DTZ file means in a position whose result is w.
func (pt *part) distance(value int, w WDL) outlook {
	if pt.flags&flagListed != 0 {
		value = pt.distances[distanceList[w]].at(value)
	}
	o := unmeasured(w)
	rounding := 0
	if inPlies := w == Win && pt.flags&flagWinPlies != 0 || w == Loss && pt.flags&flagLossPlies != 0; !inPlies {
		value, rounding = 2*value, 1
	}
	o.least += value
	o.most = min(o.most, o.least+rounding)
	return o
}

func isMate(p *board.Position) bool { return p.InCheck() && !p.HasLegalMove() }
