package web

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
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
	requestLimit = 64 << 20
	headerLimit  = 64 << 10
	// requestTime is how long a request may take to arrive, and closingTime how long one may delay the end.
	requestTime = 30 * time.Second
	closingTime = 200 * time.Millisecond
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

// Serve shows a store's root as a board until ctx ends, which is no error.
func (s *Server) Serve(ctx context.Context, setup Setup) error {
	return s.serve(ctx, newBoard(setup, s), page.WriteBoard, http.NewServeMux())
}

// serve adds a board to other routes, and serves them beneath the page that write makes.
func (s *Server) serve(ctx context.Context, b *liveBoard, write func(w io.Writer, title string, limit int) error, mux *http.ServeMux) error {
	defer b.finishSaving()
	var document bytes.Buffer
	if err := write(&document, b.Title, requestLimit); err != nil {
		return err
	}
	b.save()
	b.route(mux, document.Bytes())
	group, ctx := errgroup.WithContext(ctx)
	server := &http.Server{
		Handler: s.guard(mux), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadTimeout: requestTime, MaxHeaderBytes: headerLimit,
	}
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

func refuseSize(w http.ResponseWriter) {
	http.Error(w, fmt.Sprintf("A request may have at most %d MiB.", requestLimit>>20), http.StatusRequestEntityTooLarge)
}
