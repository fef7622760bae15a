package textfile

import (
	"errors"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
)

// Encoding is the code page of text that is not UTF-8. Until it is set, or if it is nil, that is Windows-1252.
type Encoding struct {
	// Notify, if there is one, is told of the first text that is read in a code page that nobody chose.
	Notify func(message string)

	page     encoding.Encoding
	notified sync.Once
}

// Set chooses the code page by one of the names that browsers know.
func (e *Encoding) Set(name string) error {
	page, err := htmlindex.Get(name)
	if err != nil {
		return errors.New("want the name of a code page, such as windows-1251, koi8-r or gbk")
	}
	if standard, _ := htmlindex.Name(page); strings.HasPrefix(standard, "utf-16") {
		return errors.New("UTF-16 is not a code page: it is known by the byte order mark that starts the file")
	}
	e.page = page
	return nil
}

// Decode returns a piece of a file, such as a line or a comment, as UTF-8. It is that already if it is valid as that.
func (e *Encoding) Decode(file string, text []byte) string {
	if !utf8.Valid(text) {
		text, _ = e.codePage(file).NewDecoder().Bytes(text) // A byte that the code page lacks becomes U+FFFD.
	}
	return string(text)
}

func (e *Encoding) codePage(file string) encoding.Encoding {
	if e != nil && e.page != nil {
		return e.page
	}
	if e != nil && e.Notify != nil {
		e.notified.Do(func() {
			e.Notify(file + " has text that is not UTF-8, which is read as windows-1252: if it looks wrong, name its code page with --encoding")
		})
	}
	return charmap.Windows1252
}
