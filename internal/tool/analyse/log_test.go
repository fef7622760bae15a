package analyse_test

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/tool/analyse"
	"github.com/quorum/quorum/internal/votelog"
	"github.com/quorum/quorum/internal/web/page"
	"github.com/quorum/quorum/plugins/engine"
)

// course lists the positions of a log's page: the move played, or "?", and a "*" if there was a vote.
func course(t *testing.T, log string) string {
	t.Helper()
	_, text, _ := strings.Cut(run(t, pair, log, func(j *analyse.Job) { j.PGN = "" }).page, `>{"positions":`)
	var positions []page.Position
	toy.Must(t, json.NewDecoder(strings.NewReader(text)).Decode(&positions))
	var words []string
	for _, p := range positions {
		word := cmp.Or(p.Played, &page.Played{Move: "?"}).Move
		if p.Decision != "" {
			word += "*"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// logOf writes a log. A search is its kind, the moves so far, and the committee's answer.
func logOf(t *testing.T, unchecked bool, searches ...string) string {
	t.Helper()
	var log strings.Builder
	for _, search := range searches {
		words := strings.Fields(search)
		var moves []engine.Move
		for _, word := range words[1:] {
			moves = append(moves, engine.Move(word))
		}
		record := votelog.Record{Version: 1, Search: votelog.Search(words[0]), Ply: len(moves) - 1, Move: moves[len(moves)-1]}
		if moves = moves[:record.Ply]; len(moves) > 0 {
			record.Last = moves[len(moves)-1]
		}
		if game, _, err := board.Replay("", moves); unchecked || err != nil {
			record.Position = &votelog.Position{Moves: moves}
		} else {
			record.FEN = game.Position().FEN()
		}
		if err := json.NewEncoder(&log).Encode(record); err != nil {
			t.Fatal(err)
		}
	}
	return log.String()
}

func TestALogShowsWhatWasPlayed(t *testing.T) {
	for name, test := range map[string]struct {
		searches        []string
		want, unchecked string
	}{
		"a game as Black": {searches: []string{"move e2e4 e7e5", "move e2e4 e7e5 g1f3 b8c6"}, want: "e2e4 e7e5* g1f3 b8c6* ?"},
		"a ponder miss":   {searches: []string{"move e2e4", "ponder e2e4 e7e5 g1f3", "move e2e4 c7c5 c2c3"}, want: "e2e4* c7c5 c2c3* ?"},
		"an analysis":     {searches: []string{"analysis e2e4", "analysis d2d4 d7d5", "analysis d2d4 d7d5 c2c4"}, want: "d2d4* d7d5* ?*"},
		"ignored advice":  {searches: []string{"move e2e4", "move d2d4 d7d5 c2c4"}, want: "d2d4* d7d5 ?*"},
		"a lone vote":     {searches: []string{"move e2e4"}, want: "?*"},
		"an opening book": {
			searches: []string{"move e2e4 e7e5 g1f3 b8c6 f1b5"},
			want:     "?*", unchecked: "e2e4 e7e5 g1f3 b8c6 ?*",
		},
	} {
		for unchecked, want := range map[bool]string{false: test.want, true: cmp.Or(test.unchecked, test.want)} {
			if got := course(t, logOf(t, unchecked, test.searches...)); got != want {
				t.Errorf("%s, unchecked %t: got %s, want %s", name, unchecked, got, want)
			}
		}
	}
}

func TestAReasonIsExplainedFromWhitesSide(t *testing.T) {
	const reason = "examined, 60.0% against 16.4% for g8f6"
	log := strings.Replace(logOf(t, false, "move e2e4 e7e5"), `"reason":""`, `"reason":"`+reason+`"`, 1)
	toy.Expect(t, run(t, pair, log).out, `"reason":"`+reason+`","explanation":"examined, White's chances 40.0% against 83.6% for Nf6"`)
}

func TestAVoteLogNeedsNoEngine(t *testing.T) {
	log := toy.Read(t, "../../votelog/testdata/v1.jsonl")
	o := try(t.Context(), t, pair, log+strings.ReplaceAll(log, `"search":"move"`, `"search":"ponder"`)+log[:40], asTable, func(j *analyse.Job) { j.Start = nil })
	toy.Expect(t, o.out, "1... e5 by majority (the master cannot be outvoted); played e5 a e5 -0.31/7 e5 Nf3 b c5 #4/9 c5 (unneeded)",
		`(abstained: played the illegal move "e2e4")`, "(verdicts: Nf3 +0.25/6, f4 #-3/6)", "in 2 of 2 positions")
	toy.Expect(t, o.pgn, "1. e4 {[%eval -0.31]} 1... e5", "(1... c5 {[Quorum: b #4/9]}) 2. Nf3 {[Quorum: plays Nf3 by cross")
	toy.Expect(t, o.stderr, "standard input:5: the line is damaged")
}

func TestALogsGamesCanBeToldApart(t *testing.T) {
	for title, searches := range map[string][]string{
		"Quorum as Black, 1.e4 e5 2.Nf3 Nc6, 0001-01-01": {"move e2e4 e7e5", "move e2e4 e7e5 g1f3 b8c6"},
		"Quorum as Black, 1.f3 e5 2.g4 Qh4#, checkmate,": {"move f2f3 e7e5", "move f2f3 e7e5 g2g4 d8h4"},
		"Analysis, 1.d4,": {"analysis e2e4", "analysis d2d4 d7d5"},
		"Quorum as White, 1.a3 a6 2.b3 b6 3.c3 c6 … to move 4,": {
			"move a2a3", "move a2a3 a7a6 b2b3", "move a2a3 a7a6 b2b3 b7b6 c2c3", "move a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3",
		},
	} {
		o := run(t, pair, logOf(t, false, searches...), asTable)
		toy.Expect(t, o.out, "Game 1: "+title)
		toy.Expect(t, o.page, `data-title="1. `+title)
	}
}
