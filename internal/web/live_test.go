package web_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/annotate"
	"github.com/quorum/quorum/internal/analysis/explore"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/browsertest"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/web"
	"github.com/quorum/quorum/internal/web/page"
	"github.com/quorum/quorum/voters"
)

// markup is a name that must stay text.
const markup = "</script><b>&"

// trio has a master that the others outvote.
var trio = config.Config{
	Policy: voters.Majority, Master: "stern",
	Engines: []config.Engine{{Name: "stern", Weight: 1}, {Name: "kind", Weight: 1}, {Name: markup, Weight: 1}},
}

// members stand in for the trio. In the starting position "stern" is for 1.d4 and the others for 1.e4,
// and elsewhere all are for the first legal move. They fail after 1.h4, and finish settling 1.a4 at once.
type members struct {
	store     *store.Store
	explorer  *explore.Explorer
	committee *review.Committee
	// calls gets each task as it begins, if it has room.
	calls chan string

	mu sync.Mutex
	// watching is the position being searched, in which "kind" gets deeper at each look.
	watching analysis.Position
	depth    int
}

func open(t *testing.T, file string, cfg config.Config) *members {
	t.Helper()
	opened, err := session.Members{Config: cfg, Notify: func(string) {}}.Open(file, store.Write)
	must(t, err)
	t.Cleanup(func() { _ = opened.Close() }) // Some tests have closed it.
	for _, member := range trio.Engines {
		_, err := opened.Store.Engine(member.Name, "", member.Name)
		must(t, err)
	}
	places := opened.Store.Places()
	places.Root = toy.Path("", "")
	must(t, errors.Join(opened.Store.SetJudge(1), opened.Store.SetPlaces(places)))
	return &members{store: opened.Store, explorer: opened.Explorer(), committee: opened.Committee(), calls: make(chan string, 100)}
}

func searchOf(member int, at analysis.Position) *analysis.Search {
	lines := []analysis.Line{{Score: 20, Depth: 3, PV: analysis.LegalMoves(&at.Board)[:1]}}
	if at.Board.FEN() == board.StartFEN {
		lines = toy.Lines(&at.Board, []string{"d4 d5 30", "e4 e5 Nf3 20"}[min(member, 1)])
	}
	return &analysis.Search{Engine: analysis.EngineID(member + 1), Lines: lines}
}

func (m *members) hearAll(at analysis.Position) (err error) {
	for member := range trio.Engines {
		err = m.store.AddSearch(at, searchOf(member, at))
	}
	return err
}

// steered are the lines that tests expect the members at.
var steered = []string{"", "e4", "g4", "a4", "h4", "c4 c5 g3 g6"}

func (m *members) search(ctx context.Context, task string, at analysis.Position) error {
	for _, moves := range steered {
		if toy.Path("", moves).Position().Key() == at.Key() {
			task = strings.TrimSpace(task + " " + moves)
		}
	}
	err := m.hearAll(at)
	m.mu.Lock()
	m.watching, m.depth = at, 0
	m.mu.Unlock()
	select {
	case m.calls <- task:
	default:
	}
	switch {
	case task == "watch h4":
		return errors.New("no member is left")
	case err == nil && task != "settle a4":
		<-ctx.Done()
	}
	return err
}

func (m *members) Watch(ctx context.Context, at analysis.Position) error {
	return m.search(ctx, "watch", at)
}

func (m *members) Settle(ctx context.Context, at analysis.Position, _ time.Duration) error {
	return m.search(ctx, "settle", at)
}

func (*members) Members() []string { return []string{"stern", "kind", markup} }

func (*members) Down(string) error { return nil }

func (m *members) Thinking(member string, at analysis.Position) *analysis.Search {
	m.mu.Lock()
	defer m.mu.Unlock()
	if member != "kind" || at.Key() != m.watching.Key() {
		return nil
	}
	search := searchOf(1, at)
	m.depth++
	search.Lines[0].Depth = m.depth
	return search
}

