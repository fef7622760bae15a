package store

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/files"
)

// migrate replaces a tree of format 1 with a store, and keeps the old file as FILE.v1. The store is
// built beside it and renamed last, so after a kill the path still holds the whole old tree.
func migrate(name string) error {
	path, err := filepath.EvalSymlinks(name)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	draft := path + ".quorum-migrating"
	removeDraft := func() {
		for _, suffix := range []string{"", "-journal", "-wal", "-shm"} {
			_ = os.Remove(draft + suffix)
		}
	}
	removeDraft() // A killed run may have left one.
	defer removeDraft()
	if err := os.WriteFile(draft, nil, info.Mode().Perm()); err != nil {
		return err
	}
	s, err := connect(name, draft, Write, checkedSize)
	if err != nil {
		return err
	}
	_ = s.write(func() { s.readTree(path, info.Size()) }) // Close returns the fault.
	if err := s.Close(); err != nil {
		return err
	}
	if err := keepOld(path, info); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// keepOld gives the old tree a second name that is free, or else a copy.
func keepOld(path string, info fs.FileInfo) error {
	kept := path + ".v1"
	for n := 2; ; n++ {
		if other, err := os.Lstat(kept); err != nil {
			break
		} else if os.SameFile(info, other) {
			return nil
		}
		kept = fmt.Sprintf("%s.v1.%d", path, n)
	}
	if os.Link(path, kept) == nil {
		return nil
	}
	old, err := os.Open(path)
	if err != nil {
		return err
	}
	defer old.Close()
	copied, err := files.Create(kept)
	if err != nil {
		return err
	}
	defer copied.Discard()
	if _, err := io.Copy(copied, old); err != nil {
		return err
	}
	return copied.Finish(true)
}

// readTree copies a tree into the store.
func (s *Store) readTree(path string, size int64) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil { // which is how bbolt meets a damaged page
			s.damaged("a page cannot be read")
		}
	}()
	db, err := bolt.Open(path, 0, &bolt.Options{ReadOnly: true, Timeout: 200 * time.Millisecond})
	if err == nil {
		defer db.Close()
		err = db.View(func(tx *bolt.Tx) error {
			if tx.Size() > size {
				return errors.New("it is cut short")
			}
			return s.copyTree(tx)
		})
	}
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		s.fail(fmt.Errorf("%s: %w", s.name, files.ErrBusy))
	case errors.Is(err, ErrForeign):
		s.fail(fmt.Errorf("%s %w", s.name, err))
	case err != nil:
		s.damaged(err)
	}
}

func (s *Store) copyTree(tx *bolt.Tx) error {
	var header oldHeader
	headers, key := tx.Bucket([]byte("quorum-explore")), []byte("header")
	if first, _ := tx.Cursor().First(); first == nil {
		return nil // Its first run was killed before it had saved.
	} else if headers == nil {
		return ErrForeign
	} else if err := unseal(key, headers.Get(key), &header); err != nil {
		return err
	}
	places := []string{header.Root.text(), header.Shown.text(header.Board.Ahead...), header.Board.Given.text(), header.Board.Settling.text()}
	s.exec("UPDATE state SET root = ?, line = ?, given = ?, settling = ?, ply = ?", places[0], places[1], places[2], places[3], len(header.Shown.Moves))

	// Format 1 knew an engine only by the config's name for it.
	engines := map[string]analysis.EngineID{}
	engine := func(member string) analysis.EngineID {
		if engines[member] == 0 {
			engines[member] = analysis.EngineID(s.exec("INSERT INTO engines VALUES (NULL, ?1, 'unknown: from format 1', ?1)", member))
		}
		return engines[member]
	}
	root, judge, count := s.readPath(places[0]), header.Reference, 0
	err := tx.Bucket([]byte("positions")).ForEach(func(key, record []byte) error {
		var node oldNode
		if err := unseal(key, record, &node); err != nil || s.fault != nil {
			return err
		}
		position := binary.BigEndian.Uint64(key)
		if count++; position == root.Board().Key() {
			judge = cmp.Or(node.Judge, judge)
		}
		s.exec("INSERT INTO positions VALUES (?, NULL)", int64(position))
		for _, search := range node.searches(engine) {
			s.insertSearch(position, 0, 0, search)
		}
		for _, edge := range node.Edges {
			if edge.Imported {
				s.exec("INSERT INTO moves (position, move, imported) VALUES (?, ?, 1)", int64(position), edge.Move.String())
			}
		}
		return nil
	})
	if err == nil && count != header.Positions {
		err = errors.New("positions are missing")
	}
	if judge != "" {
		s.exec("UPDATE state SET judge = ?", engine(judge))
	}
	for _, place := range slices.Insert(places, 0, board.StartFEN) {
		s.locate(s.readPath(place))
	}
	return err
}

// Locate finds the boards of the migrated positions that can be reached from a path. Format 1 kept
// only their keys, and a move of the user's cannot be checked until its board is known.
func (s *Store) Locate(path *analysis.Path) error {
	return s.write(func() { s.locate(path) })
}

func (s *Store) locate(path *analysis.Path) {
	type step struct {
		at       *analysis.Path
		previous MoveID
	}
	var stack []step
	for at := path; at != nil; at = at.Parent() {
		stack = append(stack, step{at: at})
	}
	for len(stack) > 0 && s.fault == nil {
		at, previous := stack[len(stack)-1].at, stack[len(stack)-1].previous
		stack = stack[:len(stack)-1]
		if !s.get("SELECT 1 FROM positions WHERE key = ? AND fen IS NULL", arguments{int64(at.Board().Key())}, new(int)) {
			continue
		}
		s.addPosition(at.Board())
		evidence := s.Evidence(at.Position().Bare())
		for _, search := range evidence.Searches {
			for _, line := range search.Lines {
				stack = append(stack, step{at: at.After(line.PV[0])})
			}
		}
		for _, move := range evidence.Imported {
			stack = append(stack, step{at.After(move), s.addMove(at, move, true, previous)})
		}
	}
}
