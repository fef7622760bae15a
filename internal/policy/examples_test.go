package policy

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

var examples = []string{"majority", "cautious", "second-look"}

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "3000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// example loads one of the shipped scripts for a committee of some size.
func example(t testing.TB, name string, members int) *Set {
	t.Helper()
	cfg := config.Config{Script: filepath.Join("..", "..", "examples", name+".star")}
	for i := range members {
		cfg.Engines = append(cfg.Engines, config.Engine{Name: fmt.Sprint("member ", i)})
	}
	set := Load(cfg)
	if set.Err() != nil {
		t.Fatal(set.Err())
	}
	return set
}

func TestMajorityExampleIsTheBuiltIn(t *testing.T) {
	set := example(t, "majority", 0)
	rapid.Check(t, func(t *rapid.T) {
		r := voters.Round{Seats: make([]voters.Seat, rapid.IntRange(1, 7).Draw(t, "members")), TimeUp: rapid.IntRange(0, 3).Draw(t, "late") == 3}
		r.Master = rapid.IntRange(0, len(r.Seats)-1).Draw(t, "master")
		for i := range r.Seats {
			move := rapid.SampledFrom([]engine.Move{engine.NoMove, "e2e4", "d2d4", "c2c4"}).Draw(t, "move")
			r.Seats[i] = voters.Seat{Ballot: engine.Ballot{Member: fmt.Sprint(i), Move: move}, Weight: 1, Thinking: rapid.Bool().Draw(t, "thinking")}
		}
		voter := set.Voter(Script, nil)
		got, want := voter.Decide(r), set.Voter(voters.Majority, nil).Decide(r)
		sameLeader := got.Leader == want.Leader ||
			got.Action == voters.Wait && min(got.Leader, want.Leader) >= 0 && r.Seats[got.Leader].Ballot.Move == r.Seats[want.Leader].Ballot.Move
		if voter.Err() != nil || got.Action != want.Action || !sameLeader {
			t.Fatalf("got %+v and %v, want %+v", got, voter.Err(), want)
		}
	})
}

func TestCautiousExample(t *testing.T) {
	set := example(t, "cautious", 0)
	for facts, want := range map[*Facts]int{nil: 1, {Pieces: 13}: 1, {Pieces: 12}: 2, {Pieces: 30, InCheck: true}: 2} {
		if got := set.Voter(Script, facts).Decide(split()); got.Leader != want {
			t.Errorf("%+v: got %+v, want seat %d", facts, got, want)
		}
	}
}

func TestSecondLookExample(t *testing.T) {
	r, voter := split(), example(t, "second-look", 0).Voter(Script, nil)
	for i, question := range voter.Decide(r).Questions {
		ballot := &r.Seats[question.Seat].Ballot
		ballot.Verdicts = append(ballot.Verdicts, engine.Verdict{Move: question.Move, Evaluation: engine.Evaluation{Score: new(engine.Score), Expected: float64(i) / 10}})
	}
	r.Asked++
	if got := voter.Decide(r); got.Leader != 2 || got.Reason.Text != "b likes it best of 3" {
		t.Errorf("got %+v, %v", got, voter.Err())
	}
}

func TestTheExampleWithAHumanMemberPassesItsRehearsal(t *testing.T) {
	set := example(t, "natural", 1)
	set.cfg.Human = &config.Engine{Name: "maia"}
	if got := set.Rehearse(); got.Err != nil || got.Votes != 4*len(samples) {
		t.Errorf("got %+v", got)
	}
}

func TestExamplesPassTheirRehearsal(t *testing.T) {
	for _, name := range examples {
		for members, rules := range map[int]config.Rules{1: config.Chess, 3: config.Chess, 16: config.Unchecked} {
			set := example(t, name, members)
			set.cfg.Rules = rules
			if got := set.Rehearse(); got.Err != nil || got.AsksTooLate || got.Votes < len(samples)-1 {
				t.Errorf("%s with %d members: %+v", name, members, got)
			}
		}
	}
}

func TestRehearsalFindsWhatAGameWould(t *testing.T) {
	const heardAll = "if round.thinking and not round.time_up:\n    return wait()\n"
	const first = "\nreturn play(round.ballots[0].move)"
	for lines, want := range map[string]string{
		"if round.thinking:\n    return wait()" + first:                         "mine.star:3: wait: time is up",
		heardAll + "max([b.cp for b in round.ballots])" + first:                 "so cp is None",
		heardAll + "max([b.expected for b in round.ballots])" + first:           "the master has no score",
		heardAll + "round.ballots[1]" + first:                                   "only the master has a move",
		heardAll + "{b.member: b for b in round.ballots}[round.master]" + first: "the master has failed",
		heardAll + "return ask([('a', round.ballots[0].move)], 0.1)":            "has asked 16 times",
		"if round.pieces < 8:\n    oops = 1 // 0" + first:                       "mine.star:3: floored division",
		"if round.in_check:\n    return play('O-O')" + first:                    "nobody proposed",
	} {
		if got := load(t, body(lines)).Rehearse(); got.Err == nil || !strings.Contains(got.Err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", lines, got.Err, want)
		}
	}
	asks := "print('loaded')\n" + body(heardAll+"if round.asked == 0 and not round.time_up:\n    print('asking')\n    return ask([], 0.5)"+first)
	if got := load(t, asks).Rehearse(); got.Err != nil || !got.AsksTooLate || !slices.Equal(got.Printed, []string{"loaded", "asking"}) {
		t.Errorf("got %+v", got)
	}
}

// BenchmarkDecide times one decision among three members that differ, each with a line of twenty moves.
func BenchmarkDecide(b *testing.B) {
	r := split()
	for i := range r.Seats {
		r.Seats[i].Ballot.PV = slices.Repeat([]engine.Move{r.Seats[i].Ballot.Move}, 20)
	}
	for _, name := range examples {
		b.Run(name, func(b *testing.B) {
			voter := example(b, name, 0).Voter(Script, &Facts{Pieces: 8, MoveNumber: 60})
			b.ReportAllocs()
			for b.Loop() {
				voter.Decide(r)
			}
			if voter.Err() != nil {
				b.Fatal(voter.Err())
			}
		})
	}
}

// BenchmarkEndlessLoop times the way to the limit of steps, which a move's clock pays for.
func BenchmarkEndlessLoop(b *testing.B) {
	set := load(b, body("n = 0\nwhile True:\n    n += 1"))
	for b.Loop() {
		set.Voter(Script, nil).Decide(split())
	}
}
