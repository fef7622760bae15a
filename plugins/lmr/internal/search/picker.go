package search

import "github.com/quorum/quorum/internal/chess/board"

// picker hands out a node's legal moves, likeliest first. It works in stages, because most
// nodes are cut off before the later moves need generating.
type picker struct {
	stage    stage
	hashMove board.Move
	killer   board.Move
	// skipQuiet drops the quiet moves that remain. The search sets it as it goes.
	skipQuiet bool

	// ranked[next:end] are yet to be picked. Losing captures are set aside in ranked[:losing].
	next, end, losing int
	ranked            [board.MaxMoves]rankedMove
	generated         board.MoveList
}

type stage uint8

const (
	tryHashMove stage = iota
	generateNoisy
	tryGoodNoisy
	tryKiller
	generateQuiet
	tryQuiet
	tryLosingNoisy
)

// rankedMove holds a move beneath its score, so that the greater number is the better move.
type rankedMove int64

func rank(m board.Move, score int) rankedMove { return rankedMove(score)<<32 | rankedMove(m) }

func (r rankedMove) move() board.Move { return board.Move(r) }

// indexShift places a move's index between its score and the move itself, while picking.
const indexShift = 16

// start readies the picker. The hash move must be legal or NoMove; the killer may be anything.
func (p *picker) start(hashMove, killer board.Move, skipQuiet bool) {
	p.stage, p.hashMove, p.killer, p.skipQuiet = tryHashMove, hashMove, killer, skipQuiet
}

// nextMove returns the node's next move, or NoMove after the last.
func (w *worker) nextMove(f *frame) board.Move {
	p := &f.picker
	switch p.stage {
	case tryHashMove:
		p.stage = generateNoisy
		if p.hashMove != board.NoMove {
			return p.hashMove
		}
		fallthrough
	case generateNoisy:
		w.rankNoisy(f)
		p.stage = tryGoodNoisy
		fallthrough
	case tryGoodNoisy:
		for p.next < p.end {
			m := p.takeBest()
			// A capture with a good record may lose a little and still come early.
			if seeIsAtLeast(&f.pos, m, Score(-divide(max(int(*w.history.noisyTally(&f.pos, m)), 0), w.GoodCaptureDivisor))) {
				return m
			}
			p.ranked[p.losing] = rank(m, 0)
			p.losing++
		}
		fallthrough
	case tryKiller:
		p.stage = generateQuiet
		if !p.skipQuiet && p.killer != p.hashMove && !f.pos.IsNoisy(p.killer) && f.pos.IsLegal(p.killer) {
			return p.killer
		}
		fallthrough
	case generateQuiet:
		if !p.skipQuiet {
			w.rankQuiet(f)
		}
		p.stage = tryQuiet
		fallthrough
	case tryQuiet:
		if !p.skipQuiet && p.next < p.end {
			return p.takeBest()
		}
		p.stage, p.next, p.end = tryLosingNoisy, 0, p.losing
		fallthrough
	default:
		if p.next == p.end {
			return board.NoMove
		}
		p.next++
		return p.ranked[p.next-1].move()
	}
}

// takeBest removes and returns the best move left. Few are ever taken, so sorting would not pay.
func (p *picker) takeBest() board.Move {
	left := p.ranked[p.next:p.end]
	best := left[0]
	for i, r := range left {
		best = max(best, r|rankedMove(i)<<indexShift) // carrying the index avoids a branch
	}
	left[uint16(best>>indexShift)] = left[0]
	p.next++
	return best.move()
}

// rankNoisy orders captures and promotions by what they win, then by their history.
func (w *worker) rankNoisy(f *frame) {
	p, n := &f.picker, 0
	p.generated.Clear()
	f.pos.AppendNoisy(&p.generated)
	for _, m := range p.generated.Moves() {
		if m != p.hashMove {
			score := int(materialGain(&f.pos, m))*w.VictimOrderWeight - int(f.pos.PieceAt(m.From()))
			p.ranked[n] = rank(m, score+int(*w.history.noisyTally(&f.pos, m))/2)
			n++
		}
	}
	p.next, p.end, p.losing = 0, n, 0
}

// rankQuiet orders quiet moves by their history, favouring safe checks and flights from cheaper
// attackers.
// Inlined by the profile, it would lose the inlining of its own calls.
//
//go:noinline
func (w *worker) rankQuiet(f *frame) {
	p := &f.picker
	n, checks := p.end, checkingSquares(&f.pos)
	p.generated.Clear()
	f.pos.AppendQuiet(&p.generated)
	for _, m := range p.generated.Moves() {
		if m == p.hashMove || m == p.killer {
			continue
		}
		from, to := m.From(), m.To()
		mover := f.pos.PieceAt(from).Type() & 7
		danger := f.threats.byLesser[mover]
		p.ranked[n] = rank(m, w.history.quietScore(f, m)+
			w.ThreatOrderBonus*(int(danger>>from&1)-int(danger>>to&1))+
			w.CheckOrderBonus*int(checks[mover]&^f.threats.all>>to&1))
		n++
	}
	p.end = n
}
