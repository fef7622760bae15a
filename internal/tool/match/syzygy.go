package match

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/syzygy"
)

// openTables opens the endgame tables in a list of folders. It tells of those that are damaged
// and plays on without them, but fails if that leaves none.
func openTables(folders string, tell func(string)) (*syzygy.Tables, error) {
	tables, faults := syzygy.Open(filepath.SplitList(folders))
	if tables.MaxPieces() == 0 {
		return nil, fmt.Errorf("--syzygy: %w", errors.Join(append(faults, tables.Close())...))
	}
	for _, fault := range faults {
		tell(fault.Error())
	}
	return tables, nil
}

// closeTables tells of the damage that the games have met.
func closeTables(tables *syzygy.Tables, tell func(string)) error {
	for _, fault := range tables.Faults() {
		tell(fault.Error())
	}
	return tables.Close()
}

// probe ends a game whose result the tables prove, under its own fifty-move count.
func probe(tables *syzygy.Tables, position *board.Position) (ending, bool) {
	if tables == nil {
		return ending{}, false
	}
	winner := position.SideToMove()
	switch result, proven := tables.Result(position); {
	case !proven:
		return ending{}, false
	case result == syzygy.Loss:
		winner = winner.Other()
	case result != syzygy.Win:
		return ending{outcome: drawn, reason: "Draw by the endgame tables", adjudicated: true}, true
	}
	return ending{outcome: winFor(winner), reason: winner.String() + " wins by the endgame tables", adjudicated: true}, true
}
