package textfile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// transcript lists the numbered lines and the errors of r, as far as the first final error.
func transcript(r io.Reader) (events []string) {
	for lines := NewLines(r, "x", nil, 1); ; {
		text, err := lines.Next()
		if err == nil {
			events = append(events, fmt.Sprintf("%d %.3s %d", lines.Number(), text, len(text)))
			continue
		}
		if events = append(events, err.Error()); !errors.As(err, new(*Error)) {
			return events
		}
	}
}

func TestLines(t *testing.T) {
	const tooLong = "x:2: the line is longer than the limit of 1 MB"
	longest := strings.Repeat("x", 1<<20)
	for text, want := range map[string][]string{
		"a\r\n \n\nb":                     {"1 a 1", "4 b 1", "EOF"},
		"\uFEFFa\n\uFEFF\n\uFEFF\xe9":     {"1 a 1", "3 é 2", "EOF"},
		"a\n" + longest + "\nb":           {"1 a 1", "2 xxx 1048576", "3 b 1", "EOF"},
		"a\n" + longest + "x\nb":          {"1 a 1", tooLong, "3 b 1", "EOF"},
		"a\n" + longest + longest + "\nb": {"1 a 1", tooLong, "3 b 1", "EOF"},
		"a\n" + longest + longest:         {"1 a 1", tooLong, "EOF"},
	} {
		if got := transcript(strings.NewReader(text)); !slices.Equal(got, want) {
			t.Errorf("%d bytes: got %q, want %q", len(text), got, want)
		}
	}
}

func TestAFailedInputKeepsItsWholeLinesOnly(t *testing.T) {
	_, whole, err := Head(io.MultiReader(strings.NewReader("one\ntw"), iotest.ErrReader(io.ErrUnexpectedEOF)))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := transcript(whole), []string{"1 one 3", "x:2: unexpected EOF"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, _, err := Head(iotest.ErrReader(io.ErrClosedPipe)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("an input that fails at once: got %v", err)
	}
}