// served is a board that is being served, and its user.
type served struct {
	*testing.T
	*members
	address string
	stop    func()
}

var must = toy.Must

func newFile(t *testing.T) string { return filepath.Join(t.TempDir(), "a.tree") }

func serve(t *testing.T, file string, cfg config.Config, withMembers bool) served {
	t.Helper()
	server, err := web.Listen(0, func(message string) { t.Log(message) })
	must(t, err)
	s := served{T: t, members: open(t, file, cfg), address: server.Address()}
	setup := web.Setup{Title: markup, Explorer: s.explorer, Committee: s.committee}
	if withMembers {
		setup.Searcher = s.members
	}
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- server.Serve(ctx, setup) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		must(t, <-ended)
	})
	t.Cleanup(s.stop)
	return s
}

func (s served) read(response *http.Response, err error) (view page.View) {
	s.Helper()
	must(s.T, err)
	defer response.Body.Close()
	must(s.T, json.NewDecoder(response.Body).Decode(&view))
	return view
}

func (s served) view() page.View { return s.read(http.Get(s.address + "view")) }

type request struct {
	Ply   int      `json:"ply"`
	From  string   `json:"from"`
	Moves []string `json:"moves"`
	Text  string   `json:"text"`
}

func (s served) tell(order string, r request) page.View {
	body, _ := json.Marshal(r)
	return s.read(http.Post(s.address+order, "application/json", bytes.NewReader(body)))
}

func (s served) enter(text string) page.View { return s.tell("enter", request{Text: text}) }

// want checks that a text is another, or holds it if that ends in "…".
func (s served) want(got, want string) {
	s.Helper()
	if part, loose := strings.CutSuffix(want, "…"); got != want && (!loose || !strings.Contains(got, part)) {
		s.Errorf("got %q, want %q", got, want)
	}
}

// awaitRest asks until the members are at rest, and returns what the page says of that.
func (s served) awaitRest() string {
	for {
		if search := s.view().Search; search.Doing == "resting" {
			return search.Status
		}
	}
}

// lineText spells a view's line, with a bar after the position shown.
func lineText(view page.View) string {
	words := []string{}
	for _, step := range view.Steps {
		words = append(words, step.SAN)
	}
	return strings.TrimSpace(strings.Join(words[:view.Ply], " ") + " | " + strings.Join(words[view.Ply:], " "))
}

// movesText lists the tree's moves in a view, with who proposed them.
func movesText(view page.View) string {
	var moves []string
	for _, move := range view.Node.Moves {
		moves = append(moves, move.Name+": "+move.Note)
	}
	return strings.Join(moves, "; ")
}

