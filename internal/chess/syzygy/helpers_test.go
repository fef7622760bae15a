package syzygy

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/testenv"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// openSound opens folders in which nothing is wrong, and nothing may go wrong.
func openSound(tb testing.TB, folders ...string) *Tables {
	tb.Helper()
	tables, errs := Open(folders)
	if len(errs) > 0 {
		tb.Fatal(errs)
	}
	tb.Cleanup(func() {
		if faults := tables.Faults(); len(faults) > 0 {
			tb.Error(faults)
		}
		if err := tables.Close(); err != nil {
			tb.Error(err)
		}
	})
	return tables
}

func allTables(tb testing.TB) *Tables {
	tb.Helper()
	return openSound(tb, testenv.SyzygyPath(tb))
}

// tablePaths returns the tables whose names match a pattern.
func tablePaths(tb testing.TB, pattern string) []string {
	tb.Helper()
	paths, err := filepath.Glob(filepath.Join(testenv.SyzygyPath(tb), pattern))
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no table matches %s: %v", pattern, err)
	}
	return paths
}

// copyTables returns a new folder with the tables whose names match the patterns.
func copyTables(tb testing.TB, patterns ...string) string {
	tb.Helper()
	folder := tb.TempDir()
	for _, pattern := range patterns {
		for _, path := range tablePaths(tb, pattern) {
			write(tb, filepath.Join(folder, filepath.Base(path)), read(tb, path))
		}
	}
	return folder
}

func read(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func write(tb testing.TB, path string, data []byte) {
	tb.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		tb.Fatal(err)
	}
}

func position(tb testing.TB, fen string) *board.Position {
	tb.Helper()
	p, err := board.ParseFEN(fen)
	if err != nil {
		tb.Fatal(err)
	}
	return &p
}

// ending reads a name such as "KRvK".
func ending(tb testing.TB, name string) material {
	tb.Helper()
	m, _, ok := parseName(name + ".rtbw")
	if !ok {
		tb.Fatalf("%s is no ending", name)
	}
	return m
}

// allEndings returns the endings that have tables.
func allEndings(tb testing.TB) (endings []material) {
	tb.Helper()
	for _, path := range tablePaths(tb, "*.rtbw") {
		endings = append(endings, ending(tb, strings.TrimSuffix(filepath.Base(path), ".rtbw")))
	}
	return endings
}

// placement is men on squares, legal or not.
type placement map[board.Square]board.Piece

// position reports whether the placement is legal.
func (pl placement) position(mover board.Color, count int) (board.Position, bool) {
	var fen strings.Builder
	for rank := 7; rank >= 0; rank-- {
		row := ""
		for file := range 8 {
			if piece, ok := pl[board.NewSquare(file, rank)]; ok {
				row += piece.String()
			} else {
				row += "1"
			}
		}
		for n := 8; n > 1; n-- {
			row = strings.ReplaceAll(row, strings.Repeat("1", n), strconv.Itoa(n))
		}
		fen.WriteString("/" + row)
	}
	p, err := board.ParseFEN(fen.String()[1:] + " " + "wb"[mover:mover+1] + " - - " + strconv.Itoa(count) + " 100")
	return p, err == nil
}

func randomPlacement(r *rand.Rand, m material) placement {
	pl := placement{}
	for piece := range board.NoPiece {
		for left := m.count(piece); left > 0; {
			s := board.Square(r.IntN(64))
			if _, taken := pl[s]; !taken && (group{piece: piece}).squares().Has(s) {
				pl[s] = piece
				left--
			}
		}
	}
	return pl
}

// randomPosition returns a position of an ending, with either colours and either side to move.
func randomPosition(r *rand.Rand, m material, count int) board.Position {
	if r.IntN(2) == 0 {
		m = m.swapped()
	}
	for {
		if p, ok := randomPlacement(r, m).position(board.Color(r.IntN(2)), count); ok {
			return p
		}
	}
}

func legalMoves(p *board.Position) []board.Move {
	var list board.MoveList
	p.LegalMoves(&list)
	return list.Moves()
}

// names returns moves in SAN without signs of check, sorted.
func names(p *board.Position, moves []board.Move) []string {
	var sans []string
	for _, m := range moves {
		sans = append(sans, strings.TrimRight(p.SAN(m), "+#"))
	}
	slices.Sort(sans)
	return sans
}

// withCount returns p with another fifty-move count.
func withCount(tb testing.TB, p board.Position, count int) board.Position {
	tb.Helper()
	fields := strings.Fields(p.FEN())
	fields[4] = strconv.Itoa(count)
	return *position(tb, strings.Join(fields, " "))
}
