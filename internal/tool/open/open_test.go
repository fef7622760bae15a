package open_test

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/browsertest"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/open"
	"github.com/quorum/quorum/internal/web/page"
	"github.com/quorum/quorum/plugins/engine"
)

// markup is a name that must stay text.
const markup = "</script><b>&'); DROP TABLE games"

// week has Ann lose twice to 2.g4, win as Black, and look on at a game.
const week = `[White "Ann"] [Black "` + markup + `"] [Date "2024.03.01"] [ECO "A00"] 1. f3 {<i>oh</i>} e5 2. g4 Qh4# 0-1

[White "Ann"] [Black "Müller"] [Date "2024.04.02"] [ECO "A00"] 1. f3 e5 2. g4 Qh4# 0-1

[White "Cy"] [Black "Ann"] [Date "2024.04.03"] [Opening "Scandinavian"] 1. e4 d5 2. Qg4 Bxg4 0-1

[White "Cy"] [Black "Di"] [Date "2023.01.01"] 1. d4 d5 1/2-1/2
`

// stern sees what a move hangs, and that 2.g4 is mated and 2.e4 a little worse than 2.Nc3.
func stern() *toy.Engine {
	return &toy.Engine{Name: "stern", Plies: 2, Says: map[string]string{
		"f3 e5": "Nc3 0", "f3 e5 Nc3": "Nc6 0", "f3 e5 e4": "Nc6 20", "f3 e5 g4": "Qh4# #1", "f3 e5 b4": "Bxb4 100",
	}}
}

// app is a run of the command, and its user.
type app struct {
	testing.TB
	address string
	stop    func()
}

func start(tb testing.TB, file string, change func(*open.Job), toys ...*toy.Engine) app {
	tb.Helper()
	members := toy.Members(toys...)
	printed, stdout := io.Pipe()
	job := open.Job{File: file, Config: members.Config, Start: members.Start, Limits: results.Limits{Nodes: 100}, Stdout: stdout, Stderr: io.Discard}
	if change != nil {
		change(&job)
	}
	ctx, cancel := context.WithCancel(tb.Context())
	ended := make(chan error, 1)
	go func() {
		err := job.Run(ctx)
		stdout.CloseWithError(err)
		ended <- err
	}()
	address, err := bufio.NewReader(printed).ReadString('\n')
	a := app{tb, strings.TrimSpace(address), sync.OnceFunc(func() {
		cancel()
		toy.Must(tb, <-ended)
	})}
	tb.Cleanup(a.stop)
	toy.Must(tb, err)
	return a
}

func newFile(tb testing.TB) string { return filepath.Join(tb.TempDir(), "mine.tree") }

func withGames(tb testing.TB, text string) func(*open.Job) {
	return func(j *open.Job) { j.Games = []string{toy.Write(tb, filepath.Join(tb.TempDir(), "a.pgn"), text)} }
}

