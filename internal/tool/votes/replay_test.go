package votes

import (
	"strings"
	"testing"

	"github.com/quorum/quorum/plugins/engine"
)

// secondOpinion plays the master's move unless b, when asked, dislikes it.
const secondOpinion = `
def decide(round):
    if round.thinking and not round.time_up:
        return wait()
    first = round.ballots[0]
    if not round.asked and not round.time_up:
        return ask([("b", first.move)], 0.5)
    return play(round.ballots[1].move if round.ballots[1].verdicts else first.move)
`

func TestReplay(t *testing.T) {
	a, b, c := final("a", "e2e4", 10), final("b", "d2d4", 50), final("c", "e2e3", 30)
	objecting := final("b", "d2d4", 50, `"verdicts":[{"move":"e2e4","cp":-300,"depth":8}]`)
	votes := func(fen, reason string) string { return line(fen, "e2e4", reason, a, b, c) }
	split, early := votes(startFEN, ""), line(startFEN, "e2e4", "", a, final("b", "e2e4", 0), ballot("c", "unneeded", "e2e3", 30))
	optimistic := committee{top: "policy = 'optimistic'"}
	phased := committee{top: "[[phase]]\nmax_pieces = 10\nmaster = 'c'\n[[phase]]\nfrom_move = 16\npolicy = 'optimistic'\nmembers = ['a', 'c']"}
	mate := func(member, move, moves string) string {
		return `{"member":"` + member + `","state":"final","move":"` + move + `","mate":` + moves + `,"expected":1}`
	}
	for name, test := range map[string]struct {
		committee
		log                 string
		now                 engine.Move // if it changes
		incomplete, settled int
	}{
		"the same":               {log: split},
		"a policy":               {optimistic, split, "d2d4", 0, 0},
		"a master":               {committee{top: "master = 'c'"}, split, "e2e3", 0, 0},
		"weights":                {committee{top: "policy = 'weighted'", members: []string{"a", "b\nweight = 2", "c"}}, split, "d2d4", 0, 0},
		"a scale":                {committee{top: optimistic.top, members: []string{"a", "b\nscale = 900", "c"}}, split, "e2e3", 0, 0},
		"names in another case":  {committee{members: []string{"B", "A", "C"}}, split, "d2d4", 0, 0},
		"a member less":          {committee{top: optimistic.top, members: []string{"a", "c"}}, split, "e2e3", 0, 0},
		"a member more":          {committee{members: []string{"d", "b", "a", "c"}}, split, "d2d4", 1, 0},
		"before any phase":       {phased, split, "", 0, 0},
		"a phase's master":       {phased, votes(endgameFEN, ""), "e2e3", 0, 0},
		"a phase's members":      {phased, votes(middleFEN, ""), "e2e3", 0, 0},
		"a phase of the failed":  {phased, line(middleFEN, "d2d4", "", absent("a", "died"), b, absent("c", "died")), "", 0, 0},
		"standby has no vote":    {committee{top: optimistic.top, members: []string{"a", "b\nstandby = true", "c"}}, split, "e2e3", 0, 0},
		"standby is called":      {committee{members: []string{"c", "b\nstandby = true"}}, line(startFEN, "e2e4", "", a, b, absent("c", "died")), "d2d4", 0, 0},
		"standby was not asked":  {committee{}, line(startFEN, "e2e4", "", a, b, absent("c", "on standby")), "", 1, 0},
		"unneeded again":         {committee{}, early, "", 0, 0},
		"unneeded is now needed": {optimistic, early, "e2e3", 1, 0},
		"a late line counts":     {optimistic, line(startFEN, "e2e4", "", a, ballot("b", "provisional", "d2d4", 50), c), "d2d4", 0, 0},
		"the shorter mate":       {optimistic, line(startFEN, "d2d4", "", mate("a", "e2e4", "5"), mate("b", "d2d4", "3"), c), "", 0, 0},
		"trusted mates":          {committee{top: "trust_mates = true"}, line(startFEN, "e2e4", "", a, mate("b", "d2d4", "3"), c), "d2d4", 0, 0},
		"a variant":              {optimistic, votes("", ""), "d2d4", 0, 0},

		"one legal move":     {optimistic, votes(startFEN, "the only legal move"), "", 0, 1},
		"a mate in one":      {optimistic, votes(startFEN, "mate in one"), "", 0, 1},
		"the tables' move":   {optimistic, line(startFEN, "a2a3", "the tables give a win, and rule out d2d4", b), "", 0, 1},
		"the stand-in":       {optimistic, line(startFEN, "a2a3", "no member has a move, so the built-in engine plays", absent("a", "died")), "", 0, 1},
		"a mate is allowed":  {optimistic, votes(startFEN, "d2d4 would allow mate in one"), "e2e3", 0, 0},
		"the tables narrow":  {optimistic, votes(startFEN, "the tables give a win, and rule out d2d4 and e2e3"), "", 0, 0},
		"only the ruled out": {committee{members: []string{"b"}}, votes(startFEN, "d2d4 would allow mate in one"), "", 0, 0},

		"a logged verdict":         {committee{top: "policy = 'veto'", members: []string{"a", "b"}}, line(startFEN, "e2e4", "", a, objecting), "d2d4", 0, 0},
		"a wider margin":           {committee{top: "policy = 'veto'\n[veto]\nmargin = 400", members: []string{"a", "b"}}, line(startFEN, "d2d4", "", a, objecting), "e2e4", 0, 0},
		"no verdicts":              {committee{top: "policy = 'cross'", members: []string{"a", "b", "c\nweight = 2"}}, split, "e2e3", 1, 0},
		"a script is answered":     {committee{script: secondOpinion}, line(startFEN, "e2e4", "", a, objecting, c), "d2d4", 0, 0},
		"a script is not answered": {committee{script: secondOpinion}, split, "", 1, 0},
		"a script sees the board":  {committee{script: "def decide(r): return play(r.ballots[2 if r.pieces == 8 else 0].move)"}, votes(endgameFEN, ""), "e2e3", 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			out := run(t, Job{Replay: test.load(t), JSON: true}, test.log)
			got, now := out.json(t), engine.NoMove
			if len(got.Changed) > 0 {
				now = got.Changed[0].Now
			}
			if r := got.Replay; out.err != "" || got.Changed == nil || r.Changed != len(got.Changed) || now != test.now || r.Incomplete != test.incomplete || r.Settled != test.settled {
				t.Errorf("got %+v, %+v and the error %q; want %q, %d incomplete and %d settled", got.Changed, r, out.err, test.now, test.incomplete, test.settled)
			}
		})
	}
}

