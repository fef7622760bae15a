package explore_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/internal/tool/explore"
	"github.com/quorum/quorum/internal/tool/explore/panel"
)

const (
	// poisoned has a pawn on d5 that the queen must not take.
	poisoned = "6k1/5ppp/4p3/3p4/8/8/5PPP/3Q2K1 w - - 0 1"
	// sacrifice has Black mate in two by giving the queen on e1.
	sacrifice = "4r1k1/4qppp/8/8/8/8/5PPP/3R2K1 b - - 0 1"
)

func TestARivalsMoveIsRefutedAndItChangesItsMind(t *testing.T) {
	s := newStudy(t, toy{name: "careful", plies: 2}, toy{name: "greedy", plies: 1})
	s.wantAll(s.words(60, poisoned, ""),
		"1.Qxd5 (-1.00) is refuted. Proposed by greedy.", "1.Qxd5 exd5", "greedy gave it +8.00, and changed its mind after 1.Qxd5 (-")
}

func TestARivalConvincesTheJudge(t *testing.T) {
	s := newStudy(t, toy{name: "short", plies: 2}, toy{name: "long", plies: 3})
	best := s.result(40, sacrifice, "").Moves[0]
	if best.SAN != "Qe1+" || best.Mate == nil || *best.Mate != -2 || !slices.Equal(best.Line, []string{"e7e1", "d1e1", "e8e1"}) ||
		!slices.Equal(best.ProposedBy, []string{"long"}) {
		t.Errorf("best: %+v", best)
	}
}

func TestAFileResumesWithOtherMembersAndRoots(t *testing.T) {
	s := newStudy(t, toy{name: "careful", plies: 2}, toy{name: "greedy", plies: 1})
	first := s.result(30, poisoned, "")
	stored := s.read("study.tree")
	if again := s.result(0, "", ""); again.FEN != poisoned || again.Positions != first.Positions || again.Moves[0].Move != first.Moves[0].Move {
		t.Errorf("read back as %+v, want %+v", again, first)
	}
	if reply := s.result(0, poisoned, "1. Qxd5"); reply.Moves[0].SAN != "exd5" {
		t.Errorf("from another root: %+v", reply)
	}
	if s.read("study.tree") != stored {
		t.Error("reading changed the file")
	}
	s.toys = []toy{{name: "other", plies: 2}}
	s.wantAll(s.words(30, "", ""), "Proposed by greedy")
	if more := s.result(0, "", "").Positions; more <= first.Positions {
		t.Errorf("%d positions after %d", more, first.Positions)
	}
}

func TestTheTreeHearsOfMovesBeyondTheFirstIdeas(t *testing.T) {
	for _, deaf := range []bool{false, true} {
		s := newStudy(t, toy{name: "only", plies: 1, deaf: deaf})
		if moves := s.result(200, "7k/7p/8/8/8/8/1K5P/8 w - - 0 1", "").Moves; len(moves) < 8 {
			t.Errorf("deaf=%v: %d of the 10 moves", deaf, len(moves))
		}
	}
}

func TestAnExactAnswerEndsTheWork(t *testing.T) {
	s := newStudy(t, toy{name: "only", plies: 1})
	forever := func(job *explore.Job) { job.Budget, job.MoveTime = time.Hour, 0 }
	s.wantAll(s.words(-1, sacrifice, "Qe1+ Rxe1", forever), "Best is 2...Rxe1# (#-1)", "decided by checkmate")
	s.wantAll(s.words(-1, sacrifice, "Qe1+ Rxe1 Rxe1#", forever), "White is checkmated.")
	s.wantAll(s.words(-1, "7k/8/8/8/8/8/8/KR6 b - - 99 80", "", forever), "(0.00)", "decided by the fifty-move rule", "Nothing is in dispute.")
	tables := func(job *explore.Job) { job.Config.Syzygy = []string{testenv.SyzygyPath(t)} }
	s.wantAll(s.words(-1, "8/8/8/3k4/8/8/8/KR6 w - - 0 1", "", forever, tables), "(White wins)", "decided by the endgame tables")
}

