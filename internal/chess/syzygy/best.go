package syzygy

import (
	"cmp"
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
)

// Proof is what the tables say should be played.
type Proof struct {
	// Result is what Moves keep, under the fifty-move rule and repetitions.
	Result WDL
	// Moves is never empty. In a win they are the quickest to mate or to zero the fifty-move count,
	// so any choice among them wins in the end. In a loss they are the slowest.
	Moves []board.Move
	// Unsure says that the fifty-move rule may or may not draw the game. If a DTZ file has rounded
	// the deciding ply, Result is CursedWin or BlessedLoss. If the file is missing, Result is Win or
	// Loss, and Moves keep it but may make no progress.
	Unsure bool
}

// repetitionPlies is how far Best looks for a third occurrence of a position. From a win, its own
// moves never repeat one, so only a game that was played otherwise needs this.
const repetitionPlies = 4

// Best returns those of among that keep the best result, and whether the tables know it. An empty
// among means all legal moves, and illegal ones are passed over.
func (t *Tables) Best(game *board.Game, among []board.Move) (Proof, bool) {
	p := game.Position()
	if !t.covers(p) {
		return Proof{}, false
	}
	c := chooser{tables: t, seen: map[uint64]int{p.Key(): 1}}
	lookahead := 0
	for _, key := range game.EarlierKeys() {
		if c.seen[key]++; c.seen[key] > 1 {
			lookahead = repetitionPlies - 1
		}
	}
	choices, ok := c.best(p, among, lookahead)
	if !ok {
		return Proof{}, false
	}
	top := choices[0]
	proof := Proof{Result: top.result, Unsure: !top.sure}
	if proof.Unsure && !top.measured() {
		proof.Result = Win * WDL(top.sign)
	}
	for _, choice := range choices {
		proof.Moves = append(proof.Moves, choice.move)
	}
	return proof, true
}

// choice is a move and what comes of it, for the side that makes it.
type choice struct {
	move board.Move
	outlook
	result WDL
	sure   bool
	mate   int  // 1 if it mates, and -1 if it loses to a mate in one
	known  bool // it leads to a position that the game has seen
	final  bool // looking ahead would change nothing
}

// grade orders results. One that is not sure lies between the two that it may be.
func (c choice) grade() int {
	if c.sure {
		return 2*int(c.result) + c.mate
	}
	return 3 * c.sign
}

// compare is negative if a is the better move, and 0 if either will do.
func compare(a, b choice) int {
	switch byGrade := cmp.Compare(b.grade(), a.grade()); {
	case byGrade != 0:
		return byGrade
	case a.sign > 0:
		return cmp.Or(cmp.Compare(a.most, b.most), cmp.Compare(a.least, b.least), falseFirst(a.known, b.known))
	case a.result == Loss || !a.sure:
		return cmp.Compare(b.least, a.least)
	default:
		return 0
	}
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	default:
		return 1
	}
}

// chooser rates the moves of one game.
type chooser struct {
	tables *Tables
	seen   map[uint64]int // how often each position has occurred
}

// best returns the best moves, after looking some plies beyond each for a repetition.
func (c *chooser) best(p *board.Position, among []board.Move, lookahead int) ([]choice, bool) {
	var legal board.MoveList
	p.LegalMoves(&legal)
	var choices []choice
	for _, m := range legal.Moves() {
		if len(among) == 0 || slices.Contains(among, m) {
			rated, ok := c.rate(p, m, 0)
			if !ok {
				return nil, false
			}
			choices = append(choices, rated)
		}
	}
	if len(choices) == 0 {
		return nil, false
	}
	slices.SortStableFunc(choices, compare)
	top := choices[0]
	if lookahead > 0 {
		// A repetition only ever helps the loser, so a winning move that is already worse stays so.
		for i := range choices {
			if !choices[i].final && (i == 0 || top.sign < 0 || compare(choices[i], top) <= 0) {
				var ok bool
				if choices[i], ok = c.rate(p, choices[i].move, lookahead); !ok {
					return nil, false
				}
			}
			if i == 0 || compare(choices[i], top) < 0 {
				top = choices[i]
			}
		}
	}
	return slices.DeleteFunc(choices, func(other choice) bool { return compare(other, top) != 0 }), true
}

// rate says what comes of one move.
func (c *chooser) rate(p *board.Position, m board.Move, lookahead int) (choice, bool) {
	next := p.After(m)
	if isMate(&next) {
		return choice{move: m, outlook: zeroing(Win), result: Win, sure: true, mate: 1, final: true}, true
	}
	reply, ok := c.tables.wdl(&next, Loss, Win)
	if !ok {
		return choice{}, false
	}
	rated := choice{move: m, known: c.seen[next.Key()] > 0, final: true}
	count := p.HalfmoveClock()
	switch {
	case next.HalfmoveClock() == 0:
		rated.outlook, count = zeroing(-reply), 0
	case reply == Draw || c.wouldDraw(&next):
	case !c.drawWithin(&next, lookahead):
		rated.outlook, rated.final = c.tables.outlook(&next, reply).earlier(), false
	default:
		replies, ok := c.best(&next, nil, lookahead-1)
		if !ok {
			return choice{}, false
		}
		// Replies that do equally well may differ in distance, and the loser's longest counts.
		rated.outlook = slices.MaxFunc(replies, func(a, b choice) int { return cmp.Compare(a.least, b.least) }).earlier()
	}
	rated.result, rated.sure = rated.outlook.result(count)
	if reply == Win && next.HalfmoveClock() < limit && rated.least <= 2 && rated.sign < 0 && canMate(&next) {
		rated.result, rated.sure, rated.mate = Loss, true, -1
	}
	return rated, true
}

// wouldDraw reports whether p would stand on the board for the third time.
func (c *chooser) wouldDraw(p *board.Position) bool { return c.seen[p.Key()] >= 2 }

// drawWithin reports whether any play at all from p meets such a position in some plies. It is far
// quicker than probing.
func (c *chooser) drawWithin(p *board.Position, plies int) bool {
	if plies == 0 {
		return false
	}
	var quiet board.MoveList
	var next board.Position
	p.AppendQuiet(&quiet)
	for _, m := range quiet.Moves() {
		next = *p
		if next.Play(m); c.wouldDraw(&next) || c.drawWithin(&next, plies-1) {
			return true
		}
	}
	return false
}

// canMate reports whether the side to move has a mate in one.
func canMate(p *board.Position) bool {
	var legal board.MoveList
	p.LegalMoves(&legal)
	return slices.ContainsFunc(legal.Moves(), func(m board.Move) bool {
		next := p.After(m)
		return isMate(&next)
	})
}
