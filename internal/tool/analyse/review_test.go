package analyse_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/internal/tool/analyse"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

const pawnGame = `[White "Ann"] [Black "Bob"] 1. e4 f5 2. exf5 1-0`

// dropsAPawn holds 1... f5 to be a blunder.
var dropsAPawn = map[string]string{"": "e4 30", "e4": "e5 -30", "e4 e5": "Nf3 30", "e4 f5": "exf5 230", "e4 f5 exf5": "Nf6 -230"}

func TestABlunderIsShown(t *testing.T) {
	o := run(t, alone(dropsAPawn), pawnGame)
	const sentence = "Blunder, loses 17.2%. e5 was better (+0.30 against +2.30)."
	toy.Expect(t, o.pgn, "1. e4 {[%eval 0.30]} 1... f5 $4 {[%eval 2.30] [%cal Ge7e5] [Quorum: ?? "+sentence+"]} "+
		"(1... e5 2. Nf3 {[Quorum: a +0.30/4]}) 2. exf5 {[%eval 2.30]} 1-0")
	if diff := cmp.Diff(toy.Read(t, "testdata/review.json"), o.out); diff != "" {
		t.Error(diff)
	}
	toy.Expect(t, run(t, alone(dropsAPawn), pawnGame, asTable).out,
		"played f5?? a e5 +0.30/3 e5 f5?? "+sentence+" better e5 +0.30/4 e5 Nf3 played f5 +2.30/4 f5 exf5 Nf6",
		"Turning points: 1... f5?? "+sentence+" Players: White, Ann accuracy 100.0% inaccuracies 0 mistakes 0 blunders 0 Black, Bob accuracy 46.5%")
}

func TestLongerSearchesCanAcquitOrConvict(t *testing.T) {
	for name, test := range map[string]struct {
		says map[string]string
		want string
	}{
		"the move is better than it looked": {map[string]string{"": "d4 0", "e4": "e5 300 | e5 0"}, `"loss":0,`},
		"the better move is no better":      {map[string]string{"": "d4 300", "d4": "d5 0"}, `"loss":0,`},
		"the judge chose it at first":       {map[string]string{"": "e4 0 | d4 0", "e4": "e5 300"}, `"judgement":"blunder"`},
		"the judge keeps choosing it":       {map[string]string{"": "e4 0; d4 -5", "e4": "e5 300"}, `"judgement":"blunder"`},
		"its first choice fails too":        {map[string]string{"": "h4 0; d4 -5", "e4": "e5 300", "h4": "e5 300"}, `"better":{"move":"d2d4"`},
		"it has only a bound at first":      {map[string]string{"": "d4 0", "e4": "e5 20+ | e5 300"}, `"judgement":"blunder"`},
		"a close call":                      {map[string]string{"": "d4 0", "e4": "e5 60"}, `"loss":5.5,"judgement":"inaccuracy"`},
		"a mate is allowed":                 {map[string]string{"": "d4 0", "e4": "e5 #5"}, `"loss":50,"judgement":"blunder","glyph":"??","allowed_mate":true`},
		"a mate shows only late":            {map[string]string{"": "d4 900 | d4 #3", "e4": "e5 -890", "d4": "d5 -900 | d5 #-2"}, `"judgement":"mistake"`},
		"a slower mate":                     {map[string]string{"": "d4 #3", "e4": "e5 #-7", "d4": "d5 #-2"}, `"loss":0,`},
	} {
		t.Run(name, func(t *testing.T) { toy.Expect(t, run(t, alone(test.says), "1. e4 *").out, test.want) })
	}
}

func TestTheLongestSearchesGoToCloseCalls(t *testing.T) {
	for loses, want := range map[string]string{"0": "[150] []", "60": "[150 500 2000] [500 2000]", "300": "[150 500] [500]"} {
		toys, nodes := alone(map[string]string{"": "d4 0", "e4": "e5 " + loses}), map[uint64][]int64{}
		toys[0].OnSearch = func(at *board.Position, req engine.Request) error {
			nodes[at.Key()] = append(nodes[at.Key()], *req.Limits.Nodes)
			return nil
		}
		run(t, toys, "1. e4 *")
		if got := fmt.Sprint(nodes[toy.Path("", "e4").Board().Key()], nodes[toy.Path("", "d4").Board().Key()]); got != want {
			t.Errorf("a move that loses %s, and the better one, had %s nodes", loses, got)
		}
	}
}

