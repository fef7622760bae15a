package live_test

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/browsertest"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/tool/explore/answer"
	"github.com/quorum/quorum/internal/tool/explore/live"
	"github.com/quorum/quorum/internal/tool/explore/panel"
	"github.com/quorum/quorum/internal/tool/explore/tree"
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
	tree *tree.Tree
	// calls gets each task as it begins, if it has room.
	calls chan string

	mu sync.Mutex
	// watching is the position being searched, in which "kind" gets deeper at each look.
	watching *tree.Path
	depth    int
}

func lineOf(member string, at *tree.Path) tree.Line {
	var legal board.MoveList
	at.Position().LegalMoves(&legal)
	line := tree.Line{Value: 20, Depth: 3, Effort: time.Second, Moves: legal.Moves()[:1]}
	if at.Position().FEN() == board.StartFEN {
		moves := []string{"e4", "e5", "Nf3"}
		if member == "stern" {
			moves, line.Value = []string{"d4", "d5"}, 30
		}
		path, _ := tree.Place{Moves: moves}.Path()
		_, line.Moves = path.Moves()
	}
	return line
}

func hearAll(t *tree.Tree, at *tree.Path) error {
	return t.Do(func() {
		t.Edit(at).HearJudge("stern", []tree.Line{lineOf("stern", at)})
		t.Edit(at).Hear("kind", lineOf("kind", at))
		t.Edit(at).Hear(markup, lineOf(markup, at))
		t.BackUp(at)
	})
}

func (m *members) search(ctx context.Context, task string, at *tree.Path) error {
	task = strings.Join(append([]string{task}, at.Place().Moves...), " ")
	err := hearAll(m.tree, at)
	m.mu.Lock()
	m.watching, m.depth = at, 0
	m.mu.Unlock()
	select {
	case m.calls <- task:
	default:
	}
	switch {
	case task == "watch h2h4":
		return panel.ErrNobody
	case err == nil && task != "settle a2a4":
		<-ctx.Done()
	}
	return err
}

func (m *members) Watch(ctx context.Context, at *tree.Path) error { return m.search(ctx, "watch", at) }

func (m *members) Settle(ctx context.Context, at *tree.Path, _ time.Duration) error {
	return m.search(ctx, "settle", at)
}

func (m *members) Thoughts(at *tree.Path) []tree.Opinion {
	m.mu.Lock()
	defer m.mu.Unlock()
	thoughts := []tree.Opinion{{Member: "stern"}, {Member: "kind"}, {Member: markup}}
	if at == m.watching {
		m.depth++
		thoughts[1].Line = lineOf("kind", at)
		thoughts[1].Depth = m.depth
	}
	return thoughts
}

// served is a board that is being served, and its user.
type served struct {
	*testing.T
	*members
	address string
	stop    func()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newFile(t *testing.T) string { return filepath.Join(t.TempDir(), "a.tree") }

func serve(t *testing.T, file string, cfg config.Config, withMembers bool) served {
	t.Helper()
	opened, err := tree.Open(file, true)
	must(t, err)
	b, err := live.New(live.Setup{Title: markup, Tree: opened, Config: cfg, Say: func(message string) { t.Log(message) }}, tree.NewPath(board.Start()))
	must(t, err)
	server, err := live.Listen(0)
	must(t, err)
	s := served{T: t, members: &members{tree: opened, calls: make(chan string, 100)}, address: server.Address()}
	var searcher live.Searcher
	if withMembers {
		searcher = s.members
	}
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- server.Serve(ctx, b, searcher) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		must(t, <-ended)
		_ = opened.Close() // One test damages it.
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
		{text: "\ufeff[Event \"a\"]\r\n\r\n1. c4 -- 2. g3 *\r\n\r\n1. f4 *", line: "c4 |"},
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

func TestARestartLosesNothing(t *testing.T) {
	file := newFile(t)
	s := serve(t, file, trio, true)
	s.enter("1. c4 c5 (1... f5) 2. g3 g6")
	s.tell("settle", request{})
	s.tell("go", request{Ply: 1})
	killed, err := os.ReadFile(file) // as kill -9 would leave it
	must(t, err)
	s.stop()
	must(t, os.WriteFile(file, killed, 0o600))

	s = serve(t, file, trio, true)
	s.want(<-s.calls, "settle c2c4 c7c5 g2g3 g7g6")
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
	s.want(s.enter("f3 e5 g4 Qh4").Node.Ending, "checkmate")
}

func TestSteering(t *testing.T) {
	s := serve(t, newFile(t), trio, true)
	s.view()
	s.want(<-s.calls, "watch")
	s.enter("e4")
	s.want(<-s.calls, "watch e2e4")
	s.tell("settle", request{})
	s.want(<-s.calls, "settle e2e4")

	// To browse what is known does not disturb it. A new position gets a glance.
	s.want(s.tell("go", request{}).Search.Status, "Settling 1.e4: …")
	s.enter("g4")
	s.want(<-s.calls, "watch g2g4")
	s.want(lineText(s.tell("visit", request{})), "e4 |")
	s.want(<-s.calls, "settle e2e4")

	s.want(s.tell("pause", request{}).Search.Status, "Paused")
	s.enter("1. a4")
	s.tell("settle", request{})
	s.want(<-s.calls, "settle a2a4")
	s.want(s.awaitRest(), "Finished settling 1.a4…")

	s.enter("1. h4")
	s.want(<-s.calls, "watch h2h4")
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
		"verdicts": {func(c *config.Config) { c.Policy = voters.Cross }, "e4", "examined, White's chances…"},
		"script":   {func(c *config.Config) { c.Policy, c.Script = config.ScriptPolicy, script }, "d4", "a.star:2…"},
	} {
		t.Run(name, func(t *testing.T) {
			cfg := trio
			c.change(&cfg)
			s := serve(t, newFile(t), cfg, false)
			for _, moves := range [][]string{nil, {"e4"}, {"d4"}} {
				at, _ := tree.Place{Moves: moves}.Path()
				must(t, hearAll(s.tree, at))
			}
			node := s.view().Node
			s.want(node.Decision, "The vote: "+c.move)
			s.want(node.Reason, c.reason)
		})
	}
}

func TestAFaultOfTheTreeIsShown(t *testing.T) {
	s := serve(t, newFile(t), trio, true)
	s.tell("pause", request{})
	must(t, s.tree.Close()) // so that it cannot be written
	view := s.enter("e4")
	s.want(strings.Join(view.Warnings, ""), "Nothing more is searched or saved: …")
	if s.want(lineText(view), "e4 |"); view.Search != nil {
		t.Errorf("the page still offers to search: %+v", view.Search)
	}
}

func TestInBrowsers(t *testing.T) {
	explored, root := tree.New(), tree.NewPath(board.Start())
	for _, moves := range [][]string{nil, {"e4"}, {"d4"}} {
		at, _ := tree.Place{Moves: moves}.Path()
		must(t, hearAll(explored, at))
	}
	var exported bytes.Buffer
	must(t, explored.Do(func() { must(t, page.WriteTree(&exported, markup, live.Export(explored, answer.Read(explored, root)))) }))
	browsertest.Run(t, "live.test.js", map[string][]byte{"tree.html": exported.Bytes()}, serve(t, newFile(t), trio, true).address)
}
