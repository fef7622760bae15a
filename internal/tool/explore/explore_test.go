package explore_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/internal/tool/explore"
	"github.com/quorum/quorum/plugins/engine"
)

const (
	// poisoned has a pawn on d5 that the queen must not take.
	poisoned = "6k1/5ppp/4p3/3p4/8/8/5PPP/3Q2K1 w - - 0 1"
	// sacrifice has Black mate in two by giving the queen on e1.
	sacrifice = "4r1k1/4qppp/8/8/8/8/5PPP/3R2K1 b - - 0 1"
)

// study is a user's folder, with a committee of toys whose first is the master.
type study struct {
	*testing.T
	dir    string
	toys   []*toy.Engine
	stderr bytes.Buffer
}

func newStudy(t *testing.T, toys ...*toy.Engine) *study {
	return &study{T: t, dir: t.TempDir(), toys: toys}
}

func careful() *toy.Engine { return &toy.Engine{Name: "careful", Plies: 2} }
func greedy() *toy.Engine  { return &toy.Engine{Name: "greedy", Plies: 1} }

func (s *study) path(name string) string { return filepath.Join(s.dir, name) }

type edit = func(*explore.Job)

func at(fen, moves string) edit { return func(j *explore.Job) { j.Root = toy.Path(fen, moves) } }

func (s *study) importing(text string) edit {
	return func(j *explore.Job) { j.Imports = []string{toy.Write(s, s.path("lines.pgn"), text)} }
}

// explore runs a job as the command does by default, with growing effort, but on a fake clock.
func (s *study) explore(budget time.Duration, edits ...edit) (text string, err error) {
	s.Helper()
	synctest.Test(s.T, func(t *testing.T) {
		var stdout bytes.Buffer
		members := toy.Members(s.toys...)
		job := explore.Job{File: s.path("study.tree"), Force: true}
		job.Terms = explore.Terms{Config: members.Config, Start: members.Start, Budget: budget, Stdout: &stdout, Stderr: &s.stderr}
		for _, edit := range edits {
			edit(&job)
		}
		err, text = job.Run(t.Context()), stdout.String()
	})
	return text, err
}

func (s *study) words(budget time.Duration, edits ...edit) string {
	s.Helper()
	text, err := s.explore(budget, edits...)
	toy.Must(s, err)
	return text
}

func (s *study) result(budget time.Duration, edits ...edit) (r render.AnswerJSON) {
	s.Helper()
	toy.Must(s, json.Unmarshal([]byte(s.words(budget, append(edits, func(j *explore.Job) { j.JSON = true })...)), &r))
	return r
}

func TestAMoveIsRefutedAndItsProposerChangesItsMind(t *testing.T) {
	for _, limits := range []analysis.Limits{{}, {MoveTime: 50 * time.Millisecond}} {
		toy.Expect(t, newStudy(t, careful(), greedy()).words(3*time.Second, at(poisoned, ""), func(j *explore.Job) { j.Limits = limits }),
			"1.Qxd5 (-1.00) is refuted. Proposed by greedy.", "1.Qxd5 exd5", "greedy gave it +8.00, and changed its mind after 1.Qxd5 (-")
	}
}

func TestAMemberConvincesTheJudge(t *testing.T) {
	best := newStudy(t, careful(), &toy.Engine{Name: "long", Plies: 3}).result(time.Second, at(sacrifice, "")).Moves[0]
	if best.SAN != "Qe1+" || best.Mate == nil || *best.Mate != -2 || fmt.Sprint(best.Line, best.ProposedBy) != "[e7e1 d1e1 e8e1] [long]" {
		t.Errorf("best: %+v", best)
	}
}