func TestDisputes(t *testing.T) {
	trio := func(judge, others map[string]string) []*toy.Engine {
		return []*toy.Engine{{Name: "a", Says: judge}, {Name: "b", Says: others}, {Name: "c", Says: others}}
	}
	t.Run("two cannot outvote the judge", func(t *testing.T) {
		o := run(t, trio(map[string]string{"": "d4 0", "e4": "e5 200"}, map[string]string{"": "c4 0", "e4": "c5 0"}), "1. e4 1-0")
		toy.Expect(t, o.out, `"judgement":"blunder"`, `"disputed":true`)
		toy.Expect(t, o.pgn, "$4", "d4 was better", "Disputed: a blunder (17.6%), b no mark (0.0%), c no mark (0.0%). b expects e4 c5 (+0.00).", "(1. d4 ")
	})
	t.Run("others object to the judge's own move", func(t *testing.T) {
		o := run(t, trio(map[string]string{"": "e4 0"}, map[string]string{"": "d4 200", "d4": "d5 -200"}), "1. e4 1-0")
		toy.Expect(t, o.pgn, "1. e4 {[%eval 0.00] [Quorum: Disputed: a no mark (0.0%), b blunder (17.6%),", "(1. d4 d5 {[Quorum: b +2.00/4]})", "not $", "not %cal")
	})
	t.Run("a loud member is put on the judge's scale", func(t *testing.T) {
		toys := trio(map[string]string{"": "d4 0", "e4": "e5 20"}, map[string]string{"": "d4 0", "e4": "e5 80"})
		toy.Expect(t, run(t, toys, "1. e4 *").out, `"disputed":true`)
		loud := configured(func(cfg *config.Config) {
			cfg.Engines[1].Scale, cfg.Engines[2].Scale = voters.Scale{Lead: 800}, voters.Scale{Lead: 800}
		})
		toy.Expect(t, run(t, toys, "1. e4 *", loud).out, "not disputed")
	})
	t.Run("another judges if the master gives no score", func(t *testing.T) {
		o := run(t, trio(map[string]string{"": "d4", "e4": "e5", "d4": "d5"}, map[string]string{"": "d4 0", "e4": "e5 200"}), "1. e4 *")
		toy.Expect(t, o.pgn+o.stderr, "1. e4 $4 {[%eval -2.00]", "[Quorum: b +0.00/4]", "a gives no score, so b is the judge")
	})
	t.Run("a policy's questions are answered", func(t *testing.T) {
		toys := trio(map[string]string{"": "e4 0", "e4": "e5 90"}, map[string]string{"": "d4 0"})
		toy.Expect(t, run(t, toys, "*", asTable, configured(func(cfg *config.Config) { cfg.Policy = voters.Cross })).out,
			"1. d4 by cross (examined,", "(verdicts: e4 -0.90/4, d4 +0.00/4)")
	})
}

func TestTheRulesOutrankSearches(t *testing.T) {
	for game, want := range map[string]string{
		`[FEN "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1"] 1. h3 *`: "1. h3 $4 {[%eval 5.00] [%cal Gd1d8] [Quorum: ?? Blunder, loses 13.7%. Misses a mate. Rd8# was better (#1 against +5.00).]",
		`[FEN "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"] 1. Ra8# 1-0`: "1. Ra8# 1-0",
		`[FEN "7k/5K2/8/6Q1/8/8/8/8 w - - 0 1"] 1. Qg6 1/2-1/2`: "against a draw by stalemate). Drawn by stalemate.]",
		`[FEN "7k/8/8/8/8/8/8/KR6 w - - 99 80"] 1. Rb2 1/2-1/2`: "Drawn by the fifty-move rule.",
		"1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 1/2-1/2":   "Ng8 {[%eval 0.00] [Quorum: Drawn by repetition.]}",
		"1. f3 e5 2. g4 Qh4# 0-1":                               "2. g4 $4 {[%eval #-1]",
	} {
		toy.Expect(t, run(t, []*toy.Engine{{Name: "a", Plies: 1}}, game).pgn, want)
	}
}

func TestTablesOutrankSearches(t *testing.T) {
	tables := configured(func(cfg *config.Config) { cfg.Syzygy = []string{testenv.SyzygyPath(t)} })
	// Only a step forward wins, and the member believes the contrary.
	const ending = "8/4k3/8/8/4K3/4P3/8/8 w - - 0 1"
	toys := []*toy.Engine{{Name: "a", From: ending, Says: map[string]string{"": "Kd3 900", "Kd3": "Ke6 -900", "Ke5": "Kd7 0"}}}
	toy.Expect(t, run(t, toys, `[FEN "`+ending+`"] 1. Kd3 *`, tables).pgn, "1. Kd3 $4 {[%eval 0.00] [%cal Ge4", "(proven: White wins against a draw by the endgame tables)")
	toy.Expect(t, run(t, toys, `[FEN "`+ending+`"] 1. Ke5 *`, tables).out, `"san":"Ke5","loss":0,`, `"proven":true`, "the tables give a win, and rule out Kd3")
}

func TestSelection(t *testing.T) {
	const games = `[White "Tal, Mikhail"] [Black "Botvinnik"] 1. e4 e5 2. Nf3 Nc6 *

[White "Broken"] 1. e5 *

[White "Talbot"] [Black "Tal"] 1. d4 d5 *

[White "Tal Jr"] [Black "Tal"] 1. c4 c5 *
`
	choose := func(s analyse.Selection, ranges ...string) outputs {
		for _, text := range ranges {
			toy.Must(t, s.Games.Add(text))
		}
		return try(t.Context(), t, alone(nil), games, func(j *analyse.Job) { j.Selection = s })
	}
	toy.Expect(t, choose(analyse.Selection{}, "3-").out, `"games":["Talbot – Tal","Tal Jr – Tal"]`, `"skipped":0`)
	toy.Expect(t, choose(analyse.Selection{}, "1-2, 4").out, `"games":["Tal, Mikhail – Botvinnik","Tal Jr – Tal"]`, `"skipped":1`)
	toy.Expect(t, choose(analyse.Selection{Player: "TAL"}).out, `{"game":1,"white":{"name":"Tal, Mikhail"`, `{"game":2,"black":{"name":"Tal"`,
		`{"game":3,"black":{"name":"Tal"`, `not "name":"Botvinnik"`, `not "san":"e5","loss"`)
	toy.Expect(t, choose(analyse.Selection{Player: "mikhail tal"}).out, `"games":["Tal, Mikhail – Botvinnik"]`)
	late := choose(analyse.Selection{FromMove: 2})
	toy.Expect(t, late.pgn+late.out, "1. e4 e5 {[%eval 0.00]} 2. Nf3 {", `not "name":"1."`, `not "name":"1..."`)

	for _, text := range []string{"", "-", "0", "7-3", "1,", "a", "1 2", "1-2-3"} {
		if new(analyse.Ranges).Add(text) == nil {
			t.Errorf("%q was taken for a range", text)
		}
	}
}