func TestTheGameBeforeTheRootCountsForRepetitions(t *testing.T) {
	s := newStudy(t, toy{name: "only", plies: 1})
	s.wantAll(s.words(60, "7k/7p/8/8/8/8/8/KQ6 w - - 0 1", "Qb2+ Kg8 Qb1 Kh8 Qb2+ Kg8 Qb1"), "Best is 4...Kh8 (0.00)", "decided by repetition")
}

func TestImportedLinesAreChecked(t *testing.T) {
	s := newStudy(t, toy{name: "careful", plies: 2})
	games := s.write("lines.pgn", "\ufeff[FEN \""+poisoned+"\"]\r\n\r\n1. h3 (1. g3 h6 2. Qxd5) h6 *\r\n")
	s.wantAll(s.words(0, "", "", func(job *explore.Job) { job.Imports = []string{games} }), "has not been searched")
	text := s.words(40, "", "", func(job *explore.Job) { job.PGN = s.path("out.pgn") })
	s.wantAll(text, "Mistakes in your lines", "1.g3 h6 2.Qxd5 (-1.00); better is")
	if strings.Contains(text, "have not been searched") {
		t.Errorf("lines are left:\n%s", text)
	}
	s.wantAll(strings.ReplaceAll(s.read("out.pgn"), "\n", " "), "Qxd5 $2 {[%eval -1.00]")
	if _, err := pgn.NewReader(strings.NewReader(s.read("out.pgn")), "out.pgn", pgn.Options{}).Read(); err != nil {
		t.Error(err)
	}

	broken := s.write("broken.pgn", "1. e4 Ke7 *\n\n1. d4 *\n")
	if _, err := s.explore(0, "", "", func(job *explore.Job) { job.Imports = []string{broken} }); err == nil {
		t.Error("no error for a game that cannot be read")
	}
	s.wantAll(s.stderr.String(), "broken.pgn:1")
	if moves := s.result(0, "", " ").Moves; len(moves) != 1 || moves[0].SAN != "d4" || moves[0].CP != nil {
		t.Errorf("the sound game gave %+v", moves)
	}
}

func TestAFailedMasterIsReplaced(t *testing.T) {
	s := newStudy(t, toy{name: "broken", broken: true}, toy{name: "sound", plies: 2})
	s.wantAll(s.words(20, poisoned, ""), "Best is", "Proposed by sound")
	s.wantAll(s.stderr.String(), "broken sits out")

	_, err := s.explore(20, poisoned, "h3 h6 h4 h5", func(job *explore.Job) { job.Config.Strict = true })
	s.wantAll(fmt.Sprint(err), "broken", "out of order")
	s.toys = s.toys[:1]
	if _, err := s.explore(-1, poisoned, ""); !errors.Is(err, panel.ErrNobody) {
		t.Errorf("with no sound member: %v", err)
	}
}

func TestARootIsReadAsPeopleTypeIt(t *testing.T) {
	for _, moves := range []string{"e4 e5 Nf3", "1.e4 e5 2.Nf3", " 1. e4 1... e5\n2. Nf3!? *", "e2e4 e7e5 g1f3"} {
		if root, err := explore.ParseRoot("", moves, false); err != nil || !slices.Equal(root.Place().Moves, []string{"e2e4", "e7e5", "g1f3"}) {
			t.Errorf("%q: %v", moves, err)
		}
	}
	for moves, want := range map[string]string{"e4 e4": "e4", "e4 --": "null move", "e4 1-0 d4": "more than one game"} {
		if _, err := explore.ParseRoot("", moves, false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", moves, err)
		}
	}
}

func TestASuiteIsCounted(t *testing.T) {
	s := newStudy(t, toy{name: "only", plies: 1})
	const mateInOne = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
	ctx, terms := s.terms(-1)
	terms.JSON = true
	suite := explore.Suite{Terms: terms, File: s.write("suite.epd", mateInOne+" bm Ra8#;\n"+mateInOne+" bm Ra7;\n"+mateInOne+"\n")}
	if err := suite.Run(ctx); err != nil {
		t.Fatal(err)
	}
	s.wantAll(strings.Join(strings.Fields(s.stdout.String()), ""), `"summary":{"suite":{"positions":2,"committee":1}}`)
}
