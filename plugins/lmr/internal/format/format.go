// Package format holds what the native engine's binary files share: a header that names the
// kind of file and its version, checksums, and a way to replace a file whole.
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
)

const magicSize = 8

// HeaderSize is the length of a header: the magic and a 32-bit version.
const HeaderSize = magicSize + 4

// FileMode is the mode of new files, before the umask.
const FileMode = 0o666

// Format is one kind of file.
type Format struct {
	// Name is what errors call such a file.
	Name string
	// Magic is the file's first eight bytes.
	Magic string
	// Version is the one version that this program writes and reads.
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
	header, err := io.ReadAll(io.LimitReader(r, HeaderSize))
	if err != nil {
		return err
	}
	if len(header) < HeaderSize || string(header[:magicSize]) != f.Magic {
		return fmt.Errorf("not a Quorum %s", f.Name)
	}
	if version := binary.LittleEndian.Uint32(header[magicSize:]); version != f.Version {
		return fmt.Errorf("the %s has version %d, and this program reads version %d", f.Name, version, f.Version)
	}
	return nil
}

// Unwrap returns the body of a file that Save wrote.
func (f Format) Unwrap(file []byte) ([]byte, error) {
	if err := f.ReadHeader(bytes.NewReader(file)); err != nil {
		return nil, err
	}
	return Verify(file[HeaderSize:])
}

// Load reads a file that Save wrote and returns its body. Its errors name the file.
func (f Format) Load(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: not a regular file", path)
	case info.Size() > f.MaxSize:
		return nil, fmt.Errorf("%s: too large for a Quorum %s, which has at most %d bytes", path, f.Name, f.MaxSize)
	}
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	body, err := f.Unwrap(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return body, nil
}

// Save writes a header, the body and its checksum. An older file stays until the new one is whole.
func (f Format) Save(path string, body []byte) error {
	partial := path + ".partial"
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, FileMode)
	if err != nil {
		return err
	}
	_, err = file.Write(slices.Concat(f.Header(), body, Checksum(body)))
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(partial))
	}
	return nil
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
