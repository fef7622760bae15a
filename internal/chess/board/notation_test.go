package board

import (
	"strings"
	"testing"
)

func TestNotationsReadBackWhatTheyWrite(t *testing.T) {
	randomGames(30, anyStart, func(p *Position, _ Move) {
		for _, m := range sortedMoves(p) {
			fromUCI, _ := p.ParseUCI(m.UCI(p.IsChess960()))
			fromSAN, _ := p.ParseSAN(p.SAN(m))
			if fromUCI != m || fromSAN != m {
				t.Fatalf("%s: %v is read back as %v and %v", p.FEN(), m, fromUCI, fromSAN)
			}
		}
	})
}

func TestParsingMoves(t *testing.T) {
	const (
		busy     = "r3k3/1P6/8/3pP3/8/2n5/1P1B4/1N2KN1R w - d6 0 1"
		kingOnF1 = "4k3/8/8/8/8/8/8/R4K1R w HA - 0 1"
		knights  = "4k3/8/8/8/8/8/8/1N2KN2 w - - 0 1"
	)
	uci, san := (*Position).ParseUCI, (*Position).ParseSAN
	for _, c := range []struct {
		parse     func(*Position, string) (Move, error)
		fen, text string
		want      string // the move's SAN, or part of the error
	}{
		{uci, kiwipete, "e1g1", "O-O"},
		{uci, kiwipete, "e1h1", "O-O"},
		{uci, kiwipete, "e1c1", "O-O-O"},
		{uci, kingOnF1, "f1g1", "Kg1"},
		{uci, kingOnF1, "f1h1", "O-O"},
		{uci, busy, "e5d6", "exd6"},
		{uci, busy, "b7a8N", "bxa8=N"},
		{uci, busy, "b7b8", "is illegal"},
		{uci, busy, "b7b8k", "is not a move"},
		{uci, StartFEN, "e2e4q", "is illegal"},
		{uci, StartFEN, "0000", "is not a move"},
		{san, kiwipete, "0-0-0!?", "O-O-O"},
		{san, kiwipete, "Nf7", "Nxf7"},
		{san, kiwipete, "Ne5-d3+", "Nd3"},
		{san, kiwipete, "e2a6", "Bxa6"},
		{san, busy, "b8Q", "b8=Q+"},
		{san, busy, "exd6 e.p.", "exd6"},
		{san, busy, "bxc3", "bxc3"},
		{san, busy, "Bxc3", "Bxc3"},
		{san, busy, "c3", "is illegal"},
		{san, knights, "Nd2", "could be Nbd2 or Nfd2"},
		{san, StartFEN, "O-O", "is illegal"},
		{san, StartFEN, "hello", "is not a move"},
		{san, StartFEN, "+", "is not a move"},
	} {
		p := mustParse(t, c.fen)
		switch m, err := c.parse(&p, c.text); {
		case err != nil && (!strings.Contains(c.want, " ") || !strings.Contains(err.Error(), c.want)):
			t.Errorf("%s: %v, want %s", c.text, err, c.want)
		case err == nil && p.SAN(m) != c.want:
			t.Errorf("%s: got %s, want %s", c.text, p.SAN(m), c.want)
		}
	}
}
