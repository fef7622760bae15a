package pgn_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// backRank has a mate by Ra8, and also castling and a promotion.
const backRank = "6k1/2P2ppp/8/8/8/8/8/R3K3 w Q -"

func readRecord(line string) (pgn.Record, error) {
	return pgn.NewEPDReader(strings.NewReader(line), "x.epd", pgn.Options{}).Read()
}

func TestAnswersAsSuitesWriteThem(t *testing.T) {
	for want, spellings := range map[string][]string{
		"[a1a8] [] 0": {
			" bm Ra8#;", " - bm Ra8#;", " - - 0 1 bm Ra8", " 0 1 7 bm Ra8", "; bm Ra8", "bm Ra8", " -bm Ra8", ",bm Ra8,", " 0 1 | bm Ra8",
			" bm Ra8 + ;", " bm Ra8 # !", " bm Ra8+-", " bm Ra8 ±", " bm Ra8.", ` bm "Ra8";`, " bm (Ra8)", " bm ♖a8", " bm a1a8",
			" bm Ra1 - a8", " bm R a8", " bm R x a8", " bm 1.Ra8", " bm 1. Ra8", " bm ... Ra8", " BM Ra8", " bm: Ra8", " bm=Ra8", " bmRa8",
			` id "x" bm Ra8`, ` id "x"bm Ra8; c0 "y"`, " id x bm Ra8", ` bm Ra8 id "x"`, " bm Ra8 ce 32000", " bm Ra8 Ra8+",
		},
		"[a1a8 e1a1] [] 0":   {" bm Ra8 O-O-O", " bm Ra8,0-0-0", " bm Ra8, e1c1", " bm Ra8/O - O - O", " bm Ra8 or O-O-O", " bm Ra8; bm O-O-O"},
		"[c7c8q c7c8r] [] 0": {" bm c8=Q c8=R", " bm c8Q+ c8R+", " bm c8 = Q, c8 = R", " bm c8/Q / c8(R)"},
		"[a1a8] [a1b1] 0":    {" bm Ra8; am Rb1?;", " am Rb1 bm Ra8"},
		"[] [] 1":            {" bm #1;", " dm 1;", "; bm #1; 00:00;", " bm M1", " bm # 1", " bm#1", " bm mate in 1", " dm #1", " 1 1 Ra8 dm 1"},
		"[] [] -5":           {" bm #-5;", " dm -5"},
		"[a1a8] [] 1":        {" 0 1 bm Ra8+ dm 1", " bm Ra8 #1"},
		"[] [] 0":            {"", " bm;", " bm -;", " amazing", ` c0 "bm Ra8"`},

		`x.epd:1: bm: move "Rb8" is illegal`:      {" bm Ra8 Rb8"},
		`x.epd:1: am: "none" is not a move`:       {" am none"},
		`x.epd:1: bm: "2.Kd2" is not a move`:      {" bm 1.Ra7 2.Kd2"},
		"x.epd:1: bm: a null move":                {" bm 0000"},
		`x.epd:1: dm: "soon" is not a number`:     {" dm soon"},
		"x.epd:1: bm says mate in 1, but dm says": {" bm #1; dm 2"},
	} {
		for _, spelling := range spellings {
			record, err := readRecord(backRank + spelling)
			got := fmt.Sprint(record.Best, record.Avoid, record.MateIn)
			if err != nil {
				got = err.Error()
			}
			if !strings.HasPrefix(got, want) || record.IsTest() != (err == nil && want != "[] [] 0") {
				t.Errorf("%q: got %s (a test: %v), want %s", spelling, got, record.IsTest(), want)
			}
			if _, err := pgn.NewEPDReader(strings.NewReader(backRank+spelling), "x.epd", pgn.Options{}).ReadPosition(); err != nil {
				t.Errorf("%q: the position alone is refused: %v", spelling, err)
			}
		}
	}
}

func TestSolved(t *testing.T) {
	for _, c := range []struct {
		operations, move string
		mateIn           int
		want             bool
	}{
		{"bm Ra7 Rb1", "Rb1", 0, true},
		{"bm Ra7", "Rb1", 2, false},
		{"am Rb1", "Rb1", 0, false},
		{"am Rb1", "Ra7", 0, true},
		{"am Rb1", "", 0, false},
		{"bm Ra7; am Rb1", "Rc1", 0, false},
		{"dm 3", "Ra7", 3, true},
		{"dm 3", "Ra7", 2, true},
		{"dm 3", "Ra7", 4, false},
		{"dm 3", "Ra7", 0, false},
		{"dm 3", "Ra7", -2, false},
		{"bm #1", "Ra8", 0, true},
		{"bm #1", "Ra7", 1, false},
		{"bm Ra7; dm 3", "Ra7", 0, true},
		{"bm Ra7; dm 3", "Rb1", 3, true},
		{"bm #-3", "Ra7", -3, true},
		{"bm #-3", "Ra7", -4, false},
		{"bm #-3", "Ra7", 3, false},
		{"id x", "Ra8", 1, false},
	} {
		record, err := readRecord(backRank + " " + c.operations)
		if err != nil {
			t.Fatal(err)
		}
		move := board.NoMove
		if c.move != "" {
			if move, err = record.Position.ParseSAN(c.move); err != nil {
				t.Fatal(err)
			}
		}
		if got := record.Solved(move, c.mateIn); got != c.want {
			t.Errorf("%s, answered with %q and mate in %d: got %v", c.operations, c.move, c.mateIn, got)
		}
	}
}
