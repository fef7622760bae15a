package voters_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// evaluation reads centipawns, "#" and the moves to mate, or "" for no score.
func evaluation(text string) engine.Evaluation {
	if text == "" {
		return engine.Evaluation{}
	}
	var score engine.Score
	text, score.Mate = strings.CutPrefix(text, "#")
	score.Value, _ = strconv.Atoi(text)
	return engine.Evaluation{Score: &score, Expected: voters.Scale{}.Expected(score, nil)}
}

// scored reads members parted by semicolons. Each has a word for seats, then perhaps a colon
// and its score, then its verdicts, as in "e4*2:30 d4:-10".
func scored(text string) []voters.Seat {
	var words []string
	members := strings.Split(text, ";")
	for _, member := range members {
		word, _, _ := strings.Cut(strings.Fields(member)[0], ":")
		words = append(words, word)
	}
	all := seats(strings.Join(words, " "))
	for i, member := range members {
		for j, word := range strings.Fields(member) {
			move, score, _ := strings.Cut(word, ":")
			if ballot := &all[i].Ballot; j == 0 {
				ballot.Evaluation = evaluation(score)
			} else {
				ballot.Verdicts = append(ballot.Verdicts, engine.Verdict{Move: engine.Move(move), Evaluation: evaluation(score)})
			}
		}
	}
	return all
}

func tell(round voters.Round, decision voters.Decision) string {
	switch move := leadingMove(round, decision); decision.Action {
	case voters.Play:
		return fmt.Sprintf("play %s: %s", move, voters.Words(decision.Reason))
	case voters.Wait:
		return "wait, showing " + string(move)
	default:
		text := "ask"
		for _, question := range decision.Questions {
			text += " " + round.Seats[question.Seat].Ballot.Member + string(question.Move)
		}
		return text
	}
}

func TestReasoning(t *testing.T) {
	const timeUp = -1
	optimistic, veto, cross := voters.New(voters.Optimistic, nil), voters.New(voters.Veto, nil), voters.New(voters.Cross, nil)
	strictVeto, majority := voters.New(voters.Veto, voters.Settings{"margin": 20}), voters.New(voters.Majority, nil)
	for _, c := range []struct {
		voter voters.Voter
		asked int
		seats string
		want  string
	}{
		{optimistic, 0, "e4:0; e4:10; d4:200", "play d4: C expects most, 75.0%"},
		{optimistic, 0, "e4:0; d4:0; c4", "play e4: the master expects most, 50.0%"},
		{optimistic, 0, "e4:9000; d4:#9; c4:#3", "play c4: C expects most, 100.0%"},
		{optimistic, 0, "e4:#-2; d4:#-7", "play d4: B expects most, 0.0%"},
		{optimistic, 0, "e4; d4:-500", "play d4: B expects most, 6.0%"},
		{optimistic, 0, "-; d4; c4", "play d4: nobody has a score, B decides"},
		{optimistic, 0, "e4:0; d4?:50", "wait, showing d4"},

		{veto, 0, "e4:0; e4:90", "play e4: all agree"},
		{veto, 0, "e4:0; e4:0; -?", "wait, showing e4"},
		{veto, 0, "e4:0; e4:0; d4:50", "ask Ce4"},
		{veto, 0, "e4:0; d4", "ask Be4 Bd4"},
		{veto, 0, "-; e4:0; d4:50", "ask Ce4"},
		{veto, timeUp, "e4:0; d4:500; d4:500", "play e4: no verdicts in time, the master decides"},
		{veto, 1, "e4:0; d4:50 e4:-30", "play e4: the master's move stands, 80 cp worse to the others"},
		{veto, 1, "e4:0; d4:50 e4:-31", "play d4: the master's e4 is vetoed, 81 cp worse to the others"},
		{veto, 1, "e4:0; d4 e4:-31 d4:50", "play d4: the master's e4 is vetoed, 81 cp worse to the others"},
		{strictVeto, 1, "e4:0; d4:50 e4:20", "play d4: the master's e4 is vetoed, 30 cp worse to the others"},
		{veto, 1, "e4:0; e4:0; d4:50 e4:-50", "play e4: the master's move stands, 50 cp worse to the others on average"},
		{veto, 1, "e4:0; e4:0; d4*9:50 e4:-50", "play d4: the master's e4 is vetoed, 90 cp worse to the others on average"},
		{veto, 1, "e4:0; d4:0 e4:-100; c4:0 e4:-100", "ask Ad4 Ac4 Bc4 Cd4"},
		{veto, 2, "e4:0 d4:-90 c4:-20; d4:0 e4:-100 c4:-30; c4:0 e4:-100 d4:-10", "play c4: the master's e4 is vetoed, 100 cp worse to the others on average"},
		{veto, 1, "e4:0; d4:0 e4:#-4", "play d4: the master's e4 is vetoed, worse by a mate to the others"},
		{veto, 1, "e4:0; d4:#3 e4:#5", "play e4: the master's move stands, 0 cp worse to the others"},

		{cross, 0, "e4:0; -; e4:0", "play e4: all agree"},
		{cross, 0, "e4:0; -; d4:0", "ask Ae4 Ad4 Ce4 Cd4"},
		{cross, timeUp, "e4:0; d4:0; d4:0", "play d4: no verdicts in time, the first ballots decide"},
		{cross, 1, "e4:0 e4:0 d4:-200; d4:0 e4:0 d4:0; d4:0 e4:0 d4:0", "play e4: examined, 50.0% against 41.7% for d4"},
		{cross, 1, "e4:0 e4:200 d4:0; d4*3:0 e4:0 d4:200", "play d4: examined, 68.8% against 56.2% for e4"},
		{cross, 1, "e4:0 e4:0 d4:200; d4:0 d4:-900", "play d4: examined, 75.0% against 50.0% for e4"},
		{cross, 1, "e4:0 e4:0 d4:0; d4?:0", "wait, showing e4"},
		{cross, 0, "e4:0 e4:0 d4:200; d4:0", "ask Ae4 Ad4 Be4 Bd4"},

		{voters.TrustMates(majority), 0, "e4:0; e4:0; d4?:#5", "play d4: a mate in 5 is trusted"},
		{voters.TrustMates(majority), 0, "e4:#6; e4:#4; d4:#5", "play e4: 2 of 3 agree"},
		{voters.TrustMates(majority), 0, "e4:0; e4:0; d4:#-5", "play e4: 2 of 3 agree"},
		{voters.TrustMates(majority), 0, "e4:0; -?; d4:#5", "wait, showing d4"},
		{voters.TrustMates(cross), 0, "e4:0; d4:#5", "play d4: a mate in 5 is trusted"},
		{voters.TrustMates(cross), 1, "e4:0 e4:900 d4:#7; d4:0 e4:900 d4:0", "play d4: a mate in 7 is trusted"},

		{voters.HearAll(majority), 0, "e4; e4; -?", "wait, showing e4"},
		{voters.HearAll(majority), timeUp, "e4; e4; -?", "play e4: 2 of 3 agree"},
	} {
		round := voters.Round{Seats: scored(c.seats), Asked: max(c.asked, 0), TimeUp: c.asked == timeUp}
		if got := tell(round, c.voter.Decide(round)); got != c.want {
			t.Errorf("%T on %q: got %q, want %q", c.voter, c.seats, got, c.want)
		}
	}
}

