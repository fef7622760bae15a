package web

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/quorum/quorum/internal/web/page"
)

const (
	// requestLimit is the most bytes in the body of a request, and headerLimit in the rest of it.
	// Browsers send all the cookies of a host to each of its ports.
	requestLimit = 1 << 20
	headerLimit  = 64 << 10
	// requestTime is how long a request may take to arrive, and closingTime how long one may delay the end.
	requestTime = 30 * time.Second
	closingTime = 200 * time.Millisecond
	// keptNotices is how many of the latest messages the page shows.
	keptNotices = 5
)

var (
	// ownHosts are the names that cannot be another site's. The port is free to differ, for a tunnel.
	ownHosts = []string{"127.0.0.1", "localhost", "::1"}

	safeHeaders = map[string]string{
		"Cache-Control":                "no-store",
		"Content-Security-Policy":      "frame-ancestors 'none'",
		"Cross-Origin-Resource-Policy": "same-origin",
		"Referrer-Policy":              "no-referrer",
		"X-Content-Type-Options":       "nosniff",
	}
)

// Server is a port on the loopback interface, and the secret that opens it.
type Server struct {
	listener net.Listener
	secret   string
	// say prints a message in the terminal.
	say func(message string)

	mu      sync.Mutex
	notices []string
}

// Listen takes a port, or for 0 any that is free. Any goroutine may call say.
func Listen(port int, say func(message string)) (*Server, error) {
	listener, err := net.Listen("tcp", netip.AddrPortFrom(netip.MustParseAddr(ownHosts[0]), uint16(port)).String())
	if refused := (*net.OpError)(nil); errors.As(err, &refused) {
		err = fmt.Errorf("cannot listen on port %d (%w); give another with --port, or none to take any that is free", port, refused.Err)
	}
	if err != nil {
		return nil, err
	}
	return &Server{listener: listener, secret: rand.Text(), say: say}, nil
}

// Address is what the user opens.
func (s *Server) Address() string { return fmt.Sprintf("http://%s/%s/", s.listener.Addr(), s.secret) }

// Close frees the port.
func (s *Server) Close() { s.listener.Close() }

// Notify shows a message in the terminal and on the page.
func (s *Server) Notify(message string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.notices, message) {
		s.say(message)
		s.notices = append(s.notices[max(len(s.notices)+1-keptNotices, 0):], message)
	}
}

func (s *Server) warnings() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.notices)
}

// Serve shows a store's root as a board until ctx ends, which is no error.
func (s *Server) Serve(ctx context.Context, setup Setup) error {
	b := newBoard(setup, s)
	defer b.audit.running.Wait()
	var document bytes.Buffer
	if err := page.WriteBoard(&document, b.Title, requestLimit); err != nil {
		return err
	}
	b.save()
	server := &http.Server{
		Handler:     s.guard(routes(b, document.Bytes())),
		ReadTimeout: requestTime, MaxHeaderBytes: headerLimit,
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	group.Go(func() error {
		<-ctx.Done()
		closing, cancel := context.WithTimeout(context.Background(), closingTime)
		defer cancel()
		_ = server.Shutdown(closing) // Close cuts off whoever is left.
		return server.Close()
	})
	if b.Searcher != nil {
		b.work(ctx)
	}
	return group.Wait()
}

// guard passes on the requests that come from the page itself and know the secret, with that cut from their path.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range safeHeaders {
			w.Header().Set(name, value)
		}
		secret, _, slashed := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch origins := r.Header.Values("Origin"); {
		case !slices.Contains(ownHosts, strings.ToLower((&url.URL{Host: r.Host}).Hostname())):
			http.Error(w, "This board answers only to 127.0.0.1 and localhost.", http.StatusForbidden)
		case len(origins) > 0 && !slices.Equal(origins, []string{"http://" + r.Host}):
			http.Error(w, "This board answers only to its own page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(secret), []byte(s.secret)) != 1:
			http.Error(w, "Open the whole address that quorum printed. It changes at each start.", http.StatusForbidden)
		case r.ContentLength > requestLimit:
			refuseSize(w)
		case !slashed:
			http.Redirect(w, r, "/"+secret+"/", http.StatusFound)
		default:
			http.StripPrefix("/"+secret, http.MaxBytesHandler(next, requestLimit)).ServeHTTP(w, r)
		}
	})
}

func routes(b *liveBoard, document []byte) http.Handler {
	respond := func(w http.ResponseWriter, act order, d details) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(b.respond(act, d)) // The page may have gone.
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(document)
	})
	mux.HandleFunc("GET /view", func(w http.ResponseWriter, _ *http.Request) { respond(w, nil, details{}) })
	for name, act := range orders {
		mux.HandleFunc("POST /"+name, func(w http.ResponseWriter, r *http.Request) {
			var d details
			switch err := decode(r.Body, &d); {
			case errors.As(err, new(*http.MaxBytesError)):
				refuseSize(w)
			case err != nil:
				http.Error(w, "The request cannot be read: "+err.Error(), http.StatusBadRequest)
			default:
				respond(w, act, d)
			}
		})
	}
	return mux
}

func decode(body io.Reader, d *details) error {
	text, err := io.ReadAll(body)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, d)
}

func refuseSize(w http.ResponseWriter) {
	http.Error(w, fmt.Sprintf("A request may have at most %d bytes.", requestLimit), http.StatusRequestEntityTooLarge)
}
