// Package format holds what the native engine's binary files share: a header that names the
// kind of file and its version, and checksums.
package format

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"

	"github.com/quorum/quorum/internal/files"
)

const magicSize = 8

// HeaderSize is the length of a header: the magic and a 32-bit version.
const HeaderSize = magicSize + 4

// Format is one kind of file.
type Format struct {
	// Name is what errors call such a file.
	Name string
	// Magic is the file's first eight bytes.
	Magic string
	// Version is the version that this program writes. It reads every earlier one too.
	Version uint32
	// MaxSize bounds what Load reads, in bytes.
	MaxSize int64
}

// Header is the start of every file of this format.
func (f Format) Header() []byte {
	return binary.LittleEndian.AppendUint32([]byte(f.Magic), f.Version)
}

// ReadHeader reads a header, and says why it is not this format's.
func (f Format) ReadHeader(r io.Reader) error {
	_, err := f.readVersion(r)
	return err
}

func (f Format) readVersion(r io.Reader) (uint32, error) {
	header, err := io.ReadAll(io.LimitReader(r, HeaderSize))
	if err != nil {
		return 0, err
	}
	if len(header) < HeaderSize || string(header[:magicSize]) != f.Magic {
		return 0, fmt.Errorf("not a Quorum %s", f.Name)
	}
	version := binary.LittleEndian.Uint32(header[magicSize:])
	if version < 1 || version > f.Version {
		return 0, fmt.Errorf("the %s has version %d, and this program reads version %d", f.Name, version, f.Version)
	}
	return version, nil
}

// Unwrap returns the body and the version of a file that Save wrote.
func (f Format) Unwrap(file []byte) (body []byte, version uint32, err error) {
	if version, err = f.readVersion(bytes.NewReader(file)); err == nil {
		body, err = Verify(file[HeaderSize:])
	}
	return body, version, err
}

// Load reads a file that Save wrote and returns its body and its version. Its errors name the file.
func (f Format) Load(path string) (body []byte, version uint32, err error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, 0, err
	case !info.Mode().IsRegular():
		return nil, 0, fmt.Errorf("%s: not a regular file", path)
	case info.Size() > f.MaxSize:
		return nil, 0, fmt.Errorf("%s: too large for a Quorum %s, which has at most %d bytes", path, f.Name, f.MaxSize)
	}
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, 0, err
	}
	if body, version, err = f.Unwrap(file); err != nil {
		return nil, 0, fmt.Errorf("%s: %w", path, err)
	}
	return body, version, nil
}

// Save writes a header, the body and its checksum. An older file stays until the new one is whole.
func (f Format) Save(path string, body []byte) error {
	return files.WriteFile(path, slices.Concat(f.Header(), body, Checksum(body)))
}

// Checksum is the CRC-32 of data, as it is stored.
func Checksum(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(data))
}

// Verify takes data followed by its checksum, and returns the data.
func Verify(summed []byte) ([]byte, error) {
	end := len(summed) - crc32.Size
	if end < 0 || !bytes.Equal(Checksum(summed[:end]), summed[end:]) {
		return nil, errors.New("damaged or cut short: the checksum does not match")
	}
	return summed[:end], nil
}
