// Package page writes the web pages of an analysis and of an explored tree: each one file that needs no network.
//
// It is given games and trees as they are to be read, and knows nothing of chess or committees. The
// JavaScript is in src, from which "npm run build" makes the bundle that is embedded here.
package page

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"html/template"
	"io"
	"strings"
)

// plainBytes is how much JSON a page holds as it is, so that a page of a few games can be searched
// like any text. Later games are compressed.
const plainBytes = 1 << 20

var (
	//go:embed page.html
	pageTemplate string
	//go:embed pieces.html
	piecesTemplate string
	//go:embed bundle/main.js
	script string
	//go:embed bundle/style.css
	style template.CSS
	//go:embed bundle/LICENSES.txt
	licences string
)

// Writer writes a page game by game. The page reads a game only when it is shown, so one of many
// games opens about as fast as one of few.
type Writer struct {
	out    io.Writer
	layout *template.Template
	script template.JS
	// size counts the bytes of JSON so far.
	size int
}

// New writes the start of a page.
func New(w io.Writer) (*Writer, error) {
	layout, err := template.New("page").Parse(pageTemplate + piecesTemplate)
	if err != nil {
		return nil, err
	}
	plain, hash := inline(script)
	return &Writer{out: w, layout: layout, script: plain}, layout.ExecuteTemplate(w, "head", head{Style: style, ScriptHash: hash})
}

// head is what the start of a page is made from.
type head struct {
	// Title is empty if the script sets it.
	Title      string
	Style      template.CSS
	ScriptHash string
	// Live lets the page talk to the server that it came from.
	Live bool
}

// inline returns a script as a page holds it, and the hash by which the page allows it.
func inline(script string) (plain template.JS, hash string) {
	// Browsers hash the script with its line ends made plain, however git checked it out.
	script = strings.ReplaceAll(script, "\r\n", "\n")
	digest := sha256.Sum256([]byte(script))
	return template.JS(script), base64.StdEncoding.EncodeToString(digest[:])
}

// pack returns JSON as a page holds it, for unpack in src/data.js.
func pack(text []byte, compress bool) (any, error) {
	if !compress {
		return json.RawMessage(text), nil
	}
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, err := zipper.Write(text)
	err = errors.Join(err, zipper.Close())
	return packed.Bytes(), err // which JSON writes as a string of base64
}

// Game adds a game, which has at least one position.
func (w *Writer) Game(game Game) error {
	text, err := json.Marshal(game)
	if err != nil {
		return err
	}
	w.size += len(text)
	content, err := pack(text, w.size > plainBytes)
	if err != nil {
		return err
	}
	return w.layout.ExecuteTemplate(w.out, "game", struct {
		Title   string
		Content any
	}{game.Title, content})
}

// End completes the page.
func (w *Writer) End(facts Facts) error {
	return w.layout.ExecuteTemplate(w.out, "foot", struct {
		Facts
		Script   template.JS
		Licences string
	}{facts, w.script, licences})
}
