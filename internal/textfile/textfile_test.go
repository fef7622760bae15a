package textfile

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestNewReader(t *testing.T) {
	tests := []struct{ name, saved, want string }{
		{"empty", "", ""},
		{"a code page", "R\xe9ti", "R\xe9ti"},
		{"UTF-8", "\uFEFFRéti ♞", "Réti ♞"},
		{"line endings", "a\r\nb\rc\n\r\nd", "a\nb\nc\n\nd"},
		{"an empty UTF-16 file", "\xff\xfe", ""},
		{"UTF-16LE", "\xff\xfeR\x00\xe9\x00\r\x00\n\x00", "Ré\n"},
		{"UTF-16BE", "\xfe\xff\x00R\x00\xe9", "Ré"},
		{"DOS", "a\r\n\x1a", "a\n"},
		{"longer than a buffer", strings.Repeat("é象", 9000), strings.Repeat("é象", 9000)},
	}
	for _, test := range tests {
		for _, r := range []io.Reader{strings.NewReader(test.saved), iotest.OneByteReader(strings.NewReader(test.saved))} {
			if got, err := io.ReadAll(NewReader(r)); string(got) != test.want || err != nil {
				t.Errorf("%s from a %T: got %q, %v; want %q", test.name, r, got, err, test.want)
			}
		}
	}
}

func TestNewReaderPassesErrorsOn(t *testing.T) {
	if _, err := io.ReadAll(NewReader(iotest.ErrReader(io.ErrClosedPipe))); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, want the reader's own error", err)
	}
}

func TestEncodingRefusesWhatIsNoCodePage(t *testing.T) {
	for _, name := range []string{"", "russian", "UTF-16"} {
		if err := new(Encoding).Set(name); err == nil {
			t.Errorf("%q is taken", name)
		}
	}
}
