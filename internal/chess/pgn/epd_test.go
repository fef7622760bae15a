package pgn_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/textfile"
)

const ending = "4k3/8/8/8/8/8/4P3/4K3 w - -"

func TestEPD(t *testing.T) {
	for rest, want := range map[string]string{
		"":                            ending + " 0 1 map[]",
		";":                           ending + " 0 1 map[]",
		" 5 40":                       ending + " 5 40 map[]",
		"\t5\t40 ;D1 6 ;D2 30":        ending + ` 5 40 map["D1":["6"] "D2":["30"]]`,
		" hmvc 5; fmvn 40;":           ending + ` 5 40 map["fmvn":["40"] "hmvc":["5"]]`,
		` bm e4 Kd2; id "a; \"b\" c"`: ending + ` 0 1 map["bm":["e4" "Kd2"] "id":["a; \"b\" c"]]`,
		" id \"R\xe9ti\";":            ending + ` 0 1 map["id":["Réti"]]`,
		` id "open`:                   ending + ` 0 1 map["id":["open"]]`,
		` id "open; bm e4; c0 "x"`:    ending + ` 0 1 map["bm":["e4"] "c0":["x"] "id":["open"]]`,
		` id "a "b"c"; c0 "C:\"`:      ending + ` 0 1 map["c0":["C:\\"] "id":["a \"b\"c"]]`,
		` c0 "bm e4"; c1 I am lost`:   ending + ` 0 1 map["c0":["bm e4"] "c1":["I" "am" "lost"]]`,
		` bm e4 c3 "x"; id"y"`:        ending + ` 0 1 map["bm":["e4"] "c3":["x"] "id":["y"]]`,
		` id “a; b”`:                  ending + ` 0 1 map["id":["a; b"]]`,
		" - 5 - 40":                   ending + " 5 40 map[]",
		" 5 fmvn 40":                  ending + ` 5 40 map["fmvn":["40"]]`,
		" 5 40,35":                    ending + ` 5 40 map["35":[]]`,
		" 0 1 moves e2e4 e8d8":        `3k4/8/8/8/4P3/8/8/4K3 w - - 1 2`,
		" moves e2e5":                 `x.epd:3: moves: move "e2e5" is illegal`,
		strings.Repeat(` ""`, 501):    "x.epd:3: the line has more than the limit of 1000 quotes",
		" " + ending:                  "x.epd:3: a second position follows the first",
		"e4":                          "x.epd:3: FEN",
	} {
		reader := pgn.NewEPDReader(strings.NewReader("\uFEFF# endings\r\n\r\n"+ending+rest+"\r\n"+ending), "x.epd", pgn.Options{})
		record, err := reader.Read()
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%s %q", record.Position.FEN(), record.Operations)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q:\n got %s\nwant %s", rest, got, want)
		}
		if next, err := reader.Read(); err != nil || next.Line != 4 {
			t.Errorf("%q: then line %d, %v; want line 4", rest, next.Line, err)
		}
		if _, err := reader.Read(); !errors.Is(err, io.EOF) {
			t.Errorf("%q: ends with %v", rest, err)
		}
	}
}

func TestPositionsAsListsGiveThem(t *testing.T) {
	const kings, rooks = "4k3/8/8/8/8/8/8/4K3", "r3k2r/8/8/8/8/8/8/R3K2R"
	for line, want := range map[string]string{
		kings + " b":                       kings + " b - - 0 1",
		kings + "/ W – –":                  kings + " w - - 0 1",
		kings + " w -- 3 9":                kings + " w - - 3 9",
		"12. " + kings + " w - -":          kings + " w - - 0 1",
		"FEN: " + kings + " w - -":         kings + " w - - 0 1",
		"position fen " + kings + " w - -": kings + " w - - 0 1",
		`"` + kings + ` w - - 3 9",x`:      kings + " w - - 3 9",
		rooks + " w K-k- -":                rooks + " w Kk - 0 1",
		rooks + " w Qq 3 9":                rooks + " w Qq - 3 9",
		rooks + " w":                       "x.epd:1: the castling rights are missing",
		rooks + " w 0 1":                   "x.epd:1: the castling rights are missing",
		kings:                              "x.epd:1: the side to move is missing",
	} {
		record, err := pgn.NewEPDReader(strings.NewReader(line), "x.epd", pgn.Options{}).Read()
		got := fmt.Sprint(err)
		if err == nil {
			got = record.Position.FEN()
		}
		if !strings.HasPrefix(got, want) || !pgn.IsEPD([]byte("A title\n"+line)) {
			t.Errorf("%q: got %s, want EPD with %s", line, got, want)
		}
	}
}

func TestABadLineIsNamedAndTheNextIsRead(t *testing.T) {
	for line, want := range map[string]string{
		strings.Repeat("x", 2<<20): "x.epd:2: the line is longer than the limit of 1 MB",
		"Hard positions, part 2":   "x.epd:2: the line does not start with a position: make it a comment with #",
	} {
		reader := pgn.NewEPDReader(strings.NewReader("\n"+line+"\n"+ending), "x.epd", pgn.Options{})
		if _, err := reader.Read(); fmt.Sprint(err) != want || !errors.As(err, new(*textfile.Error)) {
			t.Errorf("got %v, want %s", err, want)
		}
		if next, err := reader.Read(); err != nil || next.Line != 3 {
			t.Errorf("then line %d, %v; want line 3", next.Line, err)
		}
	}
}
