// Package book reads opening books in Polyglot's format: entries of 16 bytes, sorted by the key of
// their position. A book stays on the disk, and a position is found by bisection.
package book

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"sort"
	"strings"

	"github.com/corentings/chess/v2"

	"github.com/quorum/quorum/internal/chess/board"
)

const (
	entrySize = 16
	// samples is how many entries are looked at to tell a book from another file.
	samples = 64
	// maxEntries is the most that are read for one position. Merged books may repeat moves.
	maxEntries = 4096
	// promotions are the pieces in the order of their codes, from 1.
	promotions = "nbrq"
)

// Book is an open book. Any goroutine may use it.
type Book struct {
	file    *os.File
	entries int
}

// Choice is a move, and its part of the weight of all legal moves that the book has in the position.
type Choice struct {
	Move  board.Move
	Share float64
}

type entry struct {
	key          uint64
	move, weight uint16
}

// Open opens a book, or says why the file is none.
func Open(path string) (*Book, error) {
	// A pipe would keep Open waiting.
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the book: %w", err)
	}
	if !info.Mode().IsRegular() || info.Size() == 0 {
		return nil, fmt.Errorf("%s is not a Polyglot book: it is empty, or not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the book: %w", err)
	}
	b := &Book{file: file, entries: int(info.Size() / entrySize)}
	if err = b.checkSamples(); err == nil && info.Size()%entrySize != 0 {
		err = fmt.Errorf("%s is cut short, or is not a Polyglot book: its size is no multiple of %d bytes", path, entrySize)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return b, nil
}

// checkSamples holds that entries from all over the file are in order, and hold moves.
func (b *Book) checkSamples() error {
	var last uint64
	for i := 0; i < b.entries; i += max(b.entries/samples, 1) {
		e, err := b.read(i)
		if err != nil {
			return err
		}
		// Entries with the key 0 hold a header's text.
		if e.key < last || e.key != 0 && int(e.move>>12) > len(promotions) {
			return fmt.Errorf("%s is not a Polyglot book: its entries are not sorted moves", b.file.Name())
		}
		last = e.key
	}
	return nil
}

// Close closes the file.
func (b *Book) Close() error { return b.file.Close() }

func (b *Book) read(i int) (entry, error) {
	var data [entrySize]byte
	if _, err := b.file.ReadAt(data[:], int64(i)*entrySize); err != nil {
		return entry{}, fmt.Errorf("cannot read the book %s: %w", b.file.Name(), err)
	}
	order := binary.BigEndian
	return entry{key: order.Uint64(data[:]), move: order.Uint16(data[8:]), weight: order.Uint16(data[10:])}, nil
}

// Choices returns the book's moves in a position of standard chess, but none that is illegal or has no weight.
// Last is the move that led there, or zero if that is unknown.
func (b *Book) Choices(at *board.Position, last board.Move) ([]Choice, error) {
	key := Key(at, last)
	first := sort.Search(b.entries, func(i int) bool {
		e, err := b.read(i)
		return err != nil || e.key >= key // An error comes again below.
	})
	var choices []Choice
	var total float64
	for i := first; i < min(b.entries, first+maxEntries); i++ {
		e, err := b.read(i)
		if err != nil {
			return nil, err
		}
		if e.key != key {
			break
		}
		move, illegal := at.ParseUCI(spell(e.move))
		if illegal != nil || e.weight == 0 {
			continue
		}
		known := slices.IndexFunc(choices, func(c Choice) bool { return c.Move == move })
		if known < 0 {
			known, choices = len(choices), append(choices, Choice{Move: move})
		}
		choices[known].Share += float64(e.weight)
		total += float64(e.weight)
	}
	for i := range choices {
		choices[i].Share /= total
	}
	return choices, nil
}

// spell writes a book's move in UCI notation. Its castling is king takes rook.
func spell(move uint16) string {
	text := board.Square(move>>6&63).String() + board.Square(move&63).String()
	if piece := int(move >> 12); piece > len(promotions) {
		return ""
	} else if piece > 0 {
		text += promotions[piece-1 : piece]
	}
	return text
}

// Key returns Polyglot's key of a position. That counts an en passant square whenever a pawn stands
// ready to capture, even a pinned one, so it needs the last move.
func Key(at *board.Position, last board.Move) uint64 {
	const enPassantField, twoRanks = 3, 16
	fields := strings.Fields(at.FEN())
	from, to := last.From(), last.To()
	if max(from, to)-min(from, to) == twoRanks && at.Pieces(at.SideToMove().Other(), board.Pawn).Has(to) {
		fields[enPassantField] = ((from + to) / 2).String()
	}
	key, _ := chess.NewZobristHasher().HashPosition(strings.Join(fields, " ")) // The FEN is sound.
	return chess.ZobristHashToUint64(key)
}
