package votelog

import (
	"cmp"
	"container/list"
	"errors"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/textfile"
)

// A log does not say when a game is over, so games are held until one of these limits is reached.
const (
	// maxHeldBytes bounds the text of all that is held: some hundreds of games.
	maxHeldBytes = 32 << 20
	// maxRecords bounds one game. A longer one, as a day of analysis is, comes in parts.
	maxRecords = 1000
)

// Games reads a log game by game, however the records of simultaneous games are interleaved.
type Games struct {
	records *Reader
	limit   int // of heldBytes

	// held lists each *batch, the one that has been silent for longest first.
	held      list.List
	byName    map[gameName]*list.Element
	heldBytes int

	ready [][]Record
	err   error // why the log ended
}

// gameName is the same for all records of a game. In version 1 it has no id, and games may share it.
type gameName struct {
	id    string
	began time.Time
}

func (r Record) gameName() gameName { return gameName{r.GameID, r.Game.UTC()} }

// batch is the records that have one name.
type batch struct {
	records          []Record
	firstLine, bytes int
}

// NewGames reads games from r. Errors call it file.
func NewGames(r io.Reader, file string) *Games {
	return &Games{records: NewReader(r, file), limit: maxHeldBytes, byName: map[gameName]*list.Element{}}
}

// Next returns the records of the next game, or io.EOF after the last. There is at least one, none
// is a [Ponder], and each FEN is valid or empty. After a [*textfile.Error] it can go on; any other
// error is final, and comes after all the games that were read before it.
func (g *Games) Next() ([]Record, error) {
	for len(g.ready) == 0 {
		if g.err != nil {
			return nil, g.err
		}
		if err := g.read(); errors.As(err, new(*textfile.Error)) {
			return nil, err
		} else if err != nil {
			g.err = err
			g.releaseAll()
		}
	}
	game := g.ready[0]
	g.ready = g.ready[1:]
	return game, nil
}

// read takes in one record.
func (g *Games) read() error {
	record, err := g.records.Read()
	if err != nil || record.Search == Ponder {
		return err
	}
	if record.FEN != "" {
		if _, err := board.ParseFEN(record.FEN); err != nil {
			return g.records.Blame(err)
		}
	}
	place := g.byName[record.gameName()]
	if place == nil {
		place = g.held.PushBack(&batch{firstLine: g.records.lines.Number()})
		g.byName[record.gameName()] = place
	}
	g.held.MoveToBack(place)
	b := place.Value.(*batch)
	b.records = append(b.records, record)
	b.bytes += g.records.size
	g.heldBytes += g.records.size

	if len(b.records) == maxRecords {
		g.release(place)
	}
	for g.heldBytes > g.limit {
		g.release(g.held.Front())
	}
	return nil
}

func (g *Games) release(place *list.Element) {
	b := g.held.Remove(place).(*batch)
	delete(g.byName, b.records[0].gameName())
	g.heldBytes -= b.bytes
	if b.records[0].GameID == "" {
		g.ready = append(g.ready, untangle(b.records)...)
	} else {
		g.ready = append(g.ready, b.records)
	}
}

// releaseAll releases the games in the order in which they first appear.
func (g *Games) releaseAll() {
	byFirstLine := func(a, b *list.Element) int {
		return cmp.Compare(a.Value.(*batch).firstLine, b.Value.(*batch).firstLine)
	}
	for _, place := range slices.SortedFunc(maps.Values(g.byName), byFirstLine) {
		g.release(place)
	}
}