func (a app) post(path, body string) string {
	a.Helper()
	response, err := http.Post(a.address+path, "", strings.NewReader(body))
	toy.Must(a, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	toy.Must(a, err)
	return string(text)
}

func ask[T any](a app, path, body string) (answer T) {
	a.Helper()
	text := a.post(path, body)
	if strings.HasPrefix(text, `{"error"`) {
		a.Fatalf("%s: %s", path, text)
	}
	toy.Must(a, json.Unmarshal([]byte(text), &answer))
	return answer
}

// await asks until the status is as wanted.
func (a app) await(wanted func(page.AppStatus) bool) page.AppStatus {
	for ; ; time.Sleep(5 * time.Millisecond) {
		if status := ask[page.AppStatus](a, "status", "{}"); wanted(status) {
			return status
		}
	}
}

func (a app) reviewed() app {
	a.await(func(s page.AppStatus) bool { return s.Reviews.Text == "" })
	return a
}

// list spells the rows: number, the user's side, and for each review its blunders.
func (a app) list() string {
	list := ask[page.List](a, "list", "{}")
	text := list.Player + ":"
	for _, row := range list.Rows {
		text += fmt.Sprint(" ", row.Number, row.Side)
		for _, play := range row.Players {
			text += fmt.Sprint("/", play.Marks[0])
		}
	}
	return text
}

func (a app) want(got, want string) {
	a.Helper()
	if got != want {
		a.Errorf("got %q, want %q", got, want)
	}
}

func TestGamesAreReviewedListedAndSummedUp(t *testing.T) {
	file, searches := newFile(t), new(atomic.Int64)
	counted := stern()
	counted.OnSearch = func(*board.Position, engine.Request) error { searches.Add(1); return nil }
	a := start(t, file, withGames(t, week), counted).reviewed()
	const listed = "Ann: 3Black/0 2White/1 1White/1 4/0/0"
	a.want(a.list(), listed)
	sums := ask[page.Totals](a, "totals", "{}")
	toy.Expect(t, fmt.Sprint(sums.Repeated), "2. g4?? blunder", "Nc3 [2 1] [2 2]")
	var figures []string
	for _, chart := range sums.Charts {
		for _, figure := range chart.Figures {
			figures = append(figures, fmt.Sprint(figure.Name, figure.Games))
		}
	}
	a.want(strings.Join(figures, " "), "All games[3 2 1] As White[2 1] As Black[3] Opening[3 2 1] 2024-03[1] 2024-04[3 2] A00 1.f3 e5 2.g4 Qh4#[2 1] Scandinavian[3]")

	game := ask[page.Game](a, "game", `{"games": [3]}`)
	a.want(fmt.Sprint(game.Side, len(game.Positions[0].Playable), game.Positions[0].Judge), "Black20stern")
	toy.Expect(t, a.post("game", `{"games": [9]}`), "no game with that number")
	toy.Expect(t, a.post("games.pgn", `{"games": [1]}`), "<i>oh</i>", "g4 $4", "not Müller")
	toy.Expect(t, a.post("games.html", `{"games": [3, 2, 1]}`), `"games":[2,3],"plies":[2,2]`, "not "+markup, "not connect-src")

	// The annotated copy is the same games, and a restart searches nothing.
	toy.Expect(t, a.post("add?name=copy", a.post("games.pgn", `{"games": [1, 2, 3, 4]}`)), "copy: 0 new games, 4 that you had already")
	a.reviewed().stop()
	before := searches.Load()
	a = start(t, file, nil, counted)
	if a.want(a.list(), listed); searches.Load() != before {
		t.Errorf("%d more searches", searches.Load()-before)
	}
	a.post("player", `{"text": "cy"}`)
	a.stop()

	// Another judge's opinion replaces the first's.
	gate, blind := make(chan struct{}), &toy.Engine{Name: "blind"}
	blind.OnSearch = func(*board.Position, engine.Request) error { <-gate; return nil }
	a = start(t, file, nil, blind)
	a.want(a.list(), "cy: 3White 2 1 4White")
	a.want(a.post("totals", "{}"), "{}\n")
	close(gate)
	toy.Expect(t, a.reviewed().list(), "cy: 3White/0 ")
}

func TestFilesAreAddedAndGamesRemoved(t *testing.T) {
	a := start(t, newFile(t), nil, stern())
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, err := io.WriteString(zipper, "[White \"M\xfcller\"] 1. e4 *\n\n1. e5 *\n\n1. d4 Ke7 *\n\n[White \"Nobody\"] *\n")
	toy.Must(t, errors.Join(err, zipper.Close()))
	report := ask[page.Report](a, "add?name="+url.QueryEscape(markup), packed.String())
	a.want(report.Text, markup+": 2 new games, 1 left out for having no move.")
	toy.Expect(t, fmt.Sprint(report.Faults), "skipped "+markup+":3: ", ":5: ", "the rest of that line")
	toy.Expect(t, a.post("list", "{}"), "Müller")
	toy.Expect(t, a.post("add?name=a.jpg", "\x00\xff\xd8"), "a.jpg")

	toy.Expect(t, a.post("discard", `{"games": [1, 7]}`), "Removed 1 game.")
	a.want(a.reviewed().list(), ": 2/0")
	toy.Expect(t, a.post("restore", "{}"), "Put back 1 game.")
	a.want(a.reviewed().list(), ": 3/0 2/0")
}

func TestTheBoardComesBeforeTheReviewsWhichCanBeStopped(t *testing.T) {
	a := start(t, newFile(t), func(j *open.Job) {
		withGames(t, week)(j)
		j.Limits = results.Limits{MoveTime: time.Hour}
	}, stern())
	text := func(want string) {
		a.await(func(s page.AppStatus) bool { return s.Reviews.Text == want+": 0 of 4 games done" })
	}
	a.await(func(s page.AppStatus) bool { return s.Reviews.Game == 3 })
	a.post("enter", `{"text": "c4"}`)
	a.post("settle", "{}")
	text("Reviews wait")
	toy.Expect(t, ask[page.AppStatus](a, "leave", "{}").Search.Status, "Settling 1.c4")
	a.post("game", `{"games": [1]}`)
	a.post("pause", "{}")
	a.await(func(s page.AppStatus) bool { return s.Reviews.Game == 1 })
	a.post("stop", "{}")
	text("Stopped")
	a.await(func(s page.AppStatus) bool { return s.Reviews.Game == 0 })
	a.post("resume", "{}")
	text("Reviewing")
}

func (a app) answer(e page.Exercise, moves string) page.Exercise {
	a.Helper()
	return ask[page.Exercise](a, "answer", fmt.Sprintf(`{"from": %q, "moves": [%s]}`, e.Position.FEN, moves))
}

func TestAFailedExerciseComesBack(t *testing.T) {
	file := newFile(t)
	a := start(t, file, withGames(t, week), stern()).reviewed()
	set := ask[page.Exercise](a, "exercise", "{}")
	toy.Expect(t, fmt.Sprint(set.Place, set.Position.Notes, set.Counts), "2.2", "you played g4??", "2 times", "0 to repeat · 1 new")
	wrong := a.answer(set, `"b2b4"`)
	toy.Expect(t, fmt.Sprint(wrong.State, wrong.Position.Notes, wrong.Position.Review), "wrong", "b4 loses 9.1%", "Bxb4", "not Nc3")
	a.want(a.answer(set, `"b1c3"`).State, "right") // Only the first answer counts.
	a.stop()

	a = start(t, file, nil, stern())
	set = ask[page.Exercise](a, "exercise", "{}")
	a.want(set.Place+" "+set.Counts, "2.2 1 to repeat · 0 new · 0 solved")
	toy.Expect(t, a.post("answer", `{"from": "elsewhere"}`), "another exercise")
	right := a.answer(set, `"e2e4"`)
	toy.Expect(t, fmt.Sprint(right.State, right.Position.Notes, right.Counts), "right", "e4 loses only 1.8%", "1 solved")
	toy.Expect(t, a.post("exercise", "{}"), "All are solved", "1 solved")
}

func TestARepertoireIsPractised(t *testing.T) {
	a := start(t, newFile(t), nil, stern())
	const next = `{"text": "repertoire"}`
	toy.Expect(t, a.post("exercise", next), "no repertoire")
	toy.Expect(t, a.post("add?side=black&name=a.pgn", "1. e4 (1. d4 e5) c5 *"), "2 new moves for your repertoire as Black")
	set := ask[page.Exercise](a, "exercise", next)
	a.want(set.Steps[0].SAN+" "+set.Counts, "d4 0 to repeat · 2 new · 0 solved")
	toy.Expect(t, fmt.Sprint(a.answer(set, `"e7e5"`).Position.Notes), "e5 loses", "your repertoire's move")
	set = ask[page.Exercise](a, "exercise", next)
	toy.Expect(t, fmt.Sprint(a.answer(set, `"e7e6"`).Position.Notes), "e6 is best", "Your repertoire has c5")
	set = ask[page.Exercise](a, "exercise", next)
	a.want(set.Steps[0].SAN+" "+a.answer(set, "").State, "d4 shown")

	// Once the file is mended, its old move is no longer the repertoire's.
	toy.Expect(t, a.post("add?side=black&name=a.pgn", "1. e4 (1. d4 d5) c5 *"), "1 new move for", "Dropped 1 move")
	toy.Expect(t, a.post("add?side=black&name=a.pgn", "no game"), "holds no game")
	set = ask[page.Exercise](a, "exercise", next)
	toy.Expect(t, fmt.Sprint(a.answer(set, "").Position.Notes), "Your repertoire has d5.")
}

func TestAWarningGoesWhenItIsMended(t *testing.T) {
	var mended atomic.Bool
	a := start(t, newFile(t), nil, stern(), &toy.Engine{Name: "late", OnStart: func() error {
		if mended.Load() {
			return nil
		}
		return errors.New("is missing")
	}})
	status := a.await(func(s page.AppStatus) bool { return s.Warnings != nil })
	toy.Expect(t, fmt.Sprint(status.Warnings), "late", "is missing")
	mended.Store(true)
	if status = a.await(func(s page.AppStatus) bool { return s.Warnings == nil }); status.Notices != nil {
		t.Errorf("the page still says %q", status.Notices)
	}
}

func TestEveryRouteIsGuarded(t *testing.T) {
	a := start(t, newFile(t), withGames(t, week), stern())
	own, err := url.Parse(a.address)
	toy.Must(t, err)
	routes := "status leave stop resume list totals game player add discard restore games.pgn games.html exercise answer load remove undo dismiss tree.pgn tree.html"
	for route := range strings.FieldsSeq(routes) {
		for name, c := range map[string]struct {
			spoil  func(*http.Request)
			status int
		}{
			"no secret":    {func(r *http.Request) { r.URL.Path = "/" + route }, http.StatusForbidden},
			"another host": {func(r *http.Request) { r.Host = "site.example" }, http.StatusForbidden},
			"another site": {func(r *http.Request) { r.Header.Set("Origin", "http://site.example") }, http.StatusForbidden},
			"by GET":       {func(r *http.Request) { r.Method = http.MethodGet }, http.StatusMethodNotAllowed},
			"as the page":  {func(r *http.Request) { r.Header.Set("Origin", "http://"+own.Host) }, http.StatusOK},
		} {
			r, err := http.NewRequest(http.MethodPost, a.address+route, strings.NewReader("{}"))
			toy.Must(t, err)
			c.spoil(r)
			response, err := http.DefaultClient.Do(r)
			toy.Must(t, err)
			if response.Body.Close(); response.StatusCode != c.status || response.Header.Get("Referrer-Policy") != "no-referrer" {
				t.Errorf("%s, %s: %s", route, name, response.Status)
			}
		}
	}
}

func TestInBrowsers(t *testing.T) {
	// Each browser, at each size, uses up an application of its own.
	var addresses []string
	for range 4 {
		addresses = append(addresses, start(t, newFile(t), nil, stern()).address)
	}
	saved := start(t, newFile(t), withGames(t, week), stern()).reviewed().post("games.html", `{"games": [1, 2, 3, 4]}`)
	browsertest.Run(t, "open.test.js", map[string][]byte{"week.pgn": []byte(week + "\n1. e5 *\n"), "saved.html": []byte(saved)}, addresses...)
}
