package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/notnil/chess"

	"github.com/quorum/quorum/internal/testenv"
)

// referee judges a game by notnil/chess, which shares no code with Quorum's rules.
type referee struct {
	testing.TB
	position *chess.Position
	moves    []string
	seen     map[string]int
}

func newReferee(tb testing.TB) *referee {
	return &referee{TB: tb, position: chess.StartingPosition(), seen: map[string]int{}}
}

// command is what follows "position".
func (r *referee) command() string {
	return "startpos moves " + strings.Join(r.moves, " ")
}

func (r *referee) play(move string) {
	r.Helper()
	legal := r.position.ValidMoves()
	i := slices.IndexFunc(legal, func(m *chess.Move) bool { return m.String() == move })
	if i < 0 {
		r.Fatalf("%s is illegal after %s", move, r.command())
	}
	r.position, r.moves = r.position.Update(legal[i]), append(r.moves, move)
	r.seen[r.key()]++
}

func (r *referee) key() string {
	return strings.Join(strings.Fields(r.position.String())[:3], " ")
}

func (r *referee) over() bool {
	const fiftyMoves = 100
	return r.position.Status() != chess.NoMethod || r.seen[r.key()] >= 3 || r.position.HalfMoveClock() >= fiftyMoves
}

// ending is how every search must end: the vote, a scored line that starts with the move, the move.
var ending = regexp.MustCompile(`info string vote (\S+) .*\ninfo depth \d+ .*score (?:cp|mate) -?\d+ .*pv (\S+).*\nbestmove (\S+).*$`)

func playWholeGame(t *testing.T, g *gui, limits string) {
	t.Helper()
	game := newReferee(t)
	for !game.over() {
		move, shown := g.search(game.command(), limits)
		if got := ending.FindStringSubmatch(shown); got == nil || got[1] != move || got[2] != move || strings.Contains(shown, "abstains") {
			t.Fatalf("after %s:\n%s", game.command(), shown)
		}
		game.play(move)
	}
}

func TestAWholeGameWithRealEngines(t *testing.T) {
	playWholeGame(t, committee(t, "strict = true"+
		member("stockfish", testenv.Program(t, "stockfish"))+
		member("ethereal", testenv.Program(t, "ethereal-chess"))+
		plugin("native", "lmr")), "depth 5")
}

func TestAWholeGameWithNoConfig(t *testing.T) {
	playWholeGame(t, launch(t, quorum).ready(), "nodes 2000")
}

func TestALoneMemberPlaysAsItDoesAlone(t *testing.T) {
	stockfish := testenv.Program(t, "stockfish")
	for config, alone := range map[string][]string{member("one", stockfish): {stockfish}, plugin("one", "lmr"): {quorum, "lmr"}} {
		wrapped, bare, game := committee(t, config), launch(t, alone[0], alone[1:]...).ready(), newReferee(t)
		for ply := 0; ply < 40 && !game.over(); ply++ {
			limits := []string{"depth 7", "nodes 5000"}[ply%2]
			want, _ := bare.search(game.command(), limits)
			if got, shown := wrapped.search(game.command(), limits); got != want {
				t.Fatalf("%v plays %s after %s, but the committee:\n%s", alone, want, game.command(), shown)
			}
			game.play(want)
		}
	}
}

// Each of these engines mishandles some of these searches when it is asked directly.
func TestAwkwardEnginesAreTamed(t *testing.T) {
	const mateInOne = "startpos moves f2f3 e7e5 g2g4"
	for name, args := range map[string][]string{"ethereal-chess": nil, "glaurung": nil, "toga2": nil, "gnuchess": {"--uci"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := committee(t, member("awkward", testenv.Program(t, name), args...))
			for _, limits := range []string{"nodes 5000", "wtime -50 btime 1000", "movetime 0", "depth 2", "infinite\nstop"} {
				move, _ := g.search("startpos", limits)
				newReferee(t).play(move)
			}
			if move, shown := g.search("startpos", "depth 3 searchmoves a2a3 e2e5"); move != "a2a3" {
				t.Error(shown)
			}
			if move, shown := g.search(mateInOne+" d8h4", "depth 3"); move != "0000" {
				t.Error(shown)
			}
			for shown := g.ask("position "+mateInOne+"\ngo infinite", "info depth"); !strings.Contains(shown, "pv d8h4"); {
				shown = g.ask("", "info depth")
			}
			if shown := g.ask("isready", "readyok"); strings.Contains(shown, "bestmove") {
				t.Error(shown)
			}
			contains(t, g.ask("stop", "bestmove"), "bestmove d8h4")
		})
	}
}

func TestChess960(t *testing.T) {
	g := committee(t, "strict = true"+member("stockfish", testenv.Program(t, "stockfish"))+plugin("native", "lmr"))
	g.send("setoption name UCI_Chess960 value true")
	move, shown := g.search("fen 1r4kr/pppppppp/8/8/8/8/PPPPPPPP/1R4KR w HBhb - 0 1 moves g1h1", "depth 4 searchmoves g8b8")
	if move != "g8b8" || strings.Contains(shown, "abstains") {
		t.Error(shown)
	}
}

func TestCrazyhouse(t *testing.T) {
	fairy := testenv.Program(t, "fairy-stockfish")
	g := committee(t, "rules = 'unchecked'\nstrict = true"+member("a", fairy)+member("b", fairy)+member("c", fairy)+"limit = {depth = 2}")
	judge := launch(t, fairy).ready()
	for _, engine := range []*gui{g, judge} {
		engine.send("setoption name UCI_Variant value crazyhouse")
	}
	position := "startpos moves"
	for range 300 {
		legal := judge.ask("position "+position+"\ngo perft 1", "Nodes searched")
		move, shown := g.search(position, "depth 4")
		if move == "0000" {
			contains(t, legal, "Nodes searched: 0")
			break
		}
		if !strings.Contains(legal, move+": 1") {
			t.Fatalf("illegal after %s:\n%s", position, shown)
		}
		position += " " + move
	}
	contains(t, position, "@")
}

func TestFourPlayerChess(t *testing.T) {
	config, record := "rules = 'unchecked'\npolicy = 'weighted'", writeFile(t, "heard", "")
	for i, move := range []string{"h2h3", "n10m10"} {
		config += member(fmt.Sprint("m", i), puppet, "-move="+move, "-say=info depth 1 score cp 5 pv "+move) + fmt.Sprintf("weight = %d", i+1)
	}
	g := committee(t, strings.Replace(config, `"-move=n10m10"`, fmt.Sprintf(`"-move=n10m10", "-record=%s"`, record), 1))
	g.send("setoption name Setup value modern")
	const position = "fen4 R-0,0,0,0-1,1,1,1-1,1,1,1-0,0,0,0-0-x,x,x,yR,yN/14 moves h2h3 b7c7"
	if move, shown := g.search(position, "rtime 900000 btime 900000 ytime 90000 gtime 900000"); move != "n10m10" {
		t.Error(shown)
	}
	contains(t, readFile(t, record), "setoption name Setup value modern\n", "position "+position+"\n", "rtime 899980 ytime 89980 gtime 899980", "movetime 44")
}
