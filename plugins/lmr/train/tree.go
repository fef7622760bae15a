package train

import (
	"math/rand/v2"

	"github.com/quorum/quorum/internal/chess/board"
)

// The game along a tree's trunk.
const (
	chess960Chance = 0.1
	maxTrunkPlies  = 220
	// A side that leads by carelessScore tries as few moves as a side line does, so that most
	// games stay open until the endgame.
	carelessScore = 150
	// Unless it is played out, a game ends after decidedSearches plies at wonScore or more.
	wonScore = 400
)

// The side lines. Like the lines of a search, they mix good moves with merely plausible ones.
const (
	// A position's side lines have a move for each piece, up to sideMoves in all: an
	// endgame has many plies, and less to teach in each.
	sideMoves = 6
	// sideLength is the mean length of a line.
	sideLength = 8
	// maxSideTries is the most quiet moves from which each of their moves is chosen.
	maxSideTries = 3
	// A move that takes the score further than this from the game's is taken back at once.
	maxSideSwing = 150
	// looseChance is the chance that a position is labelled although material can be won at
	// once. A search seldom relies on its score there.
	looseChance = 0.25
)

// tree is a game with side lines at every move, as a request to a [BulkTeacher].
type tree struct {
	random  *rand.Rand
	chooser chooser

	request []byte
	// asked are the positions that the request asks about, in its order.
	asked []board.Position

	side  [sideMoves + 1]board.Position // the current side line
	moves board.MoveList
}

// grow replaces the tree with a new one.
func (t *tree) grow() {
	start := board.Start()
	if t.random.Float64() < chess960Chance {
		start, _ = board.Start960(t.random.IntN(board.Starts960)) // The number is in range.
	}
	game := openAtRandom(start, t.random)
	position := game.Position()
	t.request, t.asked = append(t.request[:0], position.FEN()+" moves"...), t.asked[:0]

	playOut := t.random.Float64() < playOutChance
	lead, decided := 0, 0
	for range maxTrunkPlies {
		if game.Outcome() != board.Ongoing || position.HalfmoveClock() >= stalledPlies || decided >= decidedSearches && !playOut {
			return
		}
		tries := board.MaxMoves
		if lead >= carelessScore && !playOut {
			tries = 1 + t.random.IntN(maxSideTries)
		}
		move, score := t.choose(position, tries)
		t.addSideLines(position, score)
		game.Push(move)
		t.addMove(move, position)
		lead = -score
		if decided++; abs(score) < wonScore {
			decided = 0
		}
	}
}

// addSideLines adds some lines from a position that has this score, and takes them back.
func (t *tree) addSideLines(from *board.Position, score int) {
	position, expected, depth := &t.side[0], score, 0
	*position = *from
	for range min(from.Occupied().Count(), sideMoves) {
		move, found := t.choose(position, 1+t.random.IntN(maxSideTries))
		after := &t.side[depth+1]
		*after = position.After(move)
		t.addMove(move, after)
		switch {
		case t.random.IntN(sideLength) == 0:
			t.takeBack(depth + 1)
			expected, depth = score, 0
		case abs(found-expected) > maxSideSwing || !after.HasLegalMove():
			t.takeBack(1)
		default:
			expected, depth = -expected, depth+1
		}
		position = &t.side[depth]
	}
	t.takeBack(depth)
}

func (t *tree) takeBack(plies int) {
	for range plies {
		t.request = append(t.request, " back"...)
	}
}

// choose returns the best of the captures that lose nothing and of some other moves, and its score.
// It leaves out a quarter of the others at least, so that no game goes round in circles.
func (t *tree) choose(position *board.Position, tries int) (board.Move, int) {
	t.moves.Clear()
	position.AppendNoisy(&t.moves)
	moves, sound := t.moves.Moves(), 0
	for i, move := range moves {
		if gain(position, move) >= 0 {
			moves[sound], moves[i] = move, moves[sound]
			sound++
		}
	}
	if tries == board.MaxMoves {
		sound = len(moves) // gain misjudges a few, which a careful player must see.
	}
	position.AppendQuiet(&t.moves)
	others := t.moves.Moves()[sound:]
	tries = min(tries, len(others)-len(others)/4)
	for i := range tries {
		j := i + t.random.IntN(len(others)-i)
		others[i], others[j] = others[j], others[i]
	}
	return t.chooser.best(position, t.moves.Moves()[:sound+tries])
}

// addMove adds a move, and asks about the position after it if a search might.
func (t *tree) addMove(move board.Move, after *board.Position) {
	t.request = append(append(t.request, ' '), move.UCI(true)...)
	if after.InCheck() || after.InsufficientMaterial() || gainsAtOnce(after) && t.random.Float64() >= looseChance {
		return
	}
	t.request, t.asked = append(t.request, " score"...), append(t.asked, *after)
}
