package dataset

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"

	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/plugins/lmr/internal/format"
)

// MaxGame is the most samples that one game holds.
const MaxGame = math.MaxUint16

// A game is its count of samples, that count inverted, the samples, and their checksum.
// The second count tells a damaged length from a game that was cut off while being written.
const (
	countsSize = 4
	readBuffer = 1 << 20
	spanBuffer = 32 << 10
)

var fileFormat = format.Format{Name: "data file", Magic: "QRM-DATA", Version: 1}

// Span is a run of whole games in a file, from one offset up to another.
type Span struct{ From, To int64 }

// Read calls visit with each game of a file, in order. The slice is reused between calls.
// A last game that is incomplete, as after a crash or while a writer is at work, is left out.
func Read(path string, visit func(game []Sample)) error {
	return Scan(path, func(game []Sample, _ Span) error {
		visit(game)
		return nil
	})
}

// Scan is Read for a caller that wants to know where each game lies, or to stop with an error.
func Scan(path string, visit func(game []Sample, at Span) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = scan(file, path, visit)
	return errors.Join(err, file.Close())
}

// ReadSpan is Read for a part of a file that Scan has found.
func ReadSpan(path string, span Span, visit func(game []Sample)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	in := bufio.NewReaderSize(io.NewSectionReader(file, span.From, span.To-span.From), spanBuffer)
	end, err := scanGames(in, path, span.From, func(game []Sample, _ Span) error {
		visit(game)
		return nil
	})
	if err == nil && end != span.To {
		err = fmt.Errorf("%s was cut short while in use", path)
	}
	return errors.Join(err, file.Close())
}

// scan visits the complete games of a file and returns the offset at which they end.
func scan(file io.Reader, path string, visit func([]Sample, Span) error) (int64, error) {
	in := bufio.NewReaderSize(file, readBuffer)
	if err := fileFormat.ReadHeader(in); err != nil {
		return 0, fmt.Errorf("%s: %w", path, err)
	}
	return scanGames(in, path, format.HeaderSize, visit)
}

func scanGames(in io.Reader, path string, offset int64, visit func([]Sample, Span) error) (int64, error) {
	games := gameReader{in: in}
	for {
		game, err := games.next()
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return offset, nil
		}
		if err != nil {
			return 0, fmt.Errorf("%s: the game at byte %d: %w", path, offset, err)
		}
		at := Span{offset, offset + int64(countsSize+len(game)*sampleSize+crc32.Size)}
		if err := visit(game, at); err != nil {
			return 0, err
		}
		offset = at.To
	}
}

// gameReader decodes games into buffers that it reuses.
type gameReader struct {
	in   io.Reader
	raw  []byte
	game []Sample
}

func (r *gameReader) next() ([]Sample, error) {
	counts, err := r.read(countsSize)
	if err != nil {
		return nil, err
	}
	count := binary.LittleEndian.Uint16(counts)
	if count != ^binary.LittleEndian.Uint16(counts[2:]) {
		return nil, errors.New("its length is damaged")
	}
	raw, err := r.read(int(count)*sampleSize + crc32.Size)
	if err != nil {
		return nil, err
	}
	if raw, err = format.Verify(raw); err != nil {
		return nil, err
	}
	r.game = r.game[:0]
	for ; len(raw) > 0; raw = raw[sampleSize:] {
		sample := (*Sample)(raw)
		if !sample.valid() {
			return nil, errors.New("it holds an impossible position")
		}
		r.game = append(r.game, *sample)
	}
	return r.game, nil
}

func (r *gameReader) read(size int) ([]byte, error) {
	if cap(r.raw) < size {
		r.raw = make([]byte, size)
	}
	_, err := io.ReadFull(r.in, r.raw[:size])
	return r.raw[:size], err
}

// Writer adds games to a file.
type Writer struct {
	file    *files.Journal
	samples int
	raw     []byte
}

// Append opens a file for more games, or creates it. It drops an incomplete last game, and
// leaves a damaged or foreign file untouched. It refuses a file that has a writer.
func Append(path string) (*Writer, error) {
	file, err := files.OpenExclusive(path)
	if err != nil {
		return nil, err
	}
	w := &Writer{file: file}
	if err := w.findEnd(path); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return w, nil
}

func (w *Writer) findEnd(path string) error {
	content, err := w.file.Content()
	if err != nil {
		return err
	}
	header := fileFormat.Header()
	start := make([]byte, len(header))
	if size, err := content.ReadAt(start, 0); errors.Is(err, io.EOF) && bytes.HasPrefix(header, start[:size]) {
		return w.file.Append(header[size:]) // The file is new, or its creation was killed.
	}
	end, err := scan(content, path, func(game []Sample, _ Span) error {
		w.samples += len(game)
		return nil
	})
	if err != nil {
		return err
	}
	return w.file.Truncate(end)
}

// Samples counts the samples in the file.
func (w *Writer) Samples() int { return w.samples }

// Write adds a game of at most MaxGame samples.
func (w *Writer) Write(game []Sample) error {
	if len(game) > MaxGame {
		return fmt.Errorf("a game holds at most %d positions, not %d", MaxGame, len(game))
	}
	w.raw = binary.LittleEndian.AppendUint16(w.raw[:0], uint16(len(game)))
	w.raw = binary.LittleEndian.AppendUint16(w.raw, ^uint16(len(game)))
	for i := range game {
		w.raw = append(w.raw, game[i][:]...)
	}
	w.raw = append(w.raw, format.Checksum(w.raw[countsSize:])...)
	if err := w.file.Append(w.raw); err != nil {
		return err
	}
	w.samples += len(game)
	return nil
}

// Close closes the file.
func (w *Writer) Close() error { return w.file.Close() }
