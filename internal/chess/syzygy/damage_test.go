package syzygy

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
)

const (
	rookEnding  = "8/8/8/3k4/8/8/8/K6R b - - 0 1"
	queenEnding = "8/8/8/3k4/8/8/8/K5Q1 b - - 0 1"
	queenVsRook = "8/8/r7/3k4/8/8/8/1K4Q1 w - - 0 1"
)

// checkNamed fails unless errs is one error that has all the words.
func checkNamed(t *testing.T, errs []error, words ...string) {
	t.Helper()
	if len(errs) != 1 || slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(errs[0].Error(), w) }) {
		t.Errorf("got %v, want one error with %q", errs, words)
	}
}

func openDamaged(t *testing.T, folders ...string) (*Tables, []error) {
	t.Helper()
	tables, errs := Open(folders)
	t.Cleanup(func() {
		if err := tables.Close(); err != nil {
			t.Error(err)
		}
	})
	return tables, errs
}

func knows(t *testing.T, tables *Tables, fen string) bool {
	t.Helper()
	_, ok := tables.DTZ(position(t, fen))
	return ok
}

// enlarged pads a table, so that it is loaded late and its checksum goes unread.
func enlarged(data []byte) []byte {
	return slices.Insert(slices.Clone(data), len(data)-checksumSize, make([]byte, smallFile)...)
}

func TestFoldersWithoutTablesAreNamedOnce(t *testing.T) {
	empty, missing := t.TempDir(), filepath.Join(t.TempDir(), "missing")
	for _, name := range []string{"notes.txt", "KvK.rtbw", "KXvK.rtbw", "KQQQQQQvK.rtbw", "KQvK.rtbw.part", "._KQvK.rtbw", "QQvK.rtbw"} {
		write(t, filepath.Join(empty, name), nil)
	}
	for _, folder := range []string{empty, missing} {
		tables, errs := openDamaged(t, folder, "", folder+string(filepath.Separator))
		if checkNamed(t, errs, "no Syzygy tables", folder); tables == nil || tables.MaxPieces() != 0 {
			t.Errorf("%s gives %v", folder, tables)
		}
	}
}

func TestAFolderWithATablesNameIsLeftOut(t *testing.T) {
	path := filepath.Join(t.TempDir(), "KQvK.rtbw")
	if err := os.Mkdir(path, 0o700); err != nil {
		t.Fatal(err)
	}
	_, errs := openDamaged(t, filepath.Dir(path))
	checkNamed(t, errs, path, "not a plain file")
}

func TestFilesMayLieInSeveralFolders(t *testing.T) {
	wdl, dtz := copyTables(t, "K?vK.rtbw"), t.TempDir()
	write(t, filepath.Join(dtz, "krvk.RTBZ"), read(t, tablePaths(t, "KRvK.rtbz")[0]))
	tables := openSound(t, dtz, wdl)
	if tables.MaxPieces() != 3 || !knows(t, tables, rookEnding) {
		t.Error("the files are not found")
	}
	if err := tables.Close(); err != nil || knows(t, tables, rookEnding) {
		t.Errorf("still open: %v", err)
	}
	_, errs := openDamaged(t, dtz)
	checkNamed(t, errs, "without their .rtbw files")
}

func TestOpenLeavesDamagedTablesOut(t *testing.T) {
	for _, tc := range []struct {
		name, cause string
		damage      func([]byte) []byte
	}{
		{"empty", "cut off", func([]byte) []byte { return nil }},
		{"a byte short", "cut off", func(b []byte) []byte { return b[:len(b)-1] }},
		{"cut to a possible size", "cut off", func(b []byte) []byte { return b[:len(b)-lineSize] }},
		{"wrong magic", "does not begin", func(b []byte) []byte { b[0]++; return b }},
		{"a bit of the header", "checksum", func(b []byte) []byte { b[12] ^= 1; return b }},
		{"a bit of the values", "checksum", func(b []byte) []byte { b[len(b)-lineSize] ^= 1; return b }},
		{"another ending", "its name says", func(b []byte) []byte {
			if b[0] == magic[wdlKind][0] {
				return read(t, tablePaths(t, "KQvK.rtbw")[0])
			}
			return read(t, tablePaths(t, "KQvK.rtbz")[0])
		}},
	} {
		for _, name := range []string{"KRvK.rtbw", "KRvK.rtbz"} {
			t.Run(tc.name+" "+name, func(t *testing.T) {
				folder := copyTables(t, "K?vK.*")
				path := filepath.Join(folder, name)
				write(t, path, tc.damage(read(t, path)))
				tables, errs := openDamaged(t, folder)
				checkNamed(t, errs, path, tc.cause)
				if knows(t, tables, rookEnding) || !knows(t, tables, queenEnding) || tables.Faults() != nil {
					t.Error("the damaged table, and no other, should be gone")
				}
				if tables, _ = openDamaged(t, folder, copyTables(t, name)); !knows(t, tables, rookEnding) {
					t.Error("a sound copy is not used")
				}
			})
		}
	}
}

