// Package page writes Quorum's one web page, which needs no network. It shows reviewed games, an
// exported tree, the live board, or the application that has them all.
//
// It is given games and trees as they are to be read, and knows nothing of chess or committees. The
// JavaScript is in src, from which "npm run build" makes the bundle that is embedded here.
package page

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"
	"strings"
	"sync"
)

// plainBytes is how much JSON a page holds as it is, so that a page of a few games can be searched
// like any text. The rest is compressed.
const plainBytes = 1 << 20

var (
	//go:embed *.html
	templates embed.FS
	//go:embed bundle/main.js
	script string
	//go:embed bundle/style.css
	style template.CSS
	//go:embed bundle/LICENSES.txt
	licences string

	layout = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(templates, "*.html")) })
)

// Writer writes a page game by game. The page reads a game only when it is shown, so one of many
// games opens about as fast as one of few.
type Writer struct {
	out   io.Writer
	frame frame
	// size counts the bytes of JSON so far.
	size int
}

// frame is what page.html puts around the data.
type frame struct {
	// Source is the name under which src/main.js knows where the data comes from.
	Source, Title string
	// RequestLimit is the most bytes that the page may send to its server. With zero it may reach none.
	RequestLimit int
	Facts

	Style                template.CSS
	Script               template.JS
	ScriptHash, Licences string
}

// New writes the start of a page of reviewed games.
func New(w io.Writer) (*Writer, error) { return begin(w, frame{Source: "review"}) }

// Game adds a game, which has at least one position.
func (w *Writer) Game(game Game) error { return add(w, game.Title, game) }

// End completes the page.
func (w *Writer) End(facts Facts) error {
	w.frame.Facts = facts
	return layout().ExecuteTemplate(w.out, "foot", w.frame)
}

// WriteTree writes a page that holds a tree.
func WriteTree(w io.Writer, title string, tree Tree) error {
	page, err := begin(w, frame{Source: "stored", Title: title})
	return cmp.Or(err, add(page, title, tree), page.End(Facts{Warning: tree.Warning}))
}

// WriteBoard writes the page of a live board, which asks the address that it came from for each [View].
// It sends no request of more than limit bytes.
func WriteBoard(w io.Writer, title string, limit int) error {
	return writeServed(w, frame{Source: "live", Title: title, RequestLimit: limit})
}

// WriteApp is like [WriteBoard], for the application that has the user's games and exercises too.
func WriteApp(w io.Writer, title string, limit int) error {
	return writeServed(w, frame{Source: "app", Title: title, RequestLimit: limit})
}

func writeServed(w io.Writer, f frame) error {
	page, err := begin(w, f)
	return cmp.Or(err, page.End(Facts{}))
}

func begin(w io.Writer, f frame) (*Writer, error) {
	// Browsers hash the script with its line ends made plain, however git checked it out.
	f.Script = template.JS(strings.ReplaceAll(script, "\r\n", "\n"))
	digest := sha256.Sum256([]byte(f.Script))
	f.ScriptHash, f.Style, f.Licences = base64.StdEncoding.EncodeToString(digest[:]), style, licences
	return &Writer{out: w, frame: f}, layout().ExecuteTemplate(w, "head", f)
}

// add writes data as unpack in src/data.js reads it.
func add[Data Game | Tree](w *Writer, title string, data Data) error {
	text, err := json.Marshal(data)
	if err != nil {
		return err
	}
	w.size += len(text)
	if w.size > plainBytes {
		text = compress(text)
	}
	return layout().ExecuteTemplate(w.out, "data", struct {
		Title string
		JSON  json.RawMessage
	}{title, text})
}

// compress returns a JSON string that holds the text gzipped, in base64.
func compress(text []byte) []byte {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, _ = zipper.Write(text) // A buffer takes all that it is given.
	_ = zipper.Close()
	return []byte(`"` + base64.StdEncoding.EncodeToString(packed.Bytes()) + `"`)
}
