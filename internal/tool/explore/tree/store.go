package tree

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/files"
)

const (
	// version is that of the file's format: see docs/explore.md.
	version = 1
	// checkedSize is the size up to which a file is checked whole when it is opened.
	// In a larger one each position is checked when it is read.
	checkedSize = 64 << 20
	// lockPatience is how long another run has to free the file.
	lockPatience = 200 * time.Millisecond
)

var (
	headerBucket, headerKey = []byte("quorum-explore"), []byte("header")
	nodeBucket              = []byte("positions")

	errForeign = errors.New("is not a tree of quorum explore")
	errDamaged = errors.New("is damaged")
)

// store is a tree's file.
type store struct {
	path string
	db   *bolt.DB
}

// Open opens a tree's file, which it creates if it is to be written. A file that it refuses is left as it was.
func Open(path string, write bool) (*Tree, error) {
	t, s := New(), &store{path: path}
	info, err := os.Stat(path)
	switch {
	case write && (errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0):
		t.changed = true
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() == 0:
		return nil, fmt.Errorf("%s %w", path, errForeign)
	default:
		// To open a database for writing may change it, so it is judged first.
		if err := s.open(false, &t.header); err != nil {
			return nil, err
		}
	}
	if write {
		if s.db != nil {
			s.db.Close()
		}
		if err := s.open(true, &t.header); err != nil {
			return nil, err
		}
	}
	t.store = s
	return t, nil
}

func (s *store) open(write bool, header *Header) error {
	s.db = nil
	err := s.guard(func() (err error) {
		if s.db, err = bolt.Open(s.path, 0o666, &bolt.Options{ReadOnly: !write, Timeout: lockPatience}); err != nil {
			return s.explain(err)
		}
		return s.db.View(func(tx *bolt.Tx) error { return s.check(tx, header, !write) })
	})
	if err != nil && s.db != nil {
		s.db.Close()
	}
	return err
}

// explain says why a database did not open.
func (s *store) explain(err error) error {
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("%s: %w", s.path, files.ErrBusy)
	case errors.As(err, new(*fs.PathError)):
		return err
	case errors.Is(err, bolterrors.ErrInvalid):
		return fmt.Errorf("%s %w", s.path, errForeign)
	default:
		return s.damaged(err)
	}
}

// check reads the header, and with whole set all the records of a file that is small enough.
func (s *store) check(tx *bolt.Tx, header *Header, whole bool) error {
	if info, err := os.Stat(s.path); err != nil {
		return err
	} else if info.Size() < tx.Size() {
		return s.damaged("it is cut short")
	}
	if first, _ := tx.Cursor().First(); first == nil {
		return nil // its first run was killed before it had saved
	}
	if tx.Bucket(headerBucket) == nil {
		return fmt.Errorf("%s %w", s.path, errForeign)
	}
	if err := unseal(headerKey, tx.Bucket(headerBucket).Get(headerKey), header); err != nil {
		return s.damaged(err)
	}
	if header.Version != version {
		return fmt.Errorf("%s has format version %d, and this quorum reads version %d", s.path, header.Version, version)
	}
	if !whole || tx.Size() > checkedSize {
		return nil
	}
	count := 0
	err := tx.Bucket(nodeBucket).ForEach(func(key, record []byte) error {
		if count++; count > header.Positions {
			return errors.New("it holds more positions than it should")
		}
		return verify(key, record)
	})
	switch {
	case err != nil:
		return s.damaged(err)
	case count < header.Positions:
		return s.damaged("positions are missing")
	default:
		return nil
	}
}

// node reads a position's node, which is nil if there is none.
func (s *store) node(position *board.Position) (*Node, error) {
	var node *Node
	err := s.guard(func() error {
		return s.db.View(func(tx *bolt.Tx) error {
			key, nodes := keyBytes(position.Key()), tx.Bucket(nodeBucket)
			if nodes == nil || nodes.Get(key) == nil {
				return nil
			}
			var stored Node
			if err := unseal(key, nodes.Get(key), &stored); err != nil {
				return s.damaged(err)
			}
			if !stored.fits(position) {
				return s.damaged("a position has moves that are not its own")
			}
			node = &stored
			return nil
		})
	})
	return node, err
}

// batch is changes as they will be stored.
type batch struct {
	header []byte
	nodes  map[uint64][]byte
}

func newBatch(header Header, nodes map[uint64]*Node) *batch {
	b := &batch{header: seal(headerKey, &header), nodes: make(map[uint64][]byte, len(nodes))}
	for key, node := range nodes {
		b.nodes[key] = seal(keyBytes(key), node)
	}
	return b
}

func (s *store) write(b *batch) error {
	return s.guard(func() error {
		err := s.db.Update(func(tx *bolt.Tx) error {
			nodes, err := tx.CreateBucketIfNotExists(nodeBucket)
			if err != nil {
				return err
			}
			for _, key := range slices.Sorted(maps.Keys(b.nodes)) { // in any other order a large batch takes quadratic time
				if err := nodes.Put(keyBytes(key), b.nodes[key]); err != nil {
					return err
				}
			}
			header, err := tx.CreateBucketIfNotExists(headerBucket)
			if err != nil {
				return err
			}
			return header.Put(headerKey, b.header)
		})
		if err != nil {
			return fmt.Errorf("cannot write %s, which keeps all that was saved before: %w", s.path, err)
		}
		return nil
	})
}

// guard turns a panic into an error, which is how bbolt meets a damaged page.
func (s *store) guard(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = s.damaged("a page cannot be read")
		}
	}()
	return work()
}

func (s *store) damaged(cause any) error { return fmt.Errorf("%s %w: %v", s.path, errDamaged, cause) }

func keyBytes(key uint64) []byte { return binary.BigEndian.AppendUint64(nil, key) }

// seal returns a record: a checksum, as bbolt keeps none of its data, and JSON.
func seal[T Header | Node](key []byte, content *T) []byte {
	text, _ := json.Marshal(content) // These types hold nothing that can fail.
	return append(binary.BigEndian.AppendUint32(nil, checksum(key, text)), text...)
}

func unseal[T Header | Node](key, record []byte, content *T) error {
	if err := verify(key, record); err != nil {
		return err
	}
	return json.Unmarshal(record[crc32.Size:], content)
}

func verify(key, record []byte) error {
	if len(record) < crc32.Size || binary.BigEndian.Uint32(record) != checksum(key, record[crc32.Size:]) {
		return errors.New("a record fails its checksum")
	}
	return nil
}

func checksum(key, text []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key), crc32.IEEETable, text)
}
