package policy

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/board"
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

// body makes a function decide of some lines, of which the first is line 2.
func body(lines string) string {
	return "def decide(round):\n    " + strings.ReplaceAll(lines, "\n", "\n    ") + "\n"
}

// Changes to a round.
func asItIs(*voters.Round)       {}
func cThinks(r *voters.Round)    { r.Seats[2].Thinking = true }
func timeIsUp(r *voters.Round)   { r.Seats[2].Thinking, r.TimeUp = true, true }
func askedOften(r *voters.Round) { r.Asked = maxAsks }

func TestScriptIsOfferedOnlyWithAFile(t *testing.T) {
	if got := Names(config.Config{}); !slices.Equal(got, voters.Names()) {
		t.Errorf("without a file: %v", got)
	}
	if got := Names(config.Config{Script: "mine.star"}); !slices.Equal(got, append(voters.Names(), Script)) {
		t.Errorf("with a file: %v", got)
	}
}

func TestWhatAScriptSees(t *testing.T) {
	r := split()
	r.Asked, r.Model.Likely = 1, []engine.MoveShare{{Move: "h2h4", Share: 1}}
	r.Seats[0].Ballot.Evaluation, r.Seats[0].Ballot.State, r.Seats[0].Thinking, r.Seats[0].Weight = engine.Evaluation{}, engine.Provisional, true, 2.5
	r.Seats[1].Ballot.Expected, r.Seats[1].Ballot.PV = 0.5, []engine.Move{"d2d4", "d7d5"}
	r.Seats[1].Ballot.Verdicts = []engine.Verdict{{Move: "e2e4", Evaluation: engine.Evaluation{Score: &engine.Score{Mate: true, Value: -2}, Depth: 4}}}
	r.Seats[2].Ballot.Move = engine.NoMove
	position, err := board.ParseFEN("4k3/8/8/8/8/8/4r3/4K3 w - - 0 41")
	if err != nil {
		t.Fatal(err)
	}
	set := load(t, body(`for b in round.ballots:
    print(str(b).split(", candidates")[0] + ")")
print(round.ballots[0].candidates, round.likely)
print(round.master, round.thinking, round.time_up, round.asked)
print(round.pieces, round.move_number, round.in_check)
return wait()`))
	for facts, last := range map[*Facts]string{FactsOf(&position): "3 41 True", FactsOf(nil): "None None None"} {
		var got []string
		voter := set.Voter(Script, facts)
		voter.Print = func(line string) { got = append(got, line) }
		voter.Decide(r)
		want := []string{
			`ballot(member = "b", move = "d2d4", weight = 1.0, expected = 0.5, cp = 20, mate = None, depth = 9, pv = ["d2d4", "d7d5"], final = True, ` +
				`verdicts = [verdict(move = "e2e4", expected = 0.0, cp = None, mate = -2, depth = 4)], rank = 0)`,
			`ballot(member = "a", move = "e2e4", weight = 2.5, expected = None, cp = None, mate = None, depth = None, pv = ["e2e4"], final = False, verdicts = [], rank = 1)`,
			`[candidate(move = "d2d4", expected = 0.5, cp = 20, mate = None, depth = 9, pv = ["d2d4", "d7d5"])] [likely(move = "h2h4", share = 1.0)]`,
			`b [thinker(member = "a", weight = 2.5, rank = 1)] False 1`,
			last,
		}
		if diff := cmp.Diff(want, got); diff != "" || voter.Err() != nil {
			t.Errorf("%v\n%s", voter.Err(), diff)
		}
	}
}

func TestAnswers(t *testing.T) {
	played := func(seat int, reason string) voters.Decision {
		return voters.Decision{Action: voters.Play, Leader: seat, Reason: engine.Reason{Rule: voters.Scripted, Text: reason}}
	}
	for _, c := range []struct {
		lines  string
		change func(*voters.Round)
		want   voters.Decision
	}{
		{`return play("c2c4")`, asItIs, played(2, "")},
		{`return play(move = "e2e4", reason = "one\nbestmove\ttwo\u2028")`, asItIs, played(0, "one bestmove two")},
		{`return play("e2e4", "é" * 400)`, asItIs, played(0, strings.Repeat("é", maxText)+"...")},
		{`return play("c2c4", None)`, func(r *voters.Round) { r.Seats[1].Ballot.Move, r.Seats[1].Thinking = "c2c4", true }, played(2, "")},
		{`return wait()`, cThinks, voters.Decision{Leader: 1}},
		{`return wait(leader = "c2c4")`, cThinks, voters.Decision{Leader: 2}},
		{`return wait("a")`, cThinks, voters.Decision{Leader: 0}},
		{`return ask([("a", "d2d4")], 0.5)`, cThinks, voters.Decision{Leader: 1}},
		{`return ask([("a", "d2d4"), ["c", "e2e4"], ("a", "d2d4"), ("absent", "e2e4")], share = 1)`, asItIs,
			voters.Decision{Action: voters.Ask, Leader: 1, Share: 1, Questions: []voters.Question{{Seat: 0, Move: "d2d4"}, {Seat: 2, Move: "e2e4"}}}},
		{`fail("asked without a ballot")`, func(r *voters.Round) { r.Seats = []voters.Seat{{}, {Thinking: true}} }, voters.Decision{Leader: -1}},
	} {
		r, voter := split(), load(t, body(c.lines)).Voter(Script, nil)
		c.change(&r)
		if diff := cmp.Diff(c.want, voter.Decide(r)); diff != "" || voter.Err() != nil {
			t.Errorf("%s: %v\n%s", c.lines, voter.Err(), diff)
		}
	}
}

