package textfile

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func TestTextIsTheSameHoweverItIsSaved(t *testing.T) {
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	// Accents stand between plain letters, as in names: two in a row can be valid UTF-8 by chance.
	texts := rapid.Custom(func(t *rapid.T) string {
		text := rapid.StringMatching(`\[([a-z \n]|[éÄß€½]e){0,30}`).Draw(t, "text")
		return strings.Repeat(text, rapid.SampledFrom([]int{1, 400}).Draw(t, "copies"))
	})
	for seed := range 200 {
		text := texts.Example(seed)
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			saved, err := encodings[seed%len(encodings)].NewEncoder().String(strings.ReplaceAll(text, "\n", ending))
			if err != nil {
				t.Fatal(err)
			}
			if got := Text([]byte(saved)); got != text {
				t.Fatalf("%.80q is read as %.80q, want %.80q", saved, got, text)
			}
		}
	}
}
