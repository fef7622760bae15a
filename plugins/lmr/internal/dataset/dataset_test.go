package dataset

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/plugins/lmr/internal/format"
)

const fixture = "testdata/v1.data"

// sample has the mover's king on a1 and pawn on b2, and the opponent's rook on b1 and king on h8.
func sample(score int, outcome Outcome) Sample {
	s := NewSample(&[Kinds]uint64{0: 1 << 9, 7: 1 << 1, 10: 1 << 0, 11: 1 << 63}, score)
	s.SetOutcome(outcome)
	return s
}

var fixtureGames = [][]Sample{{sample(-512, Loss), sample(7, Unknown)}, {sample(300, Win)}}

func readAll(path string) (games [][]Sample, err error) {
	err = Read(path, func(game []Sample) { games = append(games, slices.Clone(game)) })
	return games, err
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func fileWith(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "data")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func appendGames(t *testing.T, path string, games ...[]Sample) (samples int) {
	t.Helper()
	w, err := Append(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, game := range games {
		err = errors.Join(err, w.Write(game))
	}
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return w.Samples()
}

func TestSampleKeepsItsFields(t *testing.T) {
	s := sample(-512, Draw)
	got := []any{s.Occupied(), s.Kind(0), s.Kind(1), s.Kind(2), s.Kind(3), s.Score(), s.Outcome()}
	want := []any{uint64(1<<63 | 1<<9 | 1<<1 | 1), 10, 7, 0, 11, -512, Draw}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFind(t *testing.T) {
	// On a full board, the last kinds lie in the second word.
	squares := [Kinds]uint64{0: 0xfffe, 1: 0x3fff << 40, 10: 1, 11: 1 << 60, 8: 1 << 63}
	s := NewSample(&squares, 0)
	for kind, want := range map[int]int{0: 1, 1: 40, 10: 0, 11: 60, 8: 63, 4: 0} {
		if got := s.Find(kind); got != want {
			t.Errorf("kind %d: got square %d, want %d", kind, got, want)
		}
	}
}

func TestVersion1(t *testing.T) {
	games, err := readAll(fixture)
	if diff := cmp.Diff(fixtureGames, games); err != nil || diff != "" {
		t.Errorf("reading: %v\n%s", err, diff)
	}
	path := filepath.Join(t.TempDir(), "new")
	appendGames(t, path, fixtureGames...)
	if !bytes.Equal(contents(t, path), contents(t, fixture)) {
		t.Error("the same games are now written differently")
	}
}

func TestACrashLosesOnlyTheLastGame(t *testing.T) {
	whole := contents(t, fixture)
	lastGame := countsSize + sampleSize + len(format.Checksum(nil))
	for cut := 1; cut <= lastGame; cut++ {
		path := fileWith(t, whole[:len(whole)-cut])
		if games, err := readAll(path); err != nil || len(games) != 1 {
			t.Fatalf("%d bytes short: read %d games, error %v", cut, len(games), err)
		}
		if samples := appendGames(t, path, fixtureGames[1]); samples != 3 || !bytes.Equal(contents(t, path), whole) {
			t.Fatalf("%d bytes short: resuming did not restore the file, which has %d samples", cut, samples)
		}
	}
}

func TestTheStubOfAKilledCreationIsBegunAgain(t *testing.T) {
	whole := contents(t, fixture)
	for size := range format.HeaderSize {
		path := fileWith(t, whole[:size])
		if appendGames(t, path, fixtureGames...); !bytes.Equal(contents(t, path), whole) {
			t.Errorf("a stub of %d bytes has become %q", size, contents(t, path))
		}
	}
}

func TestBadFilesAreRefusedAndKept(t *testing.T) {
	flipped := func(at int) []byte {
		data := contents(t, fixture)
		data[at] ^= 2
		return data
	}
	holding := func(at int, values ...byte) []byte {
		s, path := sample(0, Draw), filepath.Join(t.TempDir(), "data")
		copy(s[at:], values)
		appendGames(t, path, []Sample{s})
		return contents(t, path)
	}
	tests := []struct {
		name string
		data []byte
		want string
	}{
		{"foreign", []byte("1. e4 e5 2. Nf3 Nc6"), "not a Quorum data file"},
		{"newer", flipped(len(fileFormat.Magic)), "has version 3"},
		{"length", flipped(format.HeaderSize + 1), "the game at byte 12: its length is damaged"},
		{"sample", flipped(format.HeaderSize + 10), "checksum does not match"},
		{"kind", holding(scoreAt-1, Kinds<<4), "impossible position"},
		{"outcome", holding(outcomeAt, byte(Unknown+1)), "impossible position"},
		{"crowd", holding(0, 0xff, 0xff, 0xff, 0xff), "impossible position"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			path := fileWith(t, test.data)
			_, readErr := readAll(path)
			_, appendErr := Append(path)
			for _, err := range []error{readErr, appendErr} {
				if err == nil || !strings.Contains(err.Error(), test.want) {
					t.Errorf("got %v, want %q", err, test.want)
				}
			}
			if !bytes.Equal(contents(t, path), test.data) {
				t.Error("the file was changed")
			}
		})
	}
}
