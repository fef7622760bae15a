package analysis_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/analysis"
	"github.com/quorum/quorum/internal/tool/analysis/review"
	"github.com/quorum/quorum/plugins/engine"
)

func randomMove(random *rand.Rand, at *board.Position) board.Move {
	var moves board.MoveList
	at.LegalMoves(&moves)
	return moves.Moves()[random.IntN(moves.Len())]
}

// erratic is a committee whose members say anything legal, or nothing, but the same when asked the same.
type erratic struct{ pair }

func (*erratic) Search(_ context.Context, req engine.Request) (engine.Result, error) {
	game, chess960, err := board.Replay(req.Position.FEN, req.Position.Moves)
	if err != nil {
		return engine.Result{}, err
	}
	random := rand.New(rand.NewPCG(game.Position().Key(), uint64(*req.Limits.Nodes)))
	vote := &engine.Vote{Master: "b]"}
	result := engine.Result{Move: engine.Move(randomMove(random, game.Position()).UCI(chess960)), Vote: vote}
	for _, member := range []string{"a", "b]", "{c}"} {
		move := engine.Move(randomMove(random, game.Position()).UCI(chess960))
		ballot := engine.Ballot{Member: member, State: engine.Final, Move: move, PV: []engine.Move{move}}
		switch random.IntN(8) {
		case 0:
			ballot = engine.Ballot{Member: member, State: engine.Abstained}
		case 1:
		case 2:
			ballot.Score = &engine.Score{Mate: true, Value: random.IntN(7) - 3}
		default:
			ballot.Score, result.Move = &engine.Score{Value: random.IntN(200) - 100}, move
		}
		vote.Ballots = append(vote.Ballots, ballot)
	}
	return result, nil
}

// auditor checks what must hold of every finding.
type auditor struct{ t *testing.T }

func (*auditor) Game(*analysis.Game) error  { return nil }
func (*auditor) End(analysis.Summary) error { return nil }

func (a *auditor) Position(_ *analysis.Game, p *analysis.Position) error {
	if f := p.Finding; f != nil && f.Judgement() != review.Sound && (!f.Heard || f.Better.PV[0] == p.Played || f.Played.PV[0] != p.Played) {
		a.t.Errorf("%s in %s is marked by %+v", p.Played, p.Board.FEN(), f)
	}
	return nil
}

func TestAnyAnswersMakeASoundReview(t *testing.T) {
	annotate := func(input []byte) []byte {
		var out bytes.Buffer
		source, err := analysis.Open(bytes.NewReader(input), "in", pgn.Options{})
		page, pageErr := analysis.NewPage(io.Discard)
		if err = errors.Join(err, pageErr); err == nil {
			_, err = analysis.Run(t.Context(), analysis.Plan{
				Source: source, Committee: &erratic{}, Limits: results.Limits{Nodes: limit}, OnSkip: func(err error) { t.Error(err) },
				Writers: []analysis.Writer{&auditor{t: t}, analysis.NewTable(io.Discard), analysis.NewJSON(io.Discard), analysis.NewPGN(&out), page},
			})
		}
		if err != nil {
			t.Fatal(err)
		}
		return out.Bytes()
	}
	const games, plies = 12, 150
	for seed := range uint64(games) {
		random := rand.New(rand.NewPCG(seed, 0))
		start, err := board.Start960(random.IntN(board.Starts960))
		game := pgn.Game{Start: start}
		for at := start; len(game.Moves) < plies && at.HasLegalMove(); {
			move := randomMove(random, &at)
			game.Moves = append(game.Moves, pgn.Move{Move: move})
			at.Play(move)
		}
		var input bytes.Buffer
		if err := errors.Join(err, pgn.Write(&input, &game)); err != nil {
			t.Fatal(err)
		}
		if first := annotate(input.Bytes()); !bytes.Equal(first, annotate(first)) {
			t.Errorf("game %d changed when it was analysed again:\n%s\n%s", seed, first, annotate(first))
		}
	}
}
