package train

import (
	"math/rand/v2"

	"github.com/quorum/quorum/internal/chess/board"
)

// The game along a tree's trunk.
const (
	chess960Chance = 0.1
	maxTrunkPlies  = 200
	// A side that leads by carelessScore tries as few moves as a side line does, so that most
	// games stay open until the endgame.
	carelessScore = 150
	// Unless it is played out, a game ends after decidedSearches plies at wonScore or more.
	wonScore = 400
)

// The side lines. Like the lines of a search, they mix good moves with merely plausible ones.
const (
	// Few long lines teach more than many short ones, whose positions are all alike.
	sideLineChance = 0.5
	maxSideMoves   = 40
	// maxSideTries is the most quiet moves from which each of their moves is chosen.
	maxSideTries = 4
	// A move that takes the score further than this from the game's is taken back at once.
	// The line then ends with giveUpChance, as there may be no better move.
	maxSideSwing = 150
	giveUpChance = 0.15
	// looseChance is the chance that a position is labelled although material can be won at
	// once. A search seldom relies on its score there.
	looseChance = 0.25
)

// tree is a game with side lines, as a request to a [BulkTeacher].
type tree struct {
	random  *rand.Rand
	chooser chooser

	request []byte
	// asked are the positions that the request asks about, in its order.
	asked []board.Position

	side  board.Position // the end of the current side line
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
		if t.random.Float64() < sideLineChance {
			t.addSideLine(position, score)
		}
		game.Push(move)
		t.addMove(move, position)
		lead = -score
		if decided++; abs(score) < wonScore {
			decided = 0
		}
	}
}

// addSideLine adds a line from a position that has this score, and takes it back.
func (t *tree) addSideLine(from *board.Position, score int) {
	t.side = *from
	depth := 0
	for range 1 + t.random.IntN(maxSideMoves) {
		move, found := t.choose(&t.side, 1+t.random.IntN(maxSideTries))
		after := t.side.After(move)
		t.addMove(move, &after)
		if abs(found-score) > maxSideSwing || !after.HasLegalMove() {
			t.takeBack(1)
			if t.random.Float64() < giveUpChance {
				break
			}
			continue
		}
		t.side, score, depth = after, -score, depth+1
	}
	t.takeBack(depth)
}

func (t *tree) takeBack(plies int) {
	for range plies {
		t.request = append(t.request, " back"...)
	}
}

// choose returns the best of the captures that lose nothing and of some other moves, and its score.
// It leaves out half of the others at least, which saves time, and keeps games from going round in circles.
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
	tries = min(tries, (len(others)+1)/2)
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