func TestEffortGrowsAndTheBudgetIsKept(t *testing.T) {
	var times []time.Duration
	var began, last time.Time
	judge := greedy()
	judge.OnSearch = func(_ *board.Position, req engine.Request) error {
		if times, last = append(times, *req.Limits.MoveTime), time.Now(); began.IsZero() {
			began = last
		}
		return nil
	}
	newStudy(t, judge).words(time.Minute, at(poisoned, ""))
	early, late := slices.Min(times[:10]), slices.Min(times[len(times)-10:])
	if spent := last.Sub(began); late < 4*early || slices.Max(times) < 10*time.Second || spent < 55*time.Second || spent > time.Minute {
		t.Errorf("searches grew from %v to %v, the longest was %v, and the last began at %v", early, late, slices.Max(times), spent)
	}
}

func TestAFileResumesWithOtherMembersAndRoots(t *testing.T) {
	s := newStudy(t, greedy())
	first := s.result(time.Second, at(poisoned, ""))
	stored := toy.Read(t, s.path("study.tree"))
	if again := s.result(0); again.FEN != poisoned || again.Judge != "greedy" || again.Positions != first.Positions || again.Moves[0].Move != first.Moves[0].Move {
		t.Errorf("read back as %+v, want %+v", again, first)
	}
	if reply := s.result(0, at(poisoned, "1. Qxd5")); reply.Moves[0].SAN != "exd5" || toy.Read(t, s.path("study.tree")) != stored {
		t.Errorf("from another root: %+v, or reading changed the file", reply)
	}
	s.toys = []*toy.Engine{careful()}
	toy.Expect(t, s.words(time.Second), "1.Qxd5 (-1.00) is refuted. Proposed by greedy.", "The judge is careful.")
}

func TestTheTreeHearsOfMovesBeyondTheFirstIdeas(t *testing.T) {
	if moves := newStudy(t, greedy()).result(2*time.Minute, at("7k/7p/8/8/8/8/1K5P/8 w - - 0 1", "")).Moves; len(moves) < 8 {
		t.Errorf("%d of the 10 moves", len(moves))
	}
}

func TestAnExactAnswerEndsTheWork(t *testing.T) {
	s := newStudy(t, greedy())
	const forever = explore.Endless
	toy.Expect(t, s.words(forever, at(sacrifice, "Qe1+ Rxe1")), "Best is 2...Rxe1# (#-1)", "decided by checkmate")
	toy.Expect(t, s.words(forever, at(sacrifice, "Qe1+ Rxe1 Rxe1#")), "White is checkmated.")
	toy.Expect(t, s.words(forever, at("7k/8/8/8/8/8/8/KR6 b - - 99 80", "")), "(+0.00)", "decided by the fifty-move rule", "Nothing is in dispute.")
	tables := []string{testenv.SyzygyPath(t)}
	toy.Expect(t, s.words(forever, at("8/8/8/3k4/8/8/8/KR6 w - - 0 1", ""), func(j *explore.Job) { j.Config.Syzygy = tables }), "(White wins)", "decided by the endgame tables")
	toy.Expect(t, s.words(forever, at("8/8/8/4k3/8/8/8/1R2K3 w - - 84 120", ""), func(j *explore.Job) { j.Config.Syzygy = tables }), "Best is 120.", "not wins")
}

func TestTheGameBeforeTheRootCountsForRepetitions(t *testing.T) {
	root := at("7k/7p/8/8/8/8/8/KQ6 w - - 0 1", "Qb2+ Kg8 Qb1 Kh8 Qb2+ Kg8 Qb1")
	toy.Expect(t, newStudy(t, greedy()).words(time.Second, root), "Best is 4...Kh8 (+0.00)", "decided by repetition")
}

