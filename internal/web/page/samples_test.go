package page_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/web/page"
)

// steps spells out moves in UCI notation, which follow others from the starting position.
func steps(t *testing.T, before, moves string) (steps []page.Step) {
	t.Helper()
	at := board.Start()
	for text := range strings.FieldsSeq(before + " " + moves) {
		move, err := at.ParseUCI(text)
		if err != nil {
			t.Fatal(err)
		}
		san := at.SAN(move)
		at.Play(move)
		steps = append(steps, page.Step{SAN: san, Move: text, FEN: at.FEN()})
	}
	return steps[len(strings.Fields(before)):]
}

// treePage has its root after 1.e4. Two ways lead from there to one board, with different fifty-move counts and values.
func treePage(t *testing.T) []byte {
	t.Helper()
	nodes := map[string]page.Node{}
	for _, way := range []struct {
		moves []string
		score string
	}{{[]string{"e7e5", "g1f3", "b8c6"}, "+0.31"}, {[]string{"b8c6", "g1f3", "e7e5"}, "+0.32"}} {
		key := "e2e4"
		for i, move := range way.moves {
			line := page.Line{Steps: steps(t, key, strings.Join(way.moves[i:], " ")), Value: &page.Value{Score: way.score}, Depth: 12, Next: key + " " + move}
			line.Name = line.Steps[0].SAN
			nodes[key] = page.Node{Judge: "stern", Moves: append(nodes[key].Moves, line)}
			key = line.Next
		}
		nodes[key] = page.Node{Words: []page.Paragraph{{Lead: "It is " + way.score + "."}}}
	}
	root := nodes["e2e4"]
	root.Moves = append(root.Moves, page.Line{Name: "f5?", Note: "you", Tone: "mistake", Value: &page.Value{Score: "+1.50"}, Depth: 9, Steps: steps(t, "e2e4", "f7f5")})
	root.Members = []page.Line{{Name: "kind", Member: true, Steps: steps(t, "e2e4", "c7c5 g1f3 d7d6")}}
	nodes["e2e4"] = root

	var out bytes.Buffer
	tree := page.Tree{Start: board.StartFEN, Steps: steps(t, "", "e2e4"), Root: "e2e4", Nodes: nodes, Warning: "It is <b>cut</b>."}
	if err := page.WriteTree(&out, "a.tree", tree); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// halfPage has a game in which only one player has an accuracy.
func halfPage(t *testing.T) []byte {
	t.Helper()
	var out bytes.Buffer
	writer, err := page.New(&out)
	if err != nil {
		t.Fatal(err)
	}
	game := page.Game{
		Positions: []page.Position{{Name: "1.", FEN: board.StartFEN}},
		Players:   []page.Player{{Side: "White", Name: "A", Blunders: 1}, {Side: "Black", Name: "B", Accuracy: new(0.0)}},
	}
	if err := errors.Join(writer.Game(game), writer.End(page.Facts{})); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}