func TestReplayMistakes(t *testing.T) {
	log := line(startFEN, "d2d4", "", final("a", "e2e4", 0), final("b", "d2d4", 0), final("c", "d2d4", 0))
	for _, test := range []struct {
		committee
		stdout, warning, err string
	}{
		{committee{members: []string{"x"}}, "", "", `names none of the logs' members, which are ["a" "b" "c"]`},
		{committee{members: []string{"b", "c"}}, "0 (0.0%) of the moves", `lacks ["a"]`, ""},
		{committee{members: []string{"a", "b", "c", "d"}}, "0 (0.0%) of the moves", `no ballots of ["d"]`, ""},
		{committee{script: "def decide(round) oops"}, "", "", "mine.star:1"},
		{committee{script: "def decide(round):\n  return 1 // 0"}, "d4   e4   the script failed, so the master decides", "", "mine.star:2"},
	} {
		if out := run(t, Job{Replay: test.load(t)}, log); !says(out.stdout, test.stdout) || !says(out.stderr, test.warning) || !says(out.err, test.err) {
			t.Errorf("%+v: got %+v", test, out)
		}
	}
}

func TestOnlyJSONListsEveryChange(t *testing.T) {
	job := Job{Replay: committee{top: "master = 'b'"}.load(t)}
	log := strings.Repeat(line(startFEN, "e2e4", "", final("a", "e2e4", 0), final("b", "g1f3", 0), final("c", "d2d4", 0)), maxListed+1)
	text := run(t, job, log).stdout
	wantAll(t, text, "101 (100.0%) of the moves would change", "the first 100 changes")
	job.JSON = true
	if listed, all := strings.Count(text, " Nf3 "), run(t, job, log).json(t).Changed; listed != maxListed || len(all) != maxListed+1 {
		t.Errorf("the table lists %d changes, and the JSON %d", listed, len(all))
	}
}
