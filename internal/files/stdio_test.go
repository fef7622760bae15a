package files

import (
	"context"
	"errors"
	"io"
	"os"
	"testing"
)

func pipe(t *testing.T) (reader, writer *os.File) {
	t.Helper()
	reader, writer, err := os.Pipe()
	must(t, err)
	t.Cleanup(func() { _, _ = reader.Close(), writer.Close() })
	return reader, writer
}

func TestOnlyACommandWithFilesOutlivesItsReader(t *testing.T) {
	reader, writer := pipe(t)
	must(t, reader.Close())
	for path, want := range map[string]error{"": ErrNoReader, "page.html": nil} {
		plan := Plan{Stdout: Writer(t.Context(), writer), Outputs: []Output{{Path: path}}}
		if _, err := io.WriteString(plan.Printer(), "x"); !errors.Is(err, want) {
			t.Errorf("with the output %q, printing gives the error %v", path, err)
		}
	}
}

func TestAnInterruptionEndsABlockedWrite(t *testing.T) {
	reader, writer := pipe(t)
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		_, _ = reader.Read(make([]byte, 1))
		interrupt()
	}()
	const moreThanAPipeHolds = 4 << 20
	if _, err := Writer(ctx, writer).Write(make([]byte, moreThanAPipeHolds)); !errors.Is(err, ErrNoReader) {
		t.Errorf("got the error %v", err)
	}
}

func TestAnInterruptionEndsABlockedRead(t *testing.T) {
	reader, writer := pipe(t)
	ctx, interrupt := context.WithCancel(t.Context())
	in := Reader(ctx, reader)
	_, err := writer.WriteString("ab")
	must(t, err)
	if text, err := io.ReadAll(io.LimitReader(in, 2)); string(text) != "ab" || err != nil {
		t.Errorf("read %q, with the error %v", text, err)
	}
	go interrupt()
	if _, err := io.ReadAll(in); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v", err)
	}
}
