package nnue

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/lmr/internal/format"
)

func TestDefaultKnowsChess(t *testing.T) {
	tests := []struct {
		name, fen string
		low, high int
	}{
		{"the start", board.StartFEN, -20, 80},
		{"a knight up", "r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 200, 900},
		{"a queen down", "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1", -MaxScore, -400},
		{"a rook against nothing", "8/8/3k4/8/8/3K4/8/R7 w - - 0 1", 300, MaxScore},
	}
	for _, test := range tests {
		if got := evaluate(Default(), parse(t, test.fen)); got < test.low || got > test.high {
			t.Errorf("%s: got %d, want %d to %d", test.name, got, test.low, test.high)
		}
	}
}

func TestColourAndWingMakeNoDifference(t *testing.T) {
	want := evaluate(Default(), parse(t, "6k1/5pp1/2n5/8/1P6/8/3R2P1/2K5 w - - 0 1"))
	for _, fen := range []string{
		"2k5/3r2p1/8/1p6/8/2N5/5PP1/6K1 b - - 0 1",
		"1k6/1pp5/5n2/8/6P1/8/1P2R3/5K2 w - - 0 1",
	} {
		if got := evaluate(Default(), parse(t, fen)); got != want {
			t.Errorf("%s: got %d, want %d", fen, got, want)
		}
	}
}

func TestSaveAndLoad(t *testing.T) {
	for width, kingBuckets := range map[int]int{WidthStep: 3, MaxWidth: MaxKingBuckets} {
		want, path := randomNetwork(width, kingBuckets), filepath.Join(t.TempDir(), "net")
		if err := want.Save(path); err != nil {
			t.Fatal(err)
		}
		if got, err := Load(path); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("width %d came back changed; error: %v", width, err)
		}
	}
}

func TestEveryVersionGivesItsScores(t *testing.T) {
	fens := []string{middlegame, "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", "6k1/5pp1/2n5/8/1P6/8/3R2P1/2K5 b - - 0 1"}
	for version, scores := range map[string][]int{"v1": {-75, 42, 63}, "v2": {-350, 27, -26}, "v3": {-9, 16, 83}} {
		net, err := Load("testdata/" + version + ".nnue")
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range scores {
			if got := evaluate(net, parse(t, fens[i])); got != want {
				t.Errorf("%s, %s: got %d, want %d", version, fens[i], got, want)
			}
		}
	}
}

func TestLoadRefuses(t *testing.T) {
	changed := func(file []byte, at int, value uint16) []byte {
		file = slices.Clone(file)
		binary.LittleEndian.PutUint16(file[at:], value)
		return file
	}
	sealed := func(body []byte) []byte { return slices.Concat(fileFormat.Header(), body, format.Checksum(body)) }
	body := randomNetwork(2*WidthStep, 2).encode()
	file := sealed(body)
	tests := []struct {
		name string
		file []byte
		want string
	}{
		{"empty", nil, "not a Quorum network"},
		{"foreign", []byte("some other engine's network"), "not a Quorum network"},
		{"newer", changed(file, len(fileFormat.Magic), 4), "has version 4, and this program reads version 3"},
		{"only a header", fileFormat.Header(), "cut short"},
		{"cut short", file[:len(file)/2], "cut short"},
		{"damaged", changed(file, 1000, 0x5555), "checksum does not match"},
		{"huge", make([]byte, maxFileSize+1), "too large"},
		{"no width", sealed(nil), "not 0"},
		{"odd width", sealed(changed(body, 0, 100)), "a multiple of 64 up to 2048, not 100"},
		{"wrong width", sealed(changed(body, 0, WidthStep)), "a network of width 64 has"},
		{"half a layout", sealed(body[:10]), "a network of width 128 has"},
		{"wrong layout", sealed(changed(body, wordSize, 2)), "a network of width 128 has"},
		{"wild layout", sealed(changed(body, wordSize, 255)), "at most 8 king buckets, not 256"},
		{"wild weight", sealed(changed(body, wordSize+len(KingLayout{}), 507)), "the weight 507 is beyond its limit of ±506"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "bad.nnue")
			if err := os.WriteFile(path, test.file, 0o600); err != nil {
				t.Fatal(err)
			}
			_, err := Load(path)
			if err == nil || !strings.Contains(err.Error(), test.want) || !strings.Contains(err.Error(), path) {
				t.Errorf("got %v, want the path and %q", err, test.want)
			}
		})
	}
	if _, err := Load(t.TempDir()); err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("a folder: got %v", err)
	}
}

func BenchmarkDecode(b *testing.B) {
	for b.Loop() {
		body, version, err := fileFormat.Unwrap(defaultFile)
		if err == nil {
			_, err = decode(body, version)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
