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
		{"one byte", "\xe9", "é"},
		{"UTF-8", "Réti ♞", "Réti ♞"},
		{"byte order marks of joined files", "\xef\xbb\xbfa\n\xef\xbb\xbfb", "a\nb"},
		{"line endings", "a\r\nb\rc\n\r\nd", "a\nb\nc\n\nd"},
		{"Windows-1252", "R\xe9ti \x80", "Réti €"},
		{"both kinds", "R\xe9ti Réti", "Réti Réti"},
		{"both kinds after a byte order mark", "\xef\xbb\xbfRéti R\xe9ti", "Réti Réti"},
		{"an empty UTF-16 file", "\xff\xfe", ""},
		{"UTF-16LE", "\xff\xfeR\x00\xe9\x00\r\x00\n\x00", "Ré\n"},
		{"UTF-16BE", "\xfe\xff\x00R\x00\xe9", "Ré"},
		{"UTF-16LE unmarked", "R\x00\xe9\x00", "Ré"},
		{"UTF-16BE unmarked", "\x00R\x00\xe9", "Ré"},
		{"DOS", "a\r\n\x1a", "a\n"},
		{"longer than a buffer", strings.Repeat("\xe9", 9000), strings.Repeat("é", 9000)},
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
