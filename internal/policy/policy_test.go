package policy

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// load returns the policies of a committee of a, b, c and absent, whose script has this text.
func load(t testing.TB, text string) *Set {
	t.Helper()
	path := filepath.Join(t.TempDir(), "mine.star")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(config.Config{Script: path, Engines: []config.Engine{{Name: "a"}, {Name: "b"}, {Name: "c"}, {Name: "absent"}}})
}

// split is a round in which all have answered, and differ. The master is b.
func split() voters.Round {
	seat := func(name string, move engine.Move, cp int) voters.Seat {
		score := engine.Score{Value: cp}
		value := engine.Evaluation{Score: &score, Depth: 9, Expected: voters.Scale{}.Expected(score, nil)}
		return voters.Seat{Weight: 1, Ballot: engine.Ballot{Member: name, Move: move, State: engine.Final, Evaluation: value}}
	}
	return voters.Round{Master: 1, Seats: []voters.Seat{seat("a", "e2e4", 30), seat("b", "d2d4", 20), seat("c", "c2c4", 0)}}
}

func TestScriptDecidesOrFallsBack(t *testing.T) {
	good := load(t, "def decide(round):\n    return play(round.ballots[-1].move)\n").Voter(Script, nil)
	if got := good.Decide(split()); got.Leader != 2 || good.Err() != nil {
		t.Errorf("got %+v, %v", got, good.Err())
	}
	bad := load(t, "def decide(round):\n    return play('h2h4')\n").Voter(Script, nil)
	if got := bad.Decide(split()); got.Leader != 1 || bad.Err() == nil || !strings.Contains(bad.Err().Error(), "mine.star:2: play: nobody") {
		t.Errorf("got %+v, %v", got, bad.Err())
	}
}
