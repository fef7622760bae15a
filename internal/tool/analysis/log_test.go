package analysis_test

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/tool/analysis"
	"github.com/quorum/quorum/internal/votelog"
	"github.com/quorum/quorum/plugins/engine"
)

// course is a writer that lists a log's positions: the move played, or "?", and a "*" if there was a vote.
type course []string

func (*course) Position(*analysis.Game, *analysis.Position) error { return nil }
func (*course) End(analysis.Summary) error                        { return nil }

func (c *course) Game(game *analysis.Game) error {
	for _, position := range game.Positions {
		word := string(cmp.Or(position.Played, "?"))
		if position.Vote != nil {
			word += "*"
		}
		*c = append(*c, word)
	}
	return nil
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
			source, err := analysis.Open(strings.NewReader(logOf(t, unchecked, test.searches...)), "in", pgn.Options{})
			if err != nil {
				t.Fatal(err)
			}
			var got course
			if _, err := analysis.Run(t.Context(), analysis.Plan{Source: source, Writers: []analysis.Writer{&got}}); err != nil || strings.Join(got, " ") != want {
				t.Errorf("%s, unchecked %t: got %v, %v, want %s", name, unchecked, got, err, want)
			}
		}
	}
}

func TestAReasonIsExplainedFromWhitesSide(t *testing.T) {
	const reason = "examined, 60.0% against 16.4% for g8f6"
	log := strings.Replace(logOf(t, false, "move e2e4 e7e5"), `"reason":""`, `"reason":"`+reason+`"`, 1)
	expect(t, &reviewed(t, analysis.Plan{}, log).json, `"reason":"`+reason+`","explanation":"examined, White's chances 40.0% against 83.6% for Nf6"`)
}

func TestAMateIsAnAnswer(t *testing.T) {
	const backRank = "6k1/5ppp/8/8/8/8/8/R3K3 w - - "
	committee := &script{members: []string{"a", "b", "c"}, says: map[string]string{"": "Ra8# #1; Ra2 #3; Ra2 900"}}
	out := reviewed(t, analysis.Plan{Committee: committee}, backRank+"bm #1;\n"+backRank+"dm 1;\n"+backRank+"dm 3;\n")
	expect(t, &out.table, "Ra8# ✓ by master (so); mate in 1", "Solved, of 3: a 3 b 1 c 0 the committee 3")
}
