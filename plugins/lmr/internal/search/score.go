package search

// Score is a position's value in centipawns for the side to move, or a distance to mate, or to
// a position that the endgame tables call won.
type Score int

const (
	// maxPly bounds the length of a line.
	maxPly = 128
	// MaxDepth is the deepest iteration.
	MaxDepth = maxPly - 8

	draw     Score = 0
	mate     Score = 32000
	infinity       = mate + 1
	noScore        = -infinity - 1
	// longestWin is in plies. A line may end in a win from the hash table, so it is longer than any line.
	longestWin = 4 * maxPly
	// tableWin is the greatest score that is not a mate, and maxEval the greatest that is no win at all.
	tableWin = mate - longestWin
	maxEval  = tableWin - longestWin
	// shownTableWin is how engines commonly show tableWin, in centipawns.
	shownTableWin = 20000
)

func matedAt(ply int) Score { return -mate + Score(ply) }

func (s Score) isWin() bool      { return s > maxEval }
func (s Score) isLoss() bool     { return s < -maxEval }
func (s Score) isDecisive() bool { return s.isWin() || s.isLoss() }
func (s Score) isMate() bool     { return max(s, -s) > tableWin }

// Centipawns returns a score that is no mate as it is shown. A win by the endgame tables is
// 200 pawns, less a centipawn for each ply until they apply.
func (s Score) Centipawns() int {
	return int(s) + (count(s.isWin())-count(s.isLoss()))*int(shownTableWin-tableWin)
}

// MateIn returns the moves to mate, negative when being mated, if the score is a mate.
func (s Score) MateIn() (moves int, ok bool) {
	switch {
	case s > tableWin:
		return int(mate-s+1) / 2, true
	case s < -tableWin:
		return -int(mate+s) / 2, true
	default:
		return 0, false
	}
}

// closerBy returns a decisive score as it is seen that many plies further down the line.
// The hash table counts wins from the node and the search counts them from the root.
func (s Score) closerBy(plies int) Score {
	switch {
	case s.isWin():
		return s + Score(plies)
	case s.isLoss():
		return s - Score(plies)
	default:
		return s
	}
}

// Bound says on which side of a score the truth lies.
type Bound uint8

// The bounds. An exact score is both of the others.
const (
	noBound Bound = iota
	Lower
	Upper
	Exact
)

// proves reports whether a score with this bound settles a search of the window.
func (b Bound) proves(score, alpha, beta Score) bool {
	return b == Exact || b == Lower && score >= beta || b == Upper && score <= alpha
}

// improves reports whether a score with this bound is nearer the truth than a guess.
func (b Bound) improves(score, guess Score) bool {
	if score > guess {
		return b&Lower != 0
	}
	return b&Upper != 0
}

// count is 1 if the condition holds, and otherwise 0.
func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