func TestAReasonIsExplainedFromWhitesSide(t *testing.T) {
	game, _, _ := board.Replay("", []string{"e2e4"})
	for want, reason := range map[string]engine.Reason{
		"examined, White's chances 40.0% against 83.6% for Nf6":    {Rule: voters.Examined, Expected: 0.6, Rival: 0.164, Move: "g8f6"},
		"$member likes Nf6, 60.0%":                                 {Rule: voters.Scripted, Text: "$member likes g8f6, 60.0%"},
		"f6 and g5 would allow mate in one":                        {Rule: voters.Unopposed, RuledOut: []engine.Move{"f7f6", "g7g5"}},
		"the tables give a draw by the fifty-move rule; all agree": {Rule: voters.AllAgree, Tables: engine.TableFiftyMoveDraw},
	} {
		if got := voters.Explain(reason, game.Position()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestExpected(t *testing.T) {
	calibrated, drawish := voters.Scale{Lead: 100, Offset: 20}, &engine.WDL{Win: 200, Draw: 800}
	for _, c := range []struct {
		scale      voters.Scale
		centipawns int
		wdl        *engine.WDL
		want       float64
	}{
		{voters.Scale{}, 0, nil, 0.5},
		{voters.Scale{}, -200, nil, 0.25},
		{voters.Scale{}, 400, nil, 0.9},
		{voters.Scale{}, math.MinInt, nil, 0},
		{voters.Scale{}, 200, drawish, 0.6},
		{voters.Scale{}, 200, &engine.WDL{}, 0.75},
		{voters.Scale{}, 200, &engine.WDL{Win: -5, Loss: 5}, 0.75},
		{calibrated, 20, nil, 0.5},
		{calibrated, 120, drawish, 0.75},
	} {
		if got := c.scale.Expected(engine.Score{Value: c.centipawns}, c.wdl); math.Abs(got-c.want) > 0.005 {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	won := &engine.WDL{Win: 1000}
	if (voters.Scale{}).Expected(engine.Score{Value: 500}, won) >= (voters.Scale{}).Expected(engine.Score{Value: 900}, won) {
		t.Error("a greater lead counts for nothing once the WDL is certain")
	}
}