// wantFailure checks that the master's move is played, and that the error holds some words.
func wantFailure(t *testing.T, text string, change func(*voters.Round), want string) {
	t.Helper()
	r, voter := split(), load(t, text).Voter(Script, nil)
	change(&r)
	fallback := voters.Decision{Action: voters.Play, Leader: 1, Reason: engine.Reason{Rule: voters.MasterDecides, ScriptFailed: true}}
	if got := voter.Decide(r); !cmp.Equal(got, fallback) || voter.Err() == nil || !strings.Contains(voter.Err().Error(), want) {
		t.Errorf("%.200s\ngot %+v and %v, want the master's move and %q", text, got, voter.Err(), want)
	}
}

func TestBadAnswers(t *testing.T) {
	for _, c := range []struct {
		lines  string
		change func(*voters.Round)
		want   string
	}{
		{`pass`, asItIs, "mine.star:1: decide must return play(...), wait() or ask(...), not None"},
		{`return "e2e4"`, asItIs, `or ask(...), not "e2e4"`},
		{`return wait`, asItIs, "not a value of type builtin_function_or_method"},
		{"answer = play('h2h4')\nreturn answer", asItIs, `mine.star:2: play: nobody proposed the move "h2h4"`},
		{`return play("")`, func(r *voters.Round) { r.Seats[0].Ballot.Move = engine.NoMove }, `nobody proposed the move ""`},
		{`return play(round.ballots[0])`, asItIs, "mine.star:2: play: for parameter move: got ballot, want string"},
		{`return wait()`, asItIs, "mine.star:2: wait: nobody is thinking"},
		{`return wait()`, timeIsUp, "wait: time is up"},
		{`return wait("h2h4")`, cThinks, `wait: nobody proposed the move "h2h4"`},
		{`return ask([("a", "d2d4")], 0.5)`, timeIsUp, "ask: time is up"},
		{`return ask([], 0.5)`, askedOften, "ask: the script has asked 16 times"},
		{`return ask([("aa", "d2d4")], 0.5)`, asItIs, `ask: "aa" is no member: did you mean "a"?`},
		{`return ask([("a", "d2d4\nquit")], 0.5)`, asItIs, `ask: nobody proposed the move "d2d4\nquit"`},
		{`return ask(("a", "d2d4"), 0.5)`, asItIs, "each question must be a member's name and a move"},
		{`return ask([("a", 4)], 0.5)`, asItIs, "each question must be"},
		{`return ask([("a", "d2d4")])`, asItIs, "missing argument for share"},
		{`return ask([], 0)`, asItIs, "the share must be a number above 0 and at most 1, not 0"},
		{`return ask([], 35)`, asItIs, "not 35"},
		{`return ask([], float("nan"))`, asItIs, "not nan"},
		{`return ask([], "half")`, asItIs, `not "half"`},
	} {
		wantFailure(t, body(c.lines), c.change, c.want)
	}
}

func TestAfterAFailureTheMasterIsAwaited(t *testing.T) {
	r, voter := split(), load(t, body("if round.thinking:\n    fail()\nreturn play('c2c4')")).Voter(Script, nil)
	r.Seats[1].Thinking = true
	if got := voter.Decide(r); got.Action != voters.Wait {
		t.Errorf("while the master thinks: %+v", got)
	}
	if got := voter.Decide(split()); got.Action != voters.Play || got.Leader != 1 || voter.Err() == nil {
		t.Errorf("when it has answered: %+v, %v", got, voter.Err())
	}
}

func TestTrustedMatesOutrankAScript(t *testing.T) {
	r, set := split(), load(t, body("return play('c2c4')"))
	set.cfg.TrustMates, r.Seats[0].Ballot.Score = true, &engine.Score{Mate: true, Value: 5}
	if got := set.Voter(Script, nil).Decide(r); got.Leader != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestFirstShare(t *testing.T) {
	for head, want := range map[string]voters.Pace{
		"":                    {First: 1, Typical: 1},
		"FIRST_SHARE = 0.4\n": {First: 0.4, Typical: typicalShare},
		"FIRST_SHARE = 0.9\n": {First: 0.9, Typical: 0.9},
		"FIRST_SHARE = 40\n":  {First: 1, Typical: 1},
	} {
		if got := load(t, head+body("pass")).Voter(Script, nil).Pace(); got != want {
			t.Errorf("%q: got %+v, want %+v", head, got, want)
		}
	}
}
