package textfile

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// packedText is what each of the files in testdata holds.
var packedText = strings.Repeat("1. e4 e5 *\n", 100)

// packedFiles has one of each format. That of zstd is from pzstd, and starts with a skippable frame.
func packedFiles(t *testing.T) map[string][]byte {
	t.Helper()
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	if _, err := io.WriteString(w, packedText); err != nil || w.Close() != nil {
		t.Fatal("cannot compress", err)
	}
	files := map[string][]byte{"games.gz": zipped.Bytes()}
	for _, name := range []string{"games.bz2", "parallel.zst"} {
		data, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = data
	}
	return files
}

func unpack(data []byte) (string, error) {
	r, err := Decompress(iotest.HalfReader(bytes.NewReader(data)), "x")
	if err != nil {
		return "", err
	}
	defer r.Close()
	text, err := io.ReadAll(r)
	return string(text), err
}

func TestDecompress(t *testing.T) {
	for name, data := range packedFiles(t) {
		if got, err := unpack(slices.Concat(data, data)); got != packedText+packedText || err != nil {
			t.Errorf("%s, joined to itself: got %d bytes and %v", name, len(got), err)
		}
	}
	for _, text := range []string{"", "B", packedText} {
		if got, err := unpack([]byte(text)); got != text || err != nil {
			t.Errorf("plain text %.20q: got %.20q and %v", text, got, err)
		}
	}
}

// The file is from `zstd --long=31`, and asks for the largest window.
func TestDecompressWithALongWindow(t *testing.T) {
	data, err := os.ReadFile("testdata/window.zst")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := unpack(data); got != packedText || err != nil {
		t.Errorf("got %d bytes and %v", len(got), err)
	}
}

func TestABrokenArchiveIsNamed(t *testing.T) {
	// The smallest size is past the skippable frame, which alone is a whole, empty archive.
	const smallest = 13
	for name, data := range packedFiles(t) {
		for size := smallest; size < len(data); size++ {
			if _, err := unpack(data[:size]); !strings.Contains(fmt.Sprint(err), "archive is cut off") {
				t.Errorf("%d bytes of %s: got %v", size, name, err)
			}
		}
		data[len(data)-3] ^= 0xff
		if _, err := unpack(data); !strings.Contains(fmt.Sprint(err), "archive is damaged") {
			t.Errorf("%s with a wrong checksum: got %v", name, err)
		}
	}
	if _, err := unpack([]byte("PK\x03\x04...")); !strings.Contains(fmt.Sprint(err), "x is a zip archive: unpack it first") {
		t.Errorf("a zip file: got %v", err)
	}
}