func TestEntry(t *testing.T) {
	const ending = "4k3/P7/8/8/8/8/8/4K3 w - - 0 1"
	for _, c := range []struct{ text, line, start, refusal string }{
		{text: "Nf3", line: "e4 e5 Nf3 |"},
		{text: " nf3\n", line: "e4 e5 Nf3 |"},
		{text: "bc4", line: "e4 e5 Bc4 |"},
		{text: "b4", line: "e4 e5 b4 |"},
		{text: "g1f3", line: "e4 e5 Nf3 |"},
		{text: "2. Nf3 Nc6", line: "e4 e5 Nf3 Nc6 |"},
		{text: "Nf3 Nc6 Bb5", line: "e4 e5 Nf3 Nc6 Bb5 |"},
		{text: "1. d4 d5 (1... f5) 2. c4", line: "d4 d5 c4 |"},
		{text: "\ufeff[Event \"a\"]\r\n\r\n1. c4 -- 2. g3 *\r\n\r\n1. f4 *", line: "g3 |"},
		{text: "[FEN \"" + ending + "\"]\n\n1. a8=N *", line: "a8=N |", start: ending},
		{text: ending, line: "|", start: ending},
		{text: "4k3/P7/8/8/8/8/8/4K3 w - - bm a8=Q;", line: "|", start: ending},
		{text: strings.TrimSuffix(ending, " 0 1"), line: "|", start: ending},
		{text: "4k3/P7/8/8/8/8/8/4K3 w - - x y", refusal: "FEN …"},
		{text: "Ke3", refusal: `move "Ke3" is illegal here`},
		{text: "0-0", refusal: `move "0-0" is illegal here`},
		{text: "Nf3 Nf3", refusal: `"Nf3" is illegal…`},
		{text: "hello", refusal: "is not a move…"},
		{text: " ", refusal: "holds no move…"},
		{text: "4k3/P7/8/8/8/8/4K3 w - - 0 1", refusal: "ranks…"},
		{text: "8/8/8/8/8/8/8/4K3 w - - 0 1", refusal: "king…"},
		{text: ending + "\n" + ending, refusal: "one FEN…"},
		{text: "[Event \"a\"]\n1. c4 *\n\n[Event \"b\"]\n1. c5 *", refusal: "line 5: …"},
		{text: "1. " + strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 1001), refusal: "at most 4000 plies…"},
	} {
		t.Run(c.text[:min(len(c.text), 30)], func(t *testing.T) {
			s := serve(t, newFile(t), trio, false)
			s.enter("e4 e5")
			view := s.enter(c.text)
			if s.want(view.Refusal, c.refusal); c.refusal != "" {
				s.want(lineText(view), "e4 e5 |")
				s.want(movesText(s.tell("go", request{})), "e4: you")
				return
			}
			if s.want(lineText(view), c.line); c.start != "" {
				s.want(view.Start, c.start)
			}
		})
	}
}

func TestMovesFromTheFirstGoOnFromThePositionIfOnlyThereTheyAreLegal(t *testing.T) {
	const ending = "4k3/P7/8/8/8/8/4P3/4K3 w - - 0 "
	for _, c := range []struct{ fen, text, start, line, refusal string }{
		{fen: ending + "40", text: "1. a8=Q+ Ke7", start: ending + "40", line: "a8=Q+ Ke7 |"},
		{fen: ending + "40", text: "1. e4 Kd7 2. a8=N", start: ending + "40", line: "e4 Kd7 a8=N |"},
		{fen: ending + "40", text: "1. e4", start: board.StartFEN, line: "e4 |"},
		{fen: ending + "1", text: "1. e4", start: ending + "1", line: "e4 |"},
		{fen: ending + "1", text: "1. d4 d5", start: board.StartFEN, line: "d4 d5 |"},
		{fen: ending + "40", text: "1. a8=Q+ Kf8", start: ending + "40", line: "|", refusal: `"Kf8" is illegal…`},
	} {
		s := serve(t, "", trio, false)
		s.enter(c.fen)
		view := s.enter(c.text)
		s.want(view.Start+" "+lineText(view), c.start+" "+c.line)
		s.want(view.Refusal, c.refusal)
	}
}

func TestALargePasteIsImported(t *testing.T) {
	s := serve(t, "", trio, false)
	filler := "1. e4 {" + strings.Repeat("long ", 20_000) + "} *\n\n"
	s.want(lineText(s.enter(strings.Repeat(filler, 11)+"1. b3 *")), "e4 |")
	s.stop() // which waits for the games to be added
	if moves := s.store.CountUserMoves(); moves != 2 {
		t.Errorf("the tree has %d moves", moves)
	}
}

func TestALineIsRemovedAndPutBack(t *testing.T) {
	s := serve(t, "", trio, false)
	s.enter("1. e4 c5 2. b4 (2. Nf3) cxb4")
	at := s.tell("go", request{Ply: 3}).Steps[2].FEN
	s.want(s.tell("remove", request{From: board.StartFEN}).Refusal, "moved on…")
	view := s.tell("remove", request{From: at})
	s.want(lineText(view)+" "+movesText(view)+" "+view.Removed, "e4 c5 | Nf3: you Removed 2.b4: 2 moves of yours.")
	view = s.tell("undo", request{})
	s.want(lineText(view)+" "+movesText(view)+view.Removed, "e4 c5 b4 | cxb4 cxb4: you")
	s.want(s.tell("undo", request{}).Refusal, "nothing has been removed")

	view = s.tell("load", request{From: board.StartFEN, Moves: []string{"d2d4"}})
	s.want(s.tell("remove", request{From: view.Steps[0].FEN}).Refusal, "1.d4 is not in your lines")
}

