package train

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/lmr/internal/dataset"
)

// What makes games differ from each other, and from best play.
const (
	minOpeningPlies = 2
	maxOpeningPlies = 10
	// blunderChance is the chance of any legal move, which covers unbalanced material.
	blunderChance = 0.02
	// sidelineChance is the chance of any of the teacher's lines.
	sidelineChance = 0.08
	// A side that leads by mercyScore takes, with mercyChance, the line that is nearest to level.
	// Shallow games are otherwise decided long before the endgame.
	mercyScore  = 200
	mercyChance = 0.3
)

// When a game has no more to teach.
const (
	maxSearches = 300
	// A game is won after decidedSearches in a row at decidedScore or more, but with
	// playOutChance it goes on, so that the network also sees how games are finished.
	decidedScore    = 700
	decidedSearches = 3
	playOutChance   = 0.15
	// A game is drawn after this many plies without a capture or a pawn move.
	stalledPlies = 30
)

// maxLabel is the largest score worth learning. Beyond it are mates and known wins.
const maxLabel = 3000

// searchPlayer plays games with a teacher that searches, and collects the labelled positions.
type searchPlayer struct {
	teacher
	random *rand.Rand
	// stride is the most plies that the chooser plays between two searches. They make the samples
	// less alike, at almost no cost.
	stride  int
	chooser chooser

	samples []dataset.Sample
	played  []playedSample
}

// playedSample is a sample that lies on the game's own path, and so shares its outcome.
type playedSample struct {
	index int
	mover board.Color
}

func (p *searchPlayer) play(ctx context.Context) ([]dataset.Sample, error) {
	p.samples, p.played = p.samples[:0], p.played[:0]
	game := openAtRandom(board.Start(), p.random)
	playOut := p.random.Float64() < playOutChance
	decided := 0
	for range maxSearches {
		position := game.Position()
		if game.Outcome() == board.Checkmate {
			return p.finish(position.SideToMove(), dataset.Loss), nil
		}
		if game.Outcome() != board.Ongoing || position.HalfmoveClock() >= stalledPlies {
			return p.finish(position.SideToMove(), dataset.Draw), nil
		}
		lines, err := p.ask(ctx, position, p.candidates(position))
		if err != nil || len(lines) == 0 {
			return p.samples, err
		}
		score := lines[0].score
		if decided++; abs(score) < decidedScore {
			decided = 0
		}
		if decided >= decidedSearches && !playOut {
			if score > 0 {
				return p.finish(position.SideToMove(), dataset.Win), nil
			}
			return p.finish(position.SideToMove(), dataset.Loss), nil
		}
		p.advance(game, lines)
	}
	return p.samples, nil
}

// candidates are the moves to ask about, or nil for all. An engine searches every remaining move
// again for each line, so it is much faster when it is given one move for each.
func (p *searchPlayer) candidates(position *board.Position) []board.Move {
	if p.lines == 1 {
		return nil
	}
	return p.chooser.shortlist(position, p.lines)
}

// advance labels what one search found, and moves the game on.
func (p *searchPlayer) advance(game *board.Game, lines []line) {
	position, chosen := game.Position(), p.choose(lines)
	moves := lines[chosen].moves
	if p.lines > 1 {
		p.labelEnds(lines, chosen)
	} else {
		moves = moves[:1]
		if !position.IsNoisy(moves[0]) {
			p.label(position, lines[0].score, true)
		}
	}
	for _, move := range moves {
		game.Push(move)
	}
	if p.random.Float64() < blunderChance {
		playAnyMove(game, p.random)
	}
	for range p.random.IntN(p.stride + 1) {
		if game.Outcome() == board.Ongoing {
			game.Push(p.chooser.shortlist(game.Position(), 1)[0])
		}
	}
}

// labelEnds labels the end of each line: the position that its score came from. A hash table
// can cut a line short of its last capture, so an end with one in sight is left out.
func (p *searchPlayer) labelEnds(lines []line, chosen int) {
	for i := range lines {
		end, score := &lines[i].end, lines[i].score
		if len(lines[i].moves)%2 == 1 {
			score = -score
		}
		if !gainsAtOnce(end) {
			p.label(end, score, i == chosen)
		}
	}
}

// choose returns the index of the line to follow.
func (p *searchPlayer) choose(lines []line) int {
	switch {
	case lines[0].score >= mercyScore && p.random.Float64() < mercyChance:
		level := slices.MinFunc(lines, func(a, b line) int { return abs(a.score) - abs(b.score) }).score
		return slices.IndexFunc(lines, func(l line) bool { return l.score == level })
	case p.random.Float64() < sidelineChance:
		return p.random.IntN(len(lines))
	default:
		return 0
	}
}

// openAtRandom starts a game with a few random moves.
func openAtRandom(start board.Position, random *rand.Rand) *board.Game {
	game := board.NewGame(start)
	for range minOpeningPlies + random.IntN(maxOpeningPlies-minOpeningPlies+1) {
		playAnyMove(game, random)
	}
	return game
}

func playAnyMove(game *board.Game, random *rand.Rand) {
	var legal board.MoveList
	game.Position().LegalMoves(&legal)
	if legal.Len() > 0 {
		game.Push(legal.Moves()[random.IntN(legal.Len())])
	}
}

// label adds a sample, unless it is one that a search never asks the network about.
func (p *searchPlayer) label(position *board.Position, score int, played bool) {
	if abs(score) > maxLabel || position.InCheck() || !position.HasLegalMove() {
		return
	}
	if played {
		p.played = append(p.played, playedSample{len(p.samples), position.SideToMove()})
	}
	p.samples = append(p.samples, newSample(position, score))
}

// finish gives the played samples the game's outcome, which is stated for one side.
func (p *searchPlayer) finish(side board.Color, outcome dataset.Outcome) []dataset.Sample {
	for _, played := range p.played {
		if played.mover == side {
			p.samples[played.index].SetOutcome(outcome)
		} else {
			p.samples[played.index].SetOutcome(dataset.Win - outcome)
		}
	}
	return p.samples
}

// newSample turns a position so that the side to move plays up the board.
func newSample(position *board.Position, score int) dataset.Sample {
	mover := position.SideToMove()
	var squares [dataset.Kinds]uint64
	for piece := range board.NoPiece {
		set := uint64(position.Pieces(piece.Color(), piece.Type()))
		if mover == board.Black {
			set = bits.ReverseBytes64(set)
		}
		squares[piece^board.Piece(mover)] = set
	}
	return dataset.NewSample(&squares, score)
}

func abs(n int) int { return max(n, -n) }
