package web_test

import (
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/web"
)

func TestGuards(t *testing.T) {
	s := serve(t, newFile(t), trio, false)
	own, err := url.Parse(s.address)
	must(t, err)
	s.want(own.Hostname(), "127.0.0.1")
	const move = `{"text": "e4"}`
	huge := strings.Repeat(" ", 64<<20+1)
	for name, c := range map[string]struct {
		method, path, host, origin string
		body                       io.Reader
		status                     int
	}{
		"the page":          {path: own.Path, status: http.StatusOK},
		"without its slash": {path: strings.TrimSuffix(own.Path, "/"), status: http.StatusOK},
		"through a tunnel":  {path: own.Path + "view", host: "localhost:9", origin: "http://localhost:9", status: http.StatusOK},
		"no secret":         {path: "/", status: http.StatusForbidden},
		"part of it":        {path: own.Path[:9] + "/view", status: http.StatusForbidden},
		"an order without":  {method: "POST", path: "/enter", body: strings.NewReader(move), status: http.StatusForbidden},
		"another host":      {path: own.Path, host: "localhost.example", status: http.StatusForbidden},
		"another site":      {method: "POST", path: own.Path + "enter", origin: "http://site.example", body: strings.NewReader(move), status: http.StatusForbidden},
		"another port":      {method: "POST", path: own.Path + "enter", origin: "http://127.0.0.1:9", body: strings.NewReader(move), status: http.StatusForbidden},
		"a hidden origin":   {method: "POST", path: own.Path + "enter", origin: "null", body: strings.NewReader(move), status: http.StatusForbidden},
		"an order by GET":   {path: own.Path + "enter", body: strings.NewReader(move), status: http.StatusMethodNotAllowed},
		"a file":            {path: own.Path + "a.tree", status: http.StatusNotFound},
		"not JSON":          {method: "POST", path: own.Path + "enter", body: strings.NewReader("e4"), status: http.StatusBadRequest},
		"too large":         {method: "POST", path: own.Path + "enter", body: strings.NewReader(huge), status: http.StatusRequestEntityTooLarge},
		"of no stated size": {method: "POST", path: own.Path + "enter", body: io.MultiReader(strings.NewReader(huge)), status: http.StatusRequestEntityTooLarge},
	} {
		r, err := http.NewRequest(c.method, "http://"+own.Host+c.path, c.body)
		must(t, err)
		r.Header.Set("Expect", "100-continue") // so that a body which is refused at once is not sent
		if r.Host = c.host; c.origin != "" {
			r.Header.Set("Origin", c.origin)
		}
		response, err := http.DefaultClient.Do(r)
		must(t, err)
		text, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if response.StatusCode != c.status || response.Header.Get("Referrer-Policy") != "no-referrer" || strings.Contains(string(text), own.Path) {
			t.Errorf("%s: %s, %v, %.80q; want status %d", name, response.Status, response.Header, text, c.status)
		}
	}
	s.want(lineText(s.view()), "|")

	port, _ := strconv.Atoi(own.Port())
	if _, err := web.Listen(port, nil); err == nil || !strings.Contains(err.Error(), "cannot listen on port "+own.Port()) {
		t.Errorf("a second server on the port: %v", err)
	}
}
