// Package page writes the web page of an analysis: one file that needs no network.
//
// It is given games as they are to be read, and knows nothing of chess or committees. The page's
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
	// Browsers hash the script with its line ends made plain, however git checked it out.
	plain := strings.ReplaceAll(script, "\r\n", "\n")
	digest := sha256.Sum256([]byte(plain))
	return &Writer{out: w, layout: layout, script: template.JS(plain)}, layout.ExecuteTemplate(w, "head", struct {
		Style      template.CSS
		ScriptHash string
	}{style, base64.StdEncoding.EncodeToString(digest[:])})
}

// Game adds a game, which has at least one position.
func (w *Writer) Game(game Game) error {
	text, err := json.Marshal(game)
	if err != nil {
		return err
	}
	var content any = json.RawMessage(text)
	if w.size += len(text); w.size > plainBytes {
		var packed bytes.Buffer
		zipper := gzip.NewWriter(&packed)
		_, err := zipper.Write(text)
		if err := errors.Join(err, zipper.Close()); err != nil {
			return err
		}
		content = packed.Bytes() // which JSON writes as a string of base64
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
