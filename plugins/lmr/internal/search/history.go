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

func (p pieceSquare) square() board.Square { return board.Square(p % 64) }

// followUps holds a tally for each move that might follow one earlier move.
type followUps [noPieceSquare + 1]tally

// history is what a worker has learned about which moves cause cut-offs.
type history struct {
	// quiet is indexed by side and whether the origin and the target are attacked, then by the two squares.
	quiet [2 * 2 * 2][64 * 64]tally
	// noisy is indexed by whether a pawn guards the target, the type of the victim, then the move.
	noisy [2][8]followUps
	// continuation is indexed by an earlier move of the line, then the move.
	continuation [noPieceSquare + 1]followUps
	// pawns is indexed by a hash of the pawns, then the move.
	pawns [pawnSlots]followUps
}

const pawnSlots = 256

func (h *history) quietTally(f *frame, m board.Move) *tally {
	from, to := m.From(), m.To()
	situation := board.Bitboard(f.pos.SideToMove()&1)<<2 | f.threats.all>>from&1<<1 | f.threats.all>>to&1
	return &h.quiet[situation][int(from)*64+int(to)]
}

func (h *history) noisyTally(p *board.Position, m board.Move) *tally {
	guarded := p.AttackedByPawns(p.SideToMove().Other()) >> m.To() & 1
	return &h.noisy[guarded][p.Captured(m)&7][pieceSquareOf(p, m)]
}

// fade keeps some hundredths of the quiet tallies, since the game has moved on from the
// positions that they describe.
func (h *history) fade(kept int) {
	for i := range h.quiet {
		for j, t := range &h.quiet[i] {
			h.quiet[i][j] = tally(int(t) * kept / 100)
		}
	}
}

// quietScore sums what the tables say of a quiet move.
func (h *history) quietScore(f *frame, m board.Move) int {
	move := pieceSquareOf(&f.pos, m)
	return int(*h.quietTally(f, m)) + int(f.after[0][move]) + int(f.after[1][move]) + (int(f.after[2][move])+int(f.withPawns[move]))/2
}

// continuationPlies says how far back lie the moves whose follow-ups are tallied.
var continuationPlies = [...]int{1, 2, 4}

// prepareOrdering finds what the tables are indexed by at a node.
func (w *worker) prepareOrdering(f *frame) {
	f.threats.find(w.evaluator.Inputs(), f.pos.SideToMove().Other())
	f.withPawns = &w.history.pawns[f.pos.PawnKey()%pawnSlots]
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
	penalty := bonus * w.HistoryPenalty / 100
	for _, m := range f.tried[:f.triedCount] {
		if f.pos.IsNoisy(m) {
			w.history.noisyTally(&f.pos, m).add(-penalty)
		} else if quiet {
			w.rewardQuiet(f, m, -penalty)
		}
	}
}

// learnFailLow rewards the opponent's quiet move, to which no good answer was found.
// That teaches more if an answer was expected, and if the evaluation promised one.
func (w *worker) learnFailLow(n *node) {
	if parent := w.frame(n.ply - 1); w.History && n.excluded == board.NoMove && parent.quietMove != board.NoMove {
		surprise := count(n.expectCut) + count(n.eval != noScore && n.best < n.eval-w.ClearCutoffMargin)
		w.rewardQuiet(parent, parent.quietMove, w.historyBonus(n.depth)*(w.FailLowShare+w.SurpriseShare*surprise)/100)
	}
}

// learnSwing credits the opponent's quiet move with what it did to the evaluation. That is known
// for every move searched, long before cut-offs tell them apart.
func (w *worker) learnSwing(f *frame) {
	parent := w.frame(f.ply - 1)
	if w.History && parent.quietMove != board.NoMove && parent.eval != noScore && f.eval != noScore {
		bonus := int(w.SwingOffset-f.eval-parent.eval) * w.SwingWeight
		w.history.quietTally(parent, parent.quietMove).add(max(-w.MaxSwing, min(bonus, w.MaxSwing)))
	}
}

func (w *worker) rewardQuiet(f *frame, m board.Move, bonus int) {
	w.history.quietTally(f, m).add(bonus)
	move := pieceSquareOf(&f.pos, m)
	f.withPawns[move].add(bonus)
	for _, table := range &f.after {
		table[move].add(bonus)
	}
}
