package syzygy

import (
	"flag"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/testenv"
)

var sampleSize = flag.Int("positions", 300, "how many random positions to compare with another prober")

// TestAgreesWithFathom takes the endings in turn. Every twentieth position has an en passant capture,
// and the others' fifty-move counts are zero, random, or within two plies of spoiling a win.
func TestAgreesWithFathom(t *testing.T) {
	tables, endings, r := allTables(t), allEndings(t), seeded()
	program := testenv.Program(t, "fathom")
	tally := map[string]int{}
	for i := range *sampleSize {
		var p board.Position
		if i%20 == 0 {
			p = randomEnPassant(r, ending(t, "KPvKP"))
			tally["en passant"]++
		} else {
			p = withRandomCount(t, r, tables, randomPosition(r, endings[(i-i/20)%len(endings)], 0))
		}
		if !p.HasLegalMove() {
			tally["no move"]++
		}
		tally[compareWithFathom(t, tables, &p, askFathom(t, program, &p))]++
	}
	t.Logf("%d positions of %d endings: %v", *sampleSize, len(endings), tally)
}

func randomEnPassant(r *rand.Rand, m material) board.Position {
	for {
		p := randomPosition(r, m, 0)
		for _, push := range legalMoves(&p) {
			if next := p.After(push); slices.ContainsFunc(legalMoves(&next), board.Move.IsEnPassant) {
				return next
			}
		}
	}
}

func withRandomCount(t *testing.T, r *rand.Rand, tables *Tables, p board.Position) board.Position {
	t.Helper()
	dtz, _ := tables.DTZ(&p)
	counts := []int{0, r.IntN(limit), limit - max(dtz, -dtz) + r.IntN(5) - 2}
	return withCount(t, p, min(max(counts[r.IntN(len(counts))], 0), limit-1))
}

var (
	pgnTag        = regexp.MustCompile(`\[(\w+) "(.*)"\]`)
	fathomResults = map[string]WDL{"Loss": Loss, "BlessedLoss": BlessedLoss, "Draw": Draw, "CursedWin": CursedWin, "Win": Win}
)

// askFathom returns the tags of the game that fathom prints.
func askFathom(t *testing.T, program string, p *board.Position) map[string]string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), program, "--path="+testenv.SyzygyPath(t), p.FEN()).Output()
	if err != nil {
		t.Fatalf("fathom on %s: %v", p.FEN(), err)
	}
	tags := map[string]string{}
	for _, match := range pgnTag.FindAllStringSubmatch(string(out), -1) {
		tags[match[1]] = match[2]
	}
	return tags
}

// compareWithFathom checks the distance, the result and the result of every move. It returns a word
// for the kind of position.
func compareWithFathom(t *testing.T, tables *Tables, p *board.Position, tags map[string]string) string {
	t.Helper()
	want, named := fathomResults[tags["WDL"]]
	wantDTZ, err := strconv.Atoi(tags["DTZ"])
	if !named || err != nil {
		t.Fatalf("%s: fathom says %v", p.FEN(), tags)
	}
	if isMate(p) {
		want, wantDTZ = Loss, 1 // fathom speaks for the winner here
	}
	dtz, ok := tables.DTZ(p)
	if !ok || max(dtz, -dtz) != wantDTZ || dtz*int(want) < 0 {
		t.Errorf("%s: DTZ = %d, %t; fathom has a %s in %d", p.FEN(), dtz, ok, want, wantDTZ)
	}
	fromZero, _ := outlook{int(max(min(want, 1), -1)), wantDTZ, wantDTZ}.result(0)
	if got, ok := tables.WDL(p); !ok || got != fromZero {
		t.Errorf("%s: WDL = %s, %t; fathom has a %s", p.FEN(), got, ok, fromZero)
	}
	compareMoves(t, tables, p, tags)

	got, ok := tables.Result(p)
	if !ok && wantDTZ+p.HalfmoveClock() == limit {
		return "left open by rounding" // fathom takes the rounded distance for the true one
	}
	if !ok || got != want {
		t.Errorf("%s: Result = %s, %t; fathom has a %s", p.FEN(), got, ok, want)
	}
	return want.String()
}

func compareMoves(t *testing.T, tables *Tables, p *board.Position, tags map[string]string) {
	t.Helper()
	game := board.NewGame(*p)
	points := map[board.Move]int{}
	best := -1
	for i, tag := range []string{"LosingMoves", "DrawingMoves", "WinningMoves"} {
		for san := range strings.FieldsSeq(strings.ReplaceAll(tags[tag], ",", " ")) {
			m, err := p.ParseSAN(san)
			if err != nil {
				t.Fatalf("%s: %v", p.FEN(), err)
			}
			points[m], best = i-1, i-1
			proof, ok := tables.Best(game, []board.Move{m})
			if !ok || int(proof.Result/2) != i-1 && !proof.Unsure {
				t.Errorf("%s: %s gives %+v, %t; fathom has it in %s", p.FEN(), san, proof, ok, tag)
			}
		}
	}
	if len(points) != len(legalMoves(p)) {
		t.Errorf("%s: fathom lists %d moves of %d", p.FEN(), len(points), len(legalMoves(p)))
	}
	proof, ok := tables.Best(game, nil)
	if ok != p.HasLegalMove() || slices.ContainsFunc(proof.Moves, func(m board.Move) bool { return points[m] != best }) {
		t.Errorf("%s: Best = %v, %t; fathom says %v", p.FEN(), names(p, proof.Moves), ok, tags)
	}
}
