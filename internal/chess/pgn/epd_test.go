package pgn_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/pgn"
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
		` id "open`:                   `x.epd:3: the text of "id" has no closing quote`,
		" " + ending:                  "x.epd:3: a second position follows the first",
		"e4":                          "x.epd:3: FEN",
	} {
		reader := pgn.NewEPDReader(strings.NewReader("\uFEFF# endings\r\n\r\n"+ending+rest+"\r\n"+ending), "x.epd")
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

func TestEPDLineLimit(t *testing.T) {
	_, err := pgn.NewEPDReader(strings.NewReader("\n"+strings.Repeat("x", 2<<20)), "x.epd").Read()
	if want := "x.epd:2: the line is longer than the limit of 1 MB"; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