func TestEveryMoveOfTheUsersIsChecked(t *testing.T) {
	s := newStudy(t, careful())
	s.words(time.Second)
	games := s.importing("\ufeff1. d4 d5 2. Bh6 *\r\n\r\n[FEN \"" + poisoned + "\"]\r\n\r\n1. h3 (1. g3 h6 2. Qxd5) h6 *\r\n")
	toy.Expect(t, s.words(0, games), "of 8 checked. The rest need more budget.", "not No mistake")
	toy.Expect(t, s.words(5*time.Second, func(j *explore.Job) { j.PGN = s.path("out.pgn") }),
		"Your moves: 8 of 8 checked. Mistakes, the worst first: 1.g3 h6 2.Qxd5 (-1.00); better is", "From "+poisoned, "1.d4 d5 2.Bh6 (-3.00); better is")
	toy.Expect(t, toy.Read(t, s.path("out.pgn")), "Bh6 $4 {[%eval -3.00]")
	_, err := pgn.NewReader(strings.NewReader(toy.Read(t, s.path("out.pgn"))), "out.pgn", pgn.Options{}).Read()
	toy.Must(t, err)
	if worst := s.result(0).Yours.Mistakes[0]; worst.SAN != "Qxd5" || worst.Judgement != "blunder" || worst.FEN != "6k1/5pp1/4p2p/3p4/8/6P1/5P1P/3Q2K1 w - - 0 2" {
		t.Errorf("the worst mistake: %+v", worst)
	}
}

func TestImportsLoseNothingInSilence(t *testing.T) {
	s := newStudy(t, careful())
	toy.Expect(t, s.words(0, s.importing("1. e4 -- (1... c5 2. Nf3 d6 3. d4) (1... e6 2. d4 d5 3. Nc3) (1... e5 2. Ba6) *")), "0 of 11 checked")
	text, err := s.explore(0, s.importing("1. d4 Ke7 *\n\n1. c4 *\n"))
	toy.Expect(t, fmt.Sprint(text, err, &s.stderr), "0 of 13 checked", "could not be read", "lines.pgn:1")
}

func TestALineIsRemoved(t *testing.T) {
	s := newStudy(t, careful())
	removing := func(lines ...string) edit { return func(j *explore.Job) { j.Removals = lines } }
	_, err := s.explore(0, removing("e4"))
	toy.Expect(t, fmt.Sprint(err), "study.tree")
	toy.Expect(t, s.words(time.Second, s.importing("1. e4 c5 2. b4 (2. Nf3 d6) cxb4 3. a3 *"), at("", "e4 c5 b4")), "of 7 checked")
	for line, want := range map[string]string{"e4 c5 c3": "1.e4 c5 2.c3 is not in your lines", "e4 e4": "illegal", " ": "give the moves"} {
		_, err := s.explore(0, removing("e4 c5 Nf3", line))
		toy.Expect(t, fmt.Sprint(err), "--remove: ", want)
	}
	toy.Expect(t, s.words(0, removing("1. e4 c5 2. b4")), "of 4 checked", "2.Nf3", "not b4")
	toy.Expect(t, s.stderr.String(), "3 of your moves")
}

func TestExportsAreWrittenHoweverTheRunEnds(t *testing.T) {
	broken := &toy.Engine{Name: "broken", OnSearch: func(*board.Position, engine.Request) error { return errors.New("out of order") }}
	s := newStudy(t, broken, careful())
	toy.Expect(t, s.words(3*time.Second, at(poisoned, ""))+s.stderr.String(), "Best is", "so careful is the judge")

	s.toys = s.toys[:1]
	_, err := s.explore(time.Minute, func(j *explore.Job) { j.PGN, j.HTML = s.path("out.pgn"), s.path("out.html") })
	toy.Expect(t, fmt.Sprint(err), "no member can judge", "out of order")
	toy.Expect(t, toy.Read(t, s.path("out.pgn"))+toy.Read(t, s.path("out.html")), "[%eval ", "</html>")
}

func TestASuiteIsCounted(t *testing.T) {
	const mateInOne = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
	var stdout bytes.Buffer
	members := toy.Members(greedy())
	suite := explore.Suite{File: toy.Write(t, filepath.Join(t.TempDir(), "suite.epd"), mateInOne+" bm Ra8#;\n"+mateInOne+" bm Ra7;\n"+mateInOne+"\n")}
	suite.Terms = explore.Terms{Config: members.Config, Start: members.Start, Budget: time.Minute, Limits: analysis.Limits{Nodes: 1}, JSON: true, Stdout: &stdout, Stderr: t.Output()}
	toy.Must(t, suite.Run(t.Context()))
	toy.Expect(t, stdout.String(), `"suite": { "positions": 2, "committee": 1 }`)
}
