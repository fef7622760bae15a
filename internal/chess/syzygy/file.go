package syzygy

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/edsrzf/mmap-go"
)

// kind tells an ending's two files apart.
type kind uint8

const (
	wdlKind kind = iota
	dtzKind
	kinds
)

// magic is how each kind of file begins.
var magic = [kinds][4]byte{wdlKind: {0x71, 0xe8, 0x23, 0x5d}, dtzKind: {0xd7, 0x66, 0x0c, 0xa5}}

const (
	// A whole file is padded to a multiple of lineSize, and then ends with a checksum.
	lineSize     = 64
	checksumSize = 16

	// Open loads a file of up to smallFile bytes, and verifies its checksum. A larger one waits for
	// its first probe, as a full set has thousands, and is never read whole.
	smallFile = 1 << 20
)

var (
	errCutOff   = errors.New("it is cut off")
	errChanged  = errors.New("it was cut off or changed while in use")
	errChecksum = errors.New("it is damaged or cut off: its checksum does not match")
	errGarbled  = errors.New("its contents are damaged")
)

// file is a table on disk, from its discovery until it is closed or found damaged.
type file struct {
	path   string
	kind   kind
	ending material
	report func(error) // takes damage that a probe finds

	loading  sync.Once
	data     mmap.MMap
	checksum [checksumSize]byte    // as it was at loading
	table    atomic.Pointer[table] // nil unless loaded, open and sound
}

func (f *file) leftOut(cause error) error {
	return fmt.Errorf("the Syzygy table %s is left out: %w", f.path, cause)
}

// inspect makes the checks that are quick enough for every file of a set.
func (f *file) inspect() error {
	handle, size, err := f.open()
	if err != nil {
		return err
	}
	if err = handle.Close(); err == nil && size <= smallFile {
		f.loading.Do(func() { err = f.load() })
	}
	return err
}

// open opens the file if its size and first bytes are a table's.
func (f *file) open() (*os.File, int64, error) {
	info, err := os.Stat(f.path)
	switch {
	case err != nil:
		return nil, 0, err
	case !info.Mode().IsRegular():
		return nil, 0, errors.New("it is not a plain file")
	case info.Size() < lineSize || info.Size()%lineSize != checksumSize:
		return nil, 0, fmt.Errorf("%w: no table has %d bytes", errCutOff, info.Size())
	}
	handle, err := os.Open(f.path)
	if err != nil {
		return nil, 0, err
	}
	var first [4]byte
	if _, err = io.ReadFull(handle, first[:]); err == nil && first != magic[f.kind] {
		err = errors.New("it does not begin as such a table does")
	}
	if err != nil {
		return nil, 0, errors.Join(err, handle.Close())
	}
	return handle, info.Size(), nil
}

// load maps the file and reads its header.
func (f *file) load() error {
	handle, _, err := f.open()
	if err != nil {
		return err
	}
	defer handle.Close()
	if f.data, err = mmap.Map(handle, mmap.RDONLY, 0); err != nil {
		return err
	}
	adviseRandomReads(f.data)
	err = guarded(func() error {
		f.checksum = f.lastBytes()
		if len(f.data) <= smallFile && checksumOf(f.data[:len(f.data)-checksumSize]) != f.checksum {
			return errChecksum
		}
		t, err := readTable(f.data, f.kind, f.ending)
		f.table.Store(t)
		return err
	})
	if err != nil {
		return errors.Join(err, f.unmap())
	}
	return nil
}

func (f *file) lastBytes() [checksumSize]byte {
	return [checksumSize]byte(f.data[len(f.data)-checksumSize:])
}

// read runs use on the file's table, and reports whether all went well. If not, the file is left
// out from now on. A nil *file is a table that is not at hand.
func (f *file) read(use func(*table) error) bool {
	if f == nil {
		return false
	}
	f.loading.Do(func() {
		if err := f.load(); err != nil {
			f.report(f.leftOut(err))
		}
	})
	t := f.table.Load()
	if t == nil {
		return false
	}
	err := guarded(func() error {
		// Past a cut, the rest of that page reads as zeros and raises no fault.
		if f.lastBytes() == f.checksum {
			if err := use(t); f.lastBytes() == f.checksum {
				return err
			}
		}
		return errChanged
	})
	// The file stays mapped, as other goroutines may be reading it.
	if err != nil && f.table.CompareAndSwap(t, nil) {
		f.report(f.leftOut(err))
	}
	return err == nil
}

// guarded runs code that reads a mapped file. A page that the file has lost, or an offset in it that
// points out of bounds, becomes an error.
func guarded(read func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case interface{ Addr() uintptr }:
			err = errChanged
		case runtime.Error:
			err = errGarbled
		default:
			panic(cause)
		}
	}()
	return read()
}

func (f *file) close() error {
	f.loading.Do(func() {})
	f.table.Store(nil)
	return f.unmap()
}

func (f *file) unmap() error {
	if f.data == nil {
		return nil
	}
	return f.data.Unmap()
}
