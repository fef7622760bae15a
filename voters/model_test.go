package voters_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

var people = []engine.MoveShare{{Move: "e4", Share: 0.6}, {Move: "d4", Share: 0.25}, {Move: "c4", Share: 0.1}, {Move: "g4", Share: 0.05}}

func TestSparringPlaysByTheSharesOfTheMovesThatHold(t *testing.T) {
	const votes = 4000
	round := voters.Round{Seats: scored("e4:30 d4:0 c4:-170 g4:-171"), Model: voters.Model{Likely: people}, Asked: 1}
	played := map[engine.Move]float64{}
	for round.Chance = range uint64(votes) {
		played[voters.New(voters.Sparring, nil).Decide(round).MoveIn(round)] += 1.0 / votes
	}
	for move, want := range map[engine.Move]float64{"e4": 0.6 / 0.95, "d4": 0.25 / 0.95, "c4": 0.1 / 0.95, "g4": 0} {
		if math.Abs(played[move]-want) > 0.025 {
			t.Errorf("%s is played in %.3f of the votes, want %.3f", move, played[move], want)
		}
	}
}

func TestAModelFitsThoseWhoPlayByIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	fitting := func(pick func() engine.Move) (games int) {
		for range 100 {
			var evidence []float64
			for range 20 {
				evidence = append(evidence, voters.Evidence(people, pick(), 20))
			}
			if voters.Fits(evidence) {
				games++
			}
		}
		return games
	}
	if games := fitting(func() engine.Move { return voters.Draw(random, people)[0].Move }); games < 95 {
		t.Errorf("it fits its own moves in %d games of 100", games)
	}
	if games := fitting(func() engine.Move { return []engine.Move{"e4", "d4", "c4", "g4", "a3"}[random.IntN(5)] }); games > 20 {
		t.Errorf("it fits a stranger in %d games of 100", games)
	}
}

func TestAModelThatIsOnlyJustBetterThanNoneIsDoubted(t *testing.T) {
	if voters.Fits(slices.Repeat([]float64{0.05}, 5)) || !voters.Fits(slices.Repeat([]float64{0.3}, 50)) || !voters.Fits(nil) {
		t.Error("it should fit at first and for a club player, and not for one whom it barely foresees")
	}
}

// trapped is a vote among five candidates, each with three replies that the master has scored.
func trapped() voters.Round {
	round := voters.Round{Seats: scored("a:0"), Model: voters.Model{Replies: map[engine.Move][]engine.MoveShare{}}, Asked: 2}
	for i, move := range []engine.Move{"a", "b", "c", "d", "e"} {
		verdict := func(centipawns int) engine.Verdict {
			return engine.Verdict{Move: move, Evaluation: engine.Evaluation{Score: &engine.Score{Value: centipawns}}}
		}
		seat := &round.Seats[0]
		seat.Candidates, round.Model.Replies[move] = append(seat.Candidates, voters.Candidate{Verdict: verdict(-15 * i)}), people
		for _, reply := range people[:3] {
			seat.Replies = append(seat.Replies, voters.Reply{Verdict: verdict(40 * i), Reply: reply.Move})
		}
	}
	return round
}

func TestPracticalTakesTheBestTrapWithinItsRisk(t *testing.T) {
	for risk, want := range map[float64]string{
		0: "play a: no trap is worth it, the master decides", 44: "play c: risks 30 cp and hopes for e4, which 60% of people play and which loses 110 cp",
		45: "play d: risks 45 cp and hopes for e4, which 60% of people play and which loses 165 cp",
	} {
		round := trapped()
		decision := voters.New(voters.Practical, voters.Settings{"risk": risk}).Decide(round)
		if got := "play " + string(decision.MoveIn(round)) + ": " + voters.Words(decision.Reason); got != want {
			t.Errorf("at a risk of %v: got %q, want %q", risk, got, want)
		}
	}
}

func BenchmarkPractical(b *testing.B) {
	round, voter := trapped(), voters.New(voters.Practical, voters.Settings{"risk": 100})
	for b.Loop() {
		voter.Decide(round)
	}
}
