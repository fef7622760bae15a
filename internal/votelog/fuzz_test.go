package votelog_test

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/textfile"
	"github.com/quorum/quorum/internal/votelog"
)

// drain reads as far as a final error, and holds that each error names the file and, if it can be read past, a line.
func drain[Entry any](t *testing.T, text string, read func() (Entry, error)) (good []Entry) {
	t.Helper()
	lines := 1 + strings.Count(text, "\n") + strings.Count(text, "\r")
	for range lines + 1 {
		entry, err := read()
		switch bad, skipped := errors.AsType[*textfile.Error](err); {
		case err == nil:
			good = append(good, entry)
		case skipped && bad.Line >= 1 && bad.Line <= lines:
		case errors.Is(err, io.EOF), !skipped && strings.HasPrefix(err.Error(), "x.jsonl"):
			return good
		default:
			t.Fatalf("in %d lines: %v", lines, err)
		}
	}
	t.Fatal("the reader does not advance")
	return nil
}

func asLine(t *testing.T, record votelog.Record) string {
	t.Helper()
	line, err := json.Marshal(record)
	if err != nil {
		t.Skip("JSON reads some time zones that it cannot write")
	}
	return string(line)
}

// FuzzLog holds that a record is the same when written again, that its vote is in range,
// and that sorting a log into games neither loses a record nor repeats one.
func FuzzLog(f *testing.F) {
	f.Add(fixture(f, 1))
	f.Add(fixture(f, 2))
	f.Add(`{"search":"move","ply":1,"position":{"moves":["a"]},"move":"b","ballots":[{"cp":1,"wdl":[0,0,0]}]}` + "\n" +
		`{"search":"move","ply":2,"position":{"moves":["a","b"]},"ballots":[{"verdicts":[{"mate":-1}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		var want, got []string
		for _, record := range drain(t, text, votelog.NewReader(strings.NewReader(text), "x.jsonl").Read) {
			line := asLine(t, record)
			if again, err := votelog.NewReader(strings.NewReader(line), "x.jsonl").Read(); err != nil || asLine(t, again) != line {
				t.Fatalf("%s is read back as %+v, %v", line, again, err)
			}
			for _, ballot := range record.Vote().Ballots {
				if inRange := ballot.Expected >= 0 && ballot.Expected <= 1; !inRange {
					t.Fatalf("%s expects %v in %s", ballot.Member, ballot.Expected, line)
				}
			}
			if _, err := board.ParseFEN(record.FEN); record.Search != votelog.Ponder && (err == nil || record.FEN == "") {
				want = append(want, line)
			}
		}
		for _, record := range slices.Concat(drain(t, text, votelog.NewGames(strings.NewReader(text), "x.jsonl").Next)...) {
			got = append(got, asLine(t, record))
		}
		slices.Sort(want)
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("the games hold\n%q\nwant\n%q", got, want)
		}
	})
}