func TestTablesCutOffAfterOpenAreNamedOnce(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file be cut")
	}
	for _, name := range []string{"KQvKR.rtbw", "KQvKR.rtbz"} {
		sound := read(t, tablePaths(t, name)[0])
		for _, data := range [][]byte{sound, enlarged(sound)} {
			for _, size := range []int{0, 100, lineSize + checksumSize, len(sound) / 2, len(data) - 1} {
				folder := copyTables(t, "K?vK.*", "KQvKR.*")
				path := filepath.Join(folder, name)
				write(t, path, data)
				tables := openSound(t, folder)
				if err := os.Truncate(path, int64(size)); err != nil {
					t.Fatal(err)
				}
				var probes sync.WaitGroup
				for range 4 {
					probes.Go(func() {
						if knows(t, tables, queenVsRook) || !knows(t, tables, rookEnding) {
							t.Errorf("%s cut to %d bytes: it, and no other, should be gone", name, size)
						}
					})
				}
				probes.Wait()
				checkNamed(t, tables.Faults(), path, "cut off")
			}
		}
	}
}

func TestThreadsShareATableThatLoadsLate(t *testing.T) {
	folder := copyTables(t, "K?vK.*", "KQvKR.*")
	for _, name := range []string{"KQvKR.rtbw", "KQvKR.rtbz"} {
		write(t, filepath.Join(folder, name), enlarged(read(t, filepath.Join(folder, name))))
	}
	tables, p := openSound(t, folder), position(t, queenVsRook)
	want, _ := allTables(t).DTZ(p)
	var probes sync.WaitGroup
	for range 8 {
		probes.Go(func() {
			if got, ok := tables.DTZ(p); !ok || got != want {
				t.Errorf("DTZ = %d, %t; want %d", got, ok, want)
			}
		})
	}
	probes.Wait()
}

// No checksum guards a large table, so garbage in it may give wrong answers. It must do no worse.
func TestGarbageInALargeTableNeverCrashesOrHangs(t *testing.T) {
	r, folder := seeded(), copyTables(t, "K?vK.*", "K?vK?.rtbw", "KBBvK.*", "KPvKP.*", "KRvK[NP].*")
	named := 0
	for i := range 80 {
		name := []string{"KPvKP", "KRvKN", "KBBvK", "KRvKP"}[i%4]
		file := name + []string{".rtbw", ".rtbz"}[i/4%2]
		sound := read(t, tablePaths(t, file)[0])
		data := enlarged(sound)
		from := len(magic[0]) + r.IntN(len(sound)>>r.IntN(10))
		for at := range 1 << r.IntN(14) {
			data[from+at] = byte(r.Uint32())
		}
		damaged := t.TempDir()
		write(t, filepath.Join(damaged, file), data)
		tables, errs := Open([]string{damaged, folder})
		for range 10 {
			p := randomPosition(r, ending(t, name), r.IntN(limit))
			w, _ := tables.Result(&p)
			if proof, ok := tables.Best(board.NewGame(p), nil); w < Loss || w > Win || ok && len(proof.Moves) == 0 {
				t.Errorf("%s: %d, %+v", p.FEN(), w, proof)
			}
		}
		if errs = append(errs, tables.Faults()...); len(errs) > 0 {
			checkNamed(t, errs, file)
			named++
		}
		if err := tables.Close(); err != nil {
			t.Fatal(err)
		}
	}
	if t.Logf("%d were named", named); named == 0 {
		t.Error("no damage was found")
	}
}
