// Package store keeps what engines have said and what the user has given, in one SQLite file.
// It holds no conclusion, apart from a cache that may be dropped. docs/store.md describes the format.
//
// store.go opens the file, and sql.go talks to it. searches.go, moves.go, repertoire.go, games.go,
// attempts.go and state.go each keep one kind of thing, and cache.go the backed-up values. remove.go takes lines out
// again, identity.go and merge.go make one game of its exports, and migrate.go reads format 1.
package store

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/files"
)

const (
	version = 2
	// applicationID is "QRUM", by which SQLite's header says whose file it is.
	applicationID = 0x5152554d
	// checkedSize is the size up to which a file is checked whole when it is opened.
	// In a larger one, damage shows when it is reached.
	checkedSize = 32 << 20
	// peekedSize takes its place for a reader that cannot wait.
	peekedSize = 256 << 10
)

//go:embed schema.sql
var schema string

// What can be wrong with a file. Each reads on from its name.
var (
	ErrForeign = errors.New("is not a tree or store of Quorum's")
	ErrDamaged = errors.New("is damaged")
)

// Mode says whether a store may be changed.
type Mode bool

// The modes. Any number of readers may work beside one writer, and each sees the file as it was when it was opened.
const (
	Read  Mode = false
	Write Mode = true
)

// Store is an open store. Any goroutine may use it. The methods that value.Store names need its lock,
// and all others take it.
//
// Reading returns no errors: after a fault the store seems empty, and [Store.Err] says why.
type Store struct {
	sync.Mutex
	name       string
	mode       Mode
	db         *sql.DB
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	release    func()
	fault      error

	// positions is their number, or 0 until they have been counted.
	positions int
	judge     analysis.EngineID
	members   map[analysis.EngineID]string
	evidence  map[uint64]analysis.Evidence
	cache     map[uint64]*entry
}

// Open opens a store, which it creates if it is to be written, and migrates if it has format 1.
// A file that it refuses is left as it was. An empty path gives a store in memory.
func Open(path string, mode Mode) (*Store, error) {
	if path == "" {
		return connect("the store", ":memory:", Write, 0)
	}
	format, err := formatOf(path)
	if err != nil && (mode == Read || !errors.Is(err, fs.ErrNotExist)) {
		return nil, err
	}
	release := func() {}
	if mode == Write || format == 1 {
		if release, err = files.Reserve(path); err != nil {
			return nil, err
		}
		// Another run may have migrated it meanwhile.
		if format, _ = formatOf(path); format == 1 {
			err = migrate(path)
		}
	}
	var s *Store
	if err == nil {
		s, err = connect(path, path, mode, checkedSize)
	}
	if err != nil {
		release()
		return nil, err
	}
	s.release = release
	return s, nil
}

// Peek opens a store to be read at once. It migrates nothing, and checks only a very small file whole.
func Peek(path string) (*Store, error) {
	if format, err := formatOf(path); format != version {
		return nil, cmp.Or(err, fmt.Errorf("%s does not have format version %d", path, version))
	}
	return connect(path, path, Read, peekedSize)
}

// formatOf tells a file's format from its first bytes, as SQLite may change a file just by opening it.
// An empty file has format 0.
func formatOf(path string) (int, error) {
	const boltMagicAt, boltMagic, applicationIDAt = 16, 0xed0cdaed, 68
	if info, err := os.Stat(path); err != nil {
		return 0, err
	} else if !info.Mode().IsRegular() {
		return 0, fmt.Errorf("%s %w", path, ErrForeign)
	}
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	head := make([]byte, applicationIDAt+4)
	switch _, err := io.ReadFull(file, head); {
	case errors.Is(err, io.EOF):
		return 0, nil
	case bytes.HasPrefix(head, []byte("SQLite format 3\x00")) && binary.BigEndian.Uint32(head[applicationIDAt:]) == applicationID:
		return version, nil
	case binary.LittleEndian.Uint32(head[boltMagicAt:]) == boltMagic:
		return 1, nil
	default:
		return 0, fmt.Errorf("%s %w", path, ErrForeign)
	}
}

// connect opens the database at a path, and checks it whole up to a size. Errors call it name.
func connect(name, path string, mode Mode, checked int64) (_ *Store, err error) {
	s := &Store{
		name: name, mode: mode, release: func() {}, statements: map[string]*sql.Stmt{},
		members: map[analysis.EngineID]string{}, evidence: map[uint64]analysis.Evidence{}, cache: map[uint64]*entry{},
	}
	info, _ := os.Stat(path)
	if path != ":memory:" {
		if path, err = filepath.Abs(path); err != nil {
			return nil, err
		}
		path = (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
	}
	if s.db, err = sql.Open("sqlite", path); err != nil {
		return nil, err
	}
	if s.conn, err = s.db.Conn(context.Background()); err != nil {
		return nil, errors.Join(s.explain(err), s.db.Close())
	}
	if s.prepare(info != nil && info.Size() <= checked); s.fault != nil {
		return nil, cmp.Or(s.fault, s.disconnect())
	}
	return s, nil
}

// prepare checks the database, gives a new one its tables, and reads what is kept in memory.
func (s *Store) prepare(checkWhole bool) {
	s.script("PRAGMA busy_timeout = 60000; PRAGMA trusted_schema = OFF")
	if s.mode == Read {
		s.script("PRAGMA query_only = ON; BEGIN") // one snapshot for as long as it is open
	}
	format, verdict := 0, "ok"
	s.get("PRAGMA user_version", nil, &format)
	if checkWhole {
		s.get("PRAGMA quick_check(1)", nil, &verdict)
	}
	switch {
	case verdict != "ok":
		s.damaged(strings.Join(strings.Fields(verdict), " "))
	case format == 0 && s.mode == Write:
		s.script(fmt.Sprintf("BEGIN; %s PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT", schema, applicationID, version))
	case format == 0:
		s.fail(fmt.Errorf("%s holds nothing yet", s.name))
	case format != version:
		s.fail(fmt.Errorf("%s has format version %d, and this quorum reads version %d", s.name, format, version))
	}
	s.get("SELECT judge FROM state", nil, &s.judge)
	s.readMembers()
	if s.mode == Write && s.fault == nil {
		s.script("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
	}
}

// Err returns the first fault, after which nothing more is written.
func (s *Store) Err() error {
	s.Lock()
	defer s.Unlock()
	return s.fault
}

// Close frees the store, which is then one file. It returns the store's fault, if it has had one.
func (s *Store) Close() error {
	s.Lock()
	defer s.Unlock()
	defer s.release()
	if s.saveCache(); s.mode == Write && s.fault == nil {
		// Without a log the file can be read in a folder that cannot be written. If a reader is in the way, that reader's end removes the log.
		_, _ = s.conn.ExecContext(context.Background(), "PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint; PRAGMA journal_mode = DELETE")
	}
	return cmp.Or(s.fault, s.disconnect())
}

func (s *Store) disconnect() (err error) {
	for _, statement := range s.statements {
		err = errors.Join(err, statement.Close())
	}
	return errors.Join(err, s.conn.Close(), s.db.Close())
}

// Clear forgets all positions.
func (s *Store) Clear() error {
	return s.write(func() {
		s.script("DELETE FROM lines; DELETE FROM searches; DELETE FROM prepared; DELETE FROM moves; DELETE FROM positions; DELETE FROM reviews; DELETE FROM cache")
		s.forget()
	})
}

// forget lets go of all that was read from the file.
func (s *Store) forget() {
	s.positions = 0
	clear(s.evidence)
	clear(s.cache)
}
