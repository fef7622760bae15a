package analysis

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"
)

//go:embed page
var assets embed.FS

// scripts are the page's, in the order in which they need each other.
var scripts = []string{"dom.js", "board.js", "chart.js", "panels.js", "main.js"}

// NewPage returns a writer of a web page that needs no other file. Each game is a block of JSON
// that the page reads only when it is shown, so a page of many games opens as fast as one of few.
func NewPage(w io.Writer) (Writer, error) {
	layout, err := template.ParseFS(assets, "page/*.html")
	if err != nil {
		return nil, err
	}
	style, err := assets.ReadFile("page/style.css")
	if err != nil {
		return nil, err
	}
	script := `"use strict";`
	for _, name := range scripts {
		text, err := assets.ReadFile("page/" + name)
		if err != nil {
			return nil, err
		}
		script += "\n" + string(text)
	}
	// Browsers hash the script with its line ends made plain, however git checked it out.
	script = strings.ReplaceAll(script, "\r\n", "\n")
	digest := sha256.Sum256([]byte(script))
	return &page{out: w, layout: layout, script: template.JS(script)}, layout.ExecuteTemplate(w, "head", struct {
		Style      template.CSS
		ScriptHash string
	}{template.CSS(style), base64.StdEncoding.EncodeToString(digest[:])})
}

type page struct {
	out    io.Writer
	layout *template.Template
	script template.JS
}

func (*page) Position(*Game, *Position) error { return nil }

func (p *page) Game(game *Game) error {
	views := make([]view, len(game.Positions))
	for i, position := range game.Positions {
		views[i] = newView(game, position)
		switch {
		case game.Record == nil:
		case i == 0:
			views[i].Comment = strings.Join(game.Record.Comments, " ")
		default:
			views[i].Comment = strings.Join(game.Record.Moves[i-1].Comments, " ")
		}
	}
	return p.layout.ExecuteTemplate(p.out, "game", struct {
		Title     string
		Positions []view
	}{game.Title, views})
}

func (p *page) End(summary Summary) error {
	return p.layout.ExecuteTemplate(p.out, "foot", struct {
		Summary Summary
		Script  template.JS
	}{summary, p.script})
}
