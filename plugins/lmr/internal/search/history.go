package search

import "github.com/quorum/quorum/internal/chess/board"

// tally is a running sum between -maxTally and maxTally.
type tally int16

const maxTally = 1 << 14

// add moves the tally by bonus, less as it nears its limit, so that recent results count most.
func (t *tally) add(bonus int) {
	*t += tally(bonus - int(*t)*max(bonus, -bonus)/maxTally)
}

// pieceSquare numbers a piece and its destination.
type pieceSquare uint16

// noPieceSquare stands for a null move, and for the moves before the root.
const noPieceSquare = pieceSquare(board.NoPiece) * 64

func pieceSquareOf(p *board.Position, m board.Move) pieceSquare {
	return pieceSquare(p.PieceAt(m.From()))*64 + pieceSquare(m.To())
}

// followUps holds a tally for each move that might follow one earlier move.
type followUps [noPieceSquare + 1]tally

// history is what a worker has learned about which moves cause cut-offs.
type history struct {
	// quiet is indexed by side, whether the origin and the target are attacked, and the two squares.
	quiet [2][2][2][64][64]tally
	// noisy is indexed by the type of the victim, then the move.
	noisy [8]followUps
	// continuation is indexed by an earlier move of the line, then the move.
	continuation [noPieceSquare + 1]followUps
}

func (h *history) quietTally(f *frame, m board.Move) *tally {
	from, to := m.From(), m.To()
	return &h.quiet[f.pos.SideToMove()][f.threats.all>>from&1][f.threats.all>>to&1][from][to]
}

func (h *history) noisyTally(p *board.Position, m board.Move) *tally {
	return &h.noisy[p.Captured(m)&7][pieceSquareOf(p, m)]
}

// quietScore sums what the tables say of a quiet move.
func (h *history) quietScore(f *frame, m board.Move) int {
	move := pieceSquareOf(&f.pos, m)
	return int(*h.quietTally(f, m)) + int(f.after[0][move]) + int(f.after[1][move]) + int(f.after[2][move])/2
}

// continuationPlies says how far back lie the moves whose follow-ups are tallied.
var continuationPlies = [...]int{1, 2, 4}

// prepareOrdering finds what the tables are indexed by at a node.
func (w *worker) prepareOrdering(f *frame) {
	f.threats.find(&f.pos)
	for i, plies := range continuationPlies {
		f.after[i] = &w.history.continuation[w.frame(f.ply-plies).played]
	}
}

func (w *worker) historyBonus(depth int) int {
	return min(w.HistoryBonus*depth-w.HistoryBonusOffset, w.HistoryBonusMax)
}

// learnCutoff rewards the move that caused a cut-off, and penalises those tried before it.
func (w *worker) learnCutoff(f *frame, best board.Move, depth int) {
	quiet := !f.pos.IsNoisy(best)
	if quiet {
		f.killer = best
	}
	if !w.History {
		return
	}
	bonus := w.historyBonus(depth)
	if quiet {
		w.rewardQuiet(f, best, bonus)
	} else {
		w.history.noisyTally(&f.pos, best).add(bonus)
	}
	for _, m := range f.tried[:f.triedCount] {
		if f.pos.IsNoisy(m) {
			w.history.noisyTally(&f.pos, m).add(-bonus)
		} else if quiet {
			w.rewardQuiet(f, m, -bonus)
		}
	}
}

// learnFailLow rewards the opponent's quiet move, to which no good answer was found.
func (w *worker) learnFailLow(f *frame, depth int) {
	if parent := w.frame(f.ply - 1); w.History && f.excluded == board.NoMove && parent.quietMove != board.NoMove {
		w.rewardQuiet(parent, parent.quietMove, w.historyBonus(depth)/2)
	}
}

func (w *worker) rewardQuiet(f *frame, m board.Move, bonus int) {
	w.history.quietTally(f, m).add(bonus)
	move := pieceSquareOf(&f.pos, m)
	for _, table := range &f.after {
		table[move].add(bonus)
	}
}
