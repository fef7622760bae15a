package textfile

import (
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// maxWindow is the most history that a zstd stream may ask for, which is that of `zstd --long=31`.
const maxWindow = 1 << 31

// An archive is a format of compressed files.
type archive struct {
	name string
	// signatures are the bytes with which such a file may start.
	signatures []string
	// open is nil for a format that is known only so that it can be named.
	open func(io.Reader) (io.ReadCloser, error)
}

const longestSignature = 6

var archives = []archive{
	{"gzip", []string{"\x1f\x8b"}, func(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }},
	{"bzip2", []string{"BZh"}, func(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(bzip2.NewReader(r)), nil }},
	// The second signature is that of the skippable frame with which pzstd starts a file.
	{"zstd", []string{"\x28\xb5\x2f\xfd", "\x50\x2a\x4d\x18"}, openZstd},
	{"zip", []string{"PK\x03\x04"}, nil},
	{"7z", []string{"7z\xbc\xaf"}, nil},
	{"xz", []string{"\xfd7zXZ"}, nil},
	{"RAR", []string{"Rar!\x1a\x07"}, nil},
}

func openZstd(r io.Reader) (io.ReadCloser, error) {
	decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return nil, err
	}
	return decoder.IOReadCloser(), nil
}

// Decompress unpacks gzip, zstd or bzip2 as it is read, and lets anything else pass through.
// The first bytes say which it is, not the name, which is for the errors that Decompress returns.
// An archive that proves to be cut off or damaged gives what it can, and then an error of its Read.
// Close does not close r.
func Decompress(r io.Reader, name string) (io.ReadCloser, error) {
	head, whole := peek(r, longestSignature)
	for _, format := range archives {
		if !slices.ContainsFunc(format.signatures, func(start string) bool { return strings.HasPrefix(string(head), start) }) {
			continue
		}
		if format.open == nil {
			return nil, fmt.Errorf("%s is a %s archive: unpack it first, since only gzip, zstd and bzip2 are read", name, format.name)
		}
		unpacked, err := format.open(whole)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, format.explain(err))
		}
		return unpacker{unpacked, format}, nil
	}
	return io.NopCloser(whole), nil
}

func (a archive) explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the %s archive is cut off: %w", a.name, err)
	}
	return fmt.Errorf("the %s archive is damaged or unreadable: %w", a.name, err)
}

// An unpacker says of a decoder's errors that they lie in the archive.
type unpacker struct {
	io.ReadCloser
	format archive
}

func (u unpacker) Read(p []byte) (int, error) {
	n, err := u.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = u.format.explain(err)
	}
	return n, err
}
