package openings

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/notnil/chess/opening"

	"github.com/quorum/quorum/internal/chess/board"
)

// ECO is an opening's place in the Encyclopaedia of Chess Openings.
type ECO struct {
	// Code is a letter and two digits, such as "C65".
	Code string
	Name string
}

// A namedLine is a series of moves from the standard start that has a name.
type namedLine struct {
	eco   ECO
	moves []board.Move
}

// namedLines loads, on first use, Lichess's public-domain list of openings as notnil/chess carries it.
var namedLines = sync.OnceValue(func() []namedLine {
	entries := opening.NewBookECO().Possible(nil)
	slices.SortFunc(entries, func(a, b *opening.Opening) int { return cmp.Compare(a.PGN(), b.PGN()) })

	lines := make([]namedLine, len(entries))
	for i, entry := range entries {
		lines[i].eco = ECO{Code: entry.Code(), Name: entry.Title()}
		pos := board.Start()
		for text := range strings.FieldsSeq(entry.PGN()) { // UCI moves, in spite of the method's name
			move, err := pos.ParseUCI(text)
			if err != nil {
				panic(err) // the list is fixed, and a test loads it
			}
			lines[i].moves = append(lines[i].moves, move)
			pos.Play(move)
		}
	}
	return lines
})

// namedPositions maps the key of the position at the end of each named line to its name.
var namedPositions = sync.OnceValue(func() map[uint64]ECO {
	names := map[uint64]ECO{}
	for _, line := range namedLines() {
		end := Opening{Start: board.Start(), Moves: line.moves}.End()
		names[end.Key()] = line.eco
	}
	return names
})

// Classify names a game's opening by the last position in it that has a name, however that was reached.
func Classify(start board.Position, moves []board.Move) (eco ECO, ok bool) {
	names := namedPositions()
	pos := start
	eco, ok = names[pos.Key()]
	for _, move := range moves {
		pos.Play(move)
		if later, found := names[pos.Key()]; found {
			eco, ok = later, true
		}
	}
	return eco, ok
}
