package page_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/browsertest"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/analysis"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// answer is a member's line, and its score for the mover.
type answer struct {
	score engine.Score
	line  string
}

func cp(value int) engine.Score { return engine.Score{Value: value} }

// script has the answers of the members "stern" and "kind" after some moves. Only the first minds 1. f3.
var script = map[string][2]answer{
	"":               {{cp(20), "e2e4 e7e5 g1f3"}, {cp(20), "d2d4 d7d5 c2c4 d5c4"}},
	"e2e4":           {{cp(-20), "e7e5"}, {cp(-20), "e7e5"}},
	"d2d4":           {{cp(-20), "d7d5"}, {cp(-20), "d7d5"}},
	"f2f3":           {{cp(80), "e7e5 b1c3"}, {cp(-10), "d7d5"}},
	"f2f3 e7e5":      {{cp(-80), "b1c3 d7d5"}, {cp(10), "b1c3"}},
	"f2f3 e7e5 b1c3": {{cp(80), "d7d5"}, {cp(-10), "d7d5"}},
	"f2f3 e7e5 g2g4": {{engine.Score{Mate: true, Value: 1}, "d8h4"}, {engine.Score{Mate: true, Value: 1}, "d8h4"}},
}

// fatal are the moves after which the committee fails.
const fatal = "h2h4 h7h5"

var errFatal = errors.New("the committee has died")

// committee follows the script, and elsewhere finds any legal move level.
type committee struct{ engine.Engine }

func (committee) SetOption(context.Context, string, string) error { return nil }
func (committee) NewGame(context.Context) error                   { return nil }
func (committee) Ready(context.Context) error                     { return nil }

func (committee) Search(_ context.Context, req engine.Request) (engine.Result, error) {
	var history []string
	for _, move := range req.Position.Moves {
		history = append(history, string(move))
	}
	key := strings.Join(history, " ")
	game, _, err := board.Replay(req.Position.FEN, req.Position.Moves)
	if err != nil || key == fatal {
		return engine.Result{}, errors.Join(err, errFatal)
	}
	answers, scripted := script[key]
	if !scripted {
		var moves board.MoveList
		game.Position().LegalMoves(&moves)
		level := answer{line: moves.Moves()[0].UCI(false)}
		answers = [2]answer{level, level}
	}
	vote := &engine.Vote{Policy: "cross", Master: "stern", Why: engine.Reason{Rule: voters.Examined, Expected: 0.6, Rival: 0.45, Move: "d7d5"}}
	for i, member := range []string{"stern", "kind"} {
		ballot := engine.Ballot{Member: member, State: engine.Final}
		for word := range strings.FieldsSeq(answers[i].line) {
			ballot.PV = append(ballot.PV, engine.Move(word))
		}
		ballot.Move = ballot.PV[0]
		ballot.Evaluation = engine.Evaluation{Score: &answers[i].score, Depth: 3, Expected: voters.Scale{}.Expected(answers[i].score, nil)}
		vote.Ballots = append(vote.Ballots, ballot)
	}
	return engine.Result{Move: vote.Ballots[0].Move, Vote: vote}, nil
}

// pageOf analyses the text of a file.
func pageOf(t *testing.T, input string) []byte {
	t.Helper()
	var out bytes.Buffer
	source, err := analysis.Open(strings.NewReader(input), "in", pgn.Options{})
	page, pageErr := analysis.NewPage(&out)
	if err := errors.Join(err, pageErr); err != nil {
		t.Fatal(err)
	}
	_, err = analysis.Run(t.Context(), analysis.Plan{
		Source: source, Committee: committee{}, Limits: results.Limits{MoveTime: 250 * time.Millisecond},
		Writers: []analysis.Writer{page}, OnSkip: func(error) {},
	})
	if err != nil && !errors.Is(err, errFatal) {
		t.Fatal(err)
	}
	return out.Bytes()
}

const foolsMate = `[White "</script><img src=x onerror='document.body.remove()'>"] [Black "B"]
{A short one.} 1. f3 {<b>bold</b> <!-- & </script>} e5 2. g4 Qh4# 0-1

`

func TestPageInBrowsers(t *testing.T) {
	log, err := os.ReadFile("testdata/votes.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	const long = "1. Nf3 Nf6 2. Nc3 Nc6 3. a3 a6 4. b3 b6 5. d3 d6 6. e3 e6 7. g3 g6 8. h3 h6 9. a4 a5 10. b4 b5 11. d4 d5 *\n\n"
	many := pageOf(t, strings.Repeat(long, 99)+"1. e5 *\n\n1. h4 h5 2. g4 *\n")
	if !bytes.Contains(many, []byte(`>{"positions"`)) || !bytes.Contains(many, []byte(`>"H4sI`)) {
		t.Error("the page of many games should have both plain and compressed ones")
	}
	browsertest.Run(t, "page.test.js", map[string][]byte{
		"game.html":  pageOf(t, foolsMate),
		"tree.html":  treePage(t),
		"half.html":  halfPage(t),
		"many.html":  many,
		"votes.html": pageOf(t, string(log)),
		"suite.html": pageOf(t, `rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm d4; id "first";`+"\n"),
	})
}
