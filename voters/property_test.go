package voters_test

import (
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// answers are few, so that ties are common. No drawn ballot holds the last of them.
var answers = []engine.Move{engine.NoMove, "e2e4", "d2d4", "c2c4", "g1f3"}

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// counting lists the policies that look at moves alone, and so can know early that a round is decided.
var counting = []voters.Name{voters.Majority, voters.Master, voters.Weighted}

// forEachPolicy checks a property on rounds in which every member has answered.
func forEachPolicy(t *testing.T, policies []voters.Name, property func(*rapid.T, voters.Voter, voters.Round)) {
	t.Helper()
	seat := rapid.Custom(func(t *rapid.T) voters.Seat {
		return voters.Seat{
			Ballot: engine.Ballot{Member: "member", Move: drawMove(t), Evaluation: drawEvaluation(t)},
			Weight: rapid.SampledFrom([]float64{0.1, 0.2, 0.3, 0.7, 1}).Draw(t, "weight"),
		}
	})
	for _, name := range policies {
		t.Run(string(name), rapid.MakeCheck(func(t *rapid.T) {
			seats := rapid.SliceOfN(seat, 1, 6).Draw(t, "seats")
			property(t, voters.New(name, nil), voters.Round{Seats: seats, Master: rapid.IntRange(0, len(seats)-1).Draw(t, "master")})
		}))
	}
}

func drawMove(t *rapid.T) engine.Move {
	return rapid.SampledFrom(answers[:len(answers)-1]).Draw(t, "move")
}

func drawEvaluation(t *rapid.T) engine.Evaluation {
	return evaluation(rapid.SampledFrom([]string{"", "-300", "0", "20", "150", "#2"}).Draw(t, "score"))
}

// rewind returns a copy of a round in which the chosen members still think, about any move.
func rewind(t *rapid.T, round voters.Round, thinking *rapid.Generator[bool]) voters.Round {
	round.Seats = slices.Clone(round.Seats)
	for i := range round.Seats {
		if thinking.Draw(t, "thinking") {
			round.Seats[i].Thinking, round.Seats[i].Ballot.Move = true, drawMove(t)
		}
	}
	return round
}

func leadingMove(round voters.Round, decision voters.Decision) engine.Move {
	if decision.Leader < 0 {
		return engine.NoMove
	}
	return round.Seats[decision.Leader].Ballot.Move
}

// outcomes adds to found the move played after every way in which the thinking members can answer.
func outcomes(voter voters.Voter, round voters.Round, found map[engine.Move]bool) {
	seat := slices.IndexFunc(round.Seats, func(s voters.Seat) bool { return s.Thinking })
	if seat < 0 {
		found[leadingMove(round, voter.Decide(round))] = true
		return
	}
	round.Seats = slices.Clone(round.Seats)
	for _, move := range answers {
		round.Seats[seat].Thinking, round.Seats[seat].Ballot.Move = false, move
		outcomes(voter, round, found)
	}
}

func TestArrivalOrderNeverChangesTheMove(t *testing.T) {
	forEachPolicy(t, voters.Names(), func(t *rapid.T, voter voters.Voter, full voters.Round) {
		order := make([]int, len(full.Seats))
		for i := range order {
			order[i] = i
		}
		round := rewind(t, full, rapid.Just(true))
		var decision voters.Decision
		for _, seat := range rapid.Permutation(order).Draw(t, "order") {
			round.Seats[seat] = full.Seats[seat]
			if decision = voter.Decide(round); decision.Action != voters.Wait {
				break
			}
		}
		atOnce := voter.Decide(full)
		got, want := leadingMove(round, decision), leadingMove(full, atOnce)
		if decision.Action == voters.Wait || decision.Action != atOnce.Action || got != want || !slices.Equal(decision.Questions, atOnce.Questions) {
			t.Fatalf("%+v gives %q; all ballots at once give %q", decision, got, want)
		}
	})
}

func TestPlaysExactlyWhenTheMoveIsCertain(t *testing.T) {
	forEachPolicy(t, counting, func(t *rapid.T, voter voters.Voter, full voters.Round) {
		round := rewind(t, full, rapid.Bool())
		possible := map[engine.Move]bool{}
		outcomes(voter, round, possible)

		decision := voter.Decide(round)
		switch {
		case decision.Action == voters.Wait:
			if len(possible) == 1 {
				t.Fatalf("waits, though only %v can come of it", possible)
			}
		case len(possible) > 1 || !possible[leadingMove(round, decision)]:
			t.Fatalf("%+v, though the later ballots could give %v", decision, possible)
		case decision.Leader >= 0 && round.Seats[decision.Leader].Thinking:
			t.Fatalf("%+v follows a member that is still thinking", decision)
		}
	})
}

func TestQuestionsEndWithinTheTime(t *testing.T) {
	forEachPolicy(t, voters.Names(), func(t *rapid.T, voter voters.Voter, round voters.Round) {
		spent := voter.Pace().First
		decision := voter.Decide(round)
		for ; decision.Action == voters.Ask; decision = voter.Decide(round) {
			if spent += decision.Share; decision.Share <= 0 || spent > 1+1e-9 || len(decision.Questions) == 0 {
				t.Fatalf("%+v brings the time to %v", decision, spent)
			}
			for _, question := range decision.Questions {
				ballot := &round.Seats[question.Seat].Ballot
				if value := drawEvaluation(t); value.Score != nil {
					ballot.Verdicts = append(ballot.Verdicts, engine.Verdict{Move: question.Move, Evaluation: value})
				}
			}
			round.Asked++
		}
		anyMove := slices.ContainsFunc(round.Seats, func(s voters.Seat) bool { return s.Ballot.Move != engine.NoMove })
		if decision.Action != voters.Play || anyMove != (leadingMove(round, decision) != engine.NoMove) {
			t.Fatalf("%+v", decision)
		}
	})
}

func TestTheLeaderMeanwhileIsPlayedWhenTimeIsUp(t *testing.T) {
	forEachPolicy(t, voters.Names(), func(t *rapid.T, voter voters.Voter, full voters.Round) {
		round := rewind(t, full, rapid.Bool())
		shown := leadingMove(round, voter.Decide(round))
		round.TimeUp = true
		decision := voter.Decide(round)
		if decision.Action != voters.Play || decision.Reason.Rule == "" || leadingMove(round, decision) != shown {
			t.Fatalf("%+v, after showing %q", decision, shown)
		}
	})
}