func TestARestartLosesNothing(t *testing.T) {
	file := newFile(t)
	s := serve(t, file, trio, true)
	s.enter("1. c4 c5 (1... f5) 2. g3 g6")
	s.tell("settle", request{})
	s.tell("go", request{Ply: 1})
	killed := newFile(t) // as kill -9 would leave it
	s.store.Lock()
	toy.Write(t, killed, toy.Read(t, file))
	toy.Write(t, killed+"-wal", toy.Read(t, file+"-wal"))
	s.store.Unlock()

	s = serve(t, killed, trio, true)
	s.want(<-s.calls, "settle c4 c5 g3 g6")
	s.want(lineText(s.view()), "c4 | c5 g3 g6")
	s.want(movesText(s.view()), "f5: you…")
}

func TestTheLine(t *testing.T) {
	s := serve(t, newFile(t), trio, false)
	s.want(lineText(s.tell("line", request{From: board.StartFEN, Moves: []string{"e2e4", "e7e5"}})), "e4 e5 |")
	s.want(s.tell("play", request{From: board.StartFEN, Moves: []string{"d2d4"}}).Refusal, "moved on…")
	s.want(lineText(s.tell("go", request{Ply: 99})), "e4 e5 |")
	s.want(movesText(s.tell("go", request{Ply: -1})), "") // A member's line is not the user's.
	s.want(s.tell("play", request{From: board.StartFEN, Moves: []string{"e2e5"}}).Refusal, "illegal…")
	s.want(lineText(s.enter("e4")), "e4 | e5")
	s.want(lineText(s.enter("c5")), "e4 c5 |")
	s.want(lineText(s.tell("new", request{})), "|")
	s.want(s.tell("settle", request{}).Refusal, "--budget 0…")
	s.want(s.enter("f3 e5 g4 Qh4").Node.Ending, "Checkmate")
}

func TestSteering(t *testing.T) {
	s := serve(t, newFile(t), trio, true)
	s.view()
	s.want(<-s.calls, "watch")
	s.enter("e4")
	s.want(<-s.calls, "watch e4")
	s.tell("settle", request{})
	s.want(<-s.calls, "settle e4")

	// To browse what is known does not disturb it. A new position gets a glance.
	s.want(s.tell("go", request{}).Search.Status, "Settling 1.e4: …")
	s.enter("g4")
	s.want(<-s.calls, "watch g4")
	s.want(lineText(s.tell("visit", request{})), "e4 |")
	s.want(<-s.calls, "settle e4")

	s.want(s.tell("pause", request{}).Search.Status, "Paused")
	s.enter("1. a4")
	s.tell("settle", request{})
	s.want(<-s.calls, "settle a4")
	s.want(s.awaitRest(), "Finished settling 1.a4…")

	s.enter("1. h4")
	s.want(<-s.calls, "watch h4")
	s.want(s.awaitRest(), "Stopped: no member is left…")
	s.tell("go", request{})
	s.want(<-s.calls, "watch")
}

