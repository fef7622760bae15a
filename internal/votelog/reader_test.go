package votelog_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/internal/votelog"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

func fixture(tb testing.TB, version int) string {
	tb.Helper()
	text, err := os.ReadFile(fmt.Sprintf("testdata/v%d.jsonl", version))
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

func reader(text string) *votelog.Reader {
	return votelog.NewReader(strings.NewReader(text), "x.jsonl")
}

// The fixtures are the same two votes.
func TestEveryVersionTellsTheSame(t *testing.T) {
	told := func(version int) (votes []*engine.Vote) {
		text := fixture(t, version)
		for _, record := range drain(t, text, reader(text).Read) {
			vote := record.Vote()
			vote.Why = engine.Reason{Text: voters.Explain(vote.Why, nil)}
			votes = append(votes, vote)
		}
		return votes
	}
	if diff := cmp.Diff(told(1), told(2)); diff != "" || len(told(1)) != 2 {
		t.Errorf("of %d votes: %s", len(told(1)), diff)
	}
}

func TestAReasonOfVersion1KeepsItsWords(t *testing.T) {
	for _, words := range []string{
		"2 of 3 agree", "mate in one", "the master expects most, 65.4%", "b expects most, 5.0%", "examined, 52.7% against 16.4% for f2f4",
		"f2f3 and g2g4 would allow mate in one", "the tables give a win, and rule out a1a2", "the tables give a draw; b expects most, 50.0%",
	} {
		record, err := reader(fmt.Sprintf(`{"version":1,"search":"move","reason":%q}`, words)).Read()
		if got := voters.Words(record.Why); err != nil || got != words {
			t.Errorf("%q is read as %q, %v", words, got, err)
		}
	}
}

func TestEveryBeginningOfALineIsCutShort(t *testing.T) {
	line, _, _ := strings.Cut(fixture(t, votelog.Version), "\n")
	for end := 1; end < len(line); end++ {
		if _, err := reader(line[:end]).Read(); !errors.Is(err, votelog.ErrCutShort) {
			t.Errorf("%s: the error is %v", line[:end], err)
		}
	}
}
