package web

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/quorum/quorum/internal/analysis/annotate"
)

// PGNLimit is how many positions of a tree an exported game spells out.
const PGNLimit = 100_000

// route adds the board's addresses, and that of the page itself.
func (b *liveBoard) route(mux *http.ServeMux, document []byte) {
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(document)
	})
	mux.HandleFunc("GET /view", func(w http.ResponseWriter, _ *http.Request) { reply(w, b.respond(nil, details{}), nil) })
	for name, act := range orders {
		mux.HandleFunc("POST /"+name, withDetails(func(w http.ResponseWriter, _ *http.Request, d details) { reply(w, b.respond(act, d), nil) }))
	}
	mux.HandleFunc("POST /tree.pgn", download(func(_ context.Context, w io.Writer, _ details) error {
		root := b.position()
		outline, _ := b.Explorer.Outline(root.Position(), PGNLimit)
		return annotate.WriteTree(w, b.Explorer.Tree, root, outline)
	}))
	mux.HandleFunc("POST /tree.html", download(func(_ context.Context, w io.Writer, _ details) error {
		return WriteTree(w, b.Title, b.Explorer, b.Explorer.Answer(b.position()), b.Explorer.Audit())
	}))
}

// answering returns a handler that replies with what a function makes of a request's details.
func answering[T any](answer func(context.Context, details) (T, error)) http.HandlerFunc {
	return withDetails(func(w http.ResponseWriter, r *http.Request, d details) {
		content, err := answer(r.Context(), d)
		reply(w, content, err)
	})
}

// download returns a handler that replies with a file. If that cannot be written whole, the reply breaks off, so that no part of it is saved.
func download(write func(context.Context, io.Writer, details) error) http.HandlerFunc {
	return withDetails(func(w http.ResponseWriter, r *http.Request, d details) {
		w.Header().Set("Content-Type", "application/octet-stream")
		if write(r.Context(), w, d) != nil {
			panic(http.ErrAbortHandler)
		}
	})
}

func withDetails(handle func(http.ResponseWriter, *http.Request, details)) http.HandlerFunc {
	return withBody(func(w http.ResponseWriter, r *http.Request, body []byte) {
		var d details
		if err := json.Unmarshal(body, &d); err != nil {
			refuseUnread(w, err)
			return
		}
		handle(w, r, d)
	})
}

func withBody(handle func(http.ResponseWriter, *http.Request, []byte)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch body, err := io.ReadAll(r.Body); {
		case errors.As(err, new(*http.MaxBytesError)):
			refuseSize(w)
		case err != nil:
			refuseUnread(w, err)
		default:
			handle(w, r, body)
		}
	}
}

// reply sends content as JSON, or else the reason why there is none.
func reply[T any](w http.ResponseWriter, content T, err error) {
	w.Header().Set("Content-Type", "application/json")
	if err != nil {
		_ = json.NewEncoder(w).Encode(map[string]string{"error": err.Error()})
		return
	}
	_ = json.NewEncoder(w).Encode(content) // The page may have gone.
}

func refuseUnread(w http.ResponseWriter, err error) {
	http.Error(w, "The request cannot be read: "+err.Error(), http.StatusBadRequest)
}
