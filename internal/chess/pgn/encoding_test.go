package pgn_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/textfile"
)

func TestTextInACodePage(t *testing.T) {
	// The second bytes of these Japanese characters are those of }, { and \.
	for name, text := range map[string]string{"windows-1251": "Её Таль", "shift_jis": "マス 本 表", "gbk": "丁立人", "utf-8": "é象"} {
		page, _ := htmlindex.Get(name)
		saved, _ := page.NewEncoder().String(text)
		options := pgn.Options{Encoding: &textfile.Encoding{Notify: func(message string) { t.Error(message) }}}
		if err := options.Encoding.Set(name); err != nil {
			t.Fatal(err)
		}
		const copies = 2000
		file := `[Black "Réti"] [White "` + saved + "\"]\n1. e4 {" + strings.Repeat(saved, copies) + "} e5 {Réti} *"
		game, err := pgn.NewReader(strings.NewReader(file), "x.pgn", options).Read()
		if err != nil || game.Tag("White") != text || game.Tag("Black") != "Réti" ||
			game.Moves[0].Comments[0] != strings.Repeat(text, copies) || game.Moves[1].Comments[0] != "Réti" {
			t.Errorf("%s: got %.20v, %v", name, game, err)
		}
		record, err := pgn.NewEPDReader(strings.NewReader(ending+` id "`+saved+`";`), "x.epd", options).Read()
		if err != nil || record.Operations["id"][0] != text {
			t.Errorf("%s: got %v, %v", name, record.Operations, err)
		}
	}
}

func TestTheDefaultCodePageIsAnnouncedOnce(t *testing.T) {
	for text, want := range map[string]int{"1. e4 {é} 1…e5 {é} ½ - ½": 0, "1.\xa0e4 {\xe9} 1\x85e5 {\xe9} \xbd - \xbd": 1} {
		notices := 0
		options := pgn.Options{Encoding: &textfile.Encoding{Notify: func(string) { notices++ }}}
		game, err := pgn.NewReader(strings.NewReader(text), "x.pgn", options).Read()
		if err != nil || export(t, game) != "1. e4 {é} 1... e5 {é} 1/2-1/2" || notices != want {
			t.Errorf("%q: got %v, %v and %d notices", text, game, err, notices)
		}
	}
}