func TestTheVote(t *testing.T) {
	script := filepath.Join(t.TempDir(), "a.star")
	must(t, os.WriteFile(script, []byte("def decide(round):\n    return 1 // 0\n"), 0o600))
	for name, c := range map[string]struct {
		change       func(*config.Config)
		move, reason string
	}{
		"majority": {func(*config.Config) {}, "e4", "By majority: …"},
		"master":   {func(c *config.Config) { c.Policy = voters.Master }, "d4", "By master: …"},
		"phase":    {func(c *config.Config) { c.Phases = []config.Phase{{MaxPieces: 32, Members: []string{"stern"}}} }, "d4", "By majority: …"},
		"verdicts": {func(c *config.Config) { c.Policy = voters.Cross }, "d4", "examined, White's chances…"},
		"script":   {func(c *config.Config) { c.Policy, c.Script = config.ScriptPolicy, script }, "d4", "the script failed…"},
	} {
		t.Run(name, func(t *testing.T) {
			cfg := trio
			c.change(&cfg)
			s := serve(t, newFile(t), cfg, false)
			s.hearOpenings(t)
			node := s.view().Node
			s.want(node.Decision, "The vote: "+c.move)
			s.want(node.Reason, c.reason)
		})
	}
}

func TestAFaultOfTheTreeIsShown(t *testing.T) {
	s := serve(t, newFile(t), trio, true)
	s.tell("pause", request{})
	must(t, s.store.Close()) // so that it cannot be written
	view := s.enter("e4")
	s.want(strings.Join(view.Warnings, ""), "Nothing more is searched or saved: …")
	if s.want(lineText(view), "e4 |"); view.Search != nil {
		t.Errorf("the page still offers to search: %+v", view.Search)
	}
}

func (m *members) hearOpenings(t *testing.T) {
	for _, moves := range []string{"", "e4", "d4"} {
		must(t, m.hearAll(toy.Path("", moves).Position()))
	}
}

func (m *members) export(t *testing.T) []byte {
	var exported bytes.Buffer
	must(t, web.WriteTree(&exported, markup, m.explorer, m.explorer.Answer(toy.Path("", "")), m.explorer.Audit()))
	return exported.Bytes()
}

func TestEveryViewOfATreeHasTheSameValues(t *testing.T) {
	s := serve(t, newFile(t), trio, false)
	for _, moves := range []string{"", "d4", "d4 a6", "d4 a6 Na3", "e4"} {
		must(t, s.hearAll(toy.Path("", moves).Position()))
	}
	_, text, _ := strings.Cut(string(s.export(t)), `>{"start"`)
	var exported page.Tree
	must(t, json.NewDecoder(strings.NewReader(`{"start"`+text)).Decode(&exported))
	outline, _ := s.explorer.Outline(toy.Path("", "").Position(), 100)
	var game strings.Builder
	must(t, annotate.WriteTree(&game, s.explorer.Tree, toy.Path("", ""), outline))
	plies := 0
	for key, live := exported.Root, s.view(); key != ""; plies++ {
		for i, move := range exported.Nodes[key].Moves {
			s.want(move.Name+move.Value.Score, live.Node.Moves[i].Name+live.Node.Moves[i].Value.Score)
			toy.Expect(t, game.String(), move.Name+" {[%eval "+strings.TrimPrefix(move.Value.Score, "+")+"]")
		}
		best := exported.Nodes[key].Moves[0]
		key, live = best.Next, s.enter(best.Name)
	}
	if plies < 2 {
		t.Errorf("the page has %d plies", plies)
	}
}

func TestALargeTreeIsCut(t *testing.T) {
	m, random := open(t, "", trio), rand.New(rand.NewPCG(1, 2))
	for range 300 {
		for at := toy.Path("", ""); at.Ply() < 25 && at.Board().HasLegalMove(); {
			moves := analysis.LegalMoves(at.Board())
			at = at.After(moves[random.IntN(len(moves))])
			must(t, m.store.AddPlayed(at))
		}
	}
	toy.Expect(t, string(m.export(t)), "This page has the 5000 positions")
}

func TestInBrowsers(t *testing.T) {
	explored := open(t, "", trio)
	explored.hearOpenings(t)
	browsertest.Run(t, "live.test.js", map[string][]byte{"tree.html": explored.export(t)}, serve(t, newFile(t), trio, true).address)
}
