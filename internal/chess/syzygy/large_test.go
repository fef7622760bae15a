package syzygy

import (
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/testenv"
)

// Real tables of five to seven men are too large for a test. These files have their shape and random
// values, so two probers agree on them only if they find the same index and read the same way there.
// The other prober is Stockfish's, as fathom gives up on values that contradict each other.
func TestReadsLargeEndingsAsStockfishDoes(t *testing.T) {
	program, r := testenv.Program(t, "stockfish"), seeded()
	for _, name := range []string{
		"KRPvKR", "KPPPvK", "KRRvKBB", "KPPvKPP", "KRNvKRN", "KQQQvKNN", "KRBNvKQB", "KNNNNNvK", "KPPPPPvK", "KRRPvKPP",
	} {
		t.Run(name, func(t *testing.T) {
			m, folder := ending(t, name), t.TempDir()
			inventEnding(t, r, folder, m)
			tables := openSound(t, folder)
			if tables.MaxPieces() != m.men() {
				t.Errorf("MaxPieces = %d, want %d", tables.MaxPieces(), m.men())
			}
			var positions []board.Position
			for len(positions) < *sampleSize {
				if p := randomPosition(r, m, 0); makesSense(tables, &p) {
					positions = append(positions, p)
				}
			}
			for i, want := range askStockfish(t, program, folder, positions) {
				if got, ok := tables.DTZ(&positions[i]); !ok || strconv.Itoa(got) != want[1] {
					t.Errorf("%s: DTZ = %d, %t; Stockfish has %s", positions[i].FEN(), got, ok, want[1])
				}
			}
		})
	}
}

// It takes more than four men to leave a side no move but en passant.
func TestAForcedEnPassantIsNoStalemate(t *testing.T) {
	folder := t.TempDir()
	for name, w := range map[string]WDL{"KPPPvKP": Draw, "KPPvKP": Win} {
		write(t, filepath.Join(folder, name+".rtbw"), (&inventor{Rand: seeded(), ending: ending(t, name)}).constant(w))
	}
	tables, p := openSound(t, folder), position(t, "7k/5K2/6P1/8/6pP/6P1/8/8 b - h3 0 1")
	if w, ok := tables.WDL(p); w != Loss || !ok {
		t.Errorf("WDL = %s, %t; want a loss", w, ok)
	}
	if dtz, ok := tables.DTZ(p); dtz != -1 || !ok {
		t.Errorf("DTZ = %d, %t; want -1", dtz, ok)
	}
}

// makesSense reports whether p's random values are free of contradictions that a prober would meet.
func makesSense(tables *Tables, p *board.Position) bool {
	w, _ := tables.WDL(p)
	_, held, _ := tables.storedDTZ(p, Win)
	return held && !mustZero(p) && !slices.ContainsFunc(legalMoves(p), func(m board.Move) bool {
		next := p.After(m)
		reply, _ := tables.WDL(&next)
		return isMate(&next) || next.HalfmoveClock() == 0 && (-reply > w || mustZero(&next))
	})
}

// mustZero reports whether every move is a capture or a pawn move.
func mustZero(p *board.Position) bool {
	return !slices.ContainsFunc(legalMoves(p), func(m board.Move) bool {
		return !p.IsCapture(m) && p.PieceAt(m.From()).Type() != board.Pawn
	})
}

// askStockfish returns a match for each position, with its DTZ as the group.
func askStockfish(t *testing.T, program, folder string, positions []board.Position) [][]string {
	t.Helper()
	commands := []string{"setoption name SyzygyPath value " + folder}
	for _, p := range positions {
		commands = append(commands, "position fen "+p.FEN(), "d")
	}
	stockfish := exec.CommandContext(t.Context(), program)
	stockfish.Stdin = strings.NewReader(strings.Join(commands, "\n") + "\nquit\n")
	out, err := stockfish.Output()
	answers := regexp.MustCompile(`Tablebases DTZ: +(-?\d+)`).FindAllStringSubmatch(string(out), -1)
	if err != nil || len(answers) != len(positions) {
		t.Fatalf("Stockfish answers for %d of %d positions: %v", len(answers), len(positions), err)
	}
	return answers
}

// inventEnding writes random files for an ending, and drawn ones for all that it can turn into.
func inventEnding(t *testing.T, r *rand.Rand, folder string, m material) {
	t.Helper()
	name := filepath.Join(folder, nameOf(m))
	write(t, name+".rtbw", (&inventor{Rand: r, kind: wdlKind, ending: m}).file())
	write(t, name+".rtbz", (&inventor{Rand: r, kind: dtzKind, ending: m}).file())
	done := map[string]bool{nameOf(m): true, "KvK": true}
	for queue := successors(m); len(queue) > 0; queue = queue[1:] {
		if name := nameOf(queue[0]); !done[name] {
			done[name] = true
			write(t, filepath.Join(folder, name+".rtbw"), (&inventor{Rand: r, ending: ending(t, name)}).constant(Draw))
			queue = append(queue, successors(queue[0])...)
		}
	}
}

// successors returns the endings that a capture or a promotion leads to.
func successors(m material) (next []material) {
	for piece := range whiteKing {
		if m.count(piece) == 0 {
			continue
		}
		next = append(next, m-one(piece))
		for to := board.Knight; piece.Type() == board.Pawn && to < board.King; to++ {
			next = append(next, m-one(piece)+one(board.NewPiece(piece.Color(), to)))
		}
	}
	return next
}

// nameOf puts the side with more men first, or else the one with the stronger.
func nameOf(m material) string {
	var types [2][]int
	var letters [2]string
	for piece := board.NoPiece; piece > 0; {
		piece--
		c, n := piece.Color(), m.count(piece)
		types[c] = append(types[c], slices.Repeat([]int{int(piece.Type())}, n)...)
		letters[c] += strings.Repeat(strings.ToUpper(piece.String()), n)
	}
	if more := len(types[0]) - len(types[1]); more < 0 || more == 0 && slices.Compare(types[0], types[1]) < 0 {
		return letters[1] + "v" + letters[0]
	}
	return letters[0] + "v" + letters[1]
}
