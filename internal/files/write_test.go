package files

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func TestADraftChangesNothingUntilItIsFinished(t *testing.T) {
	contents := map[string]string{"old": "old", "empty": ""}
	enter(t, contents)
	for _, drop := range []func(*Draft){(*Draft).Discard, func(*Draft) { Abandon() }} {
		for _, path := range []string{"old", "empty", "new"} {
			draft, err := Create(path)
			must(t, err)
			_, err = io.WriteString(draft, "half")
			must(t, err)
			drop(draft)
			if draft.Finish(true) == nil {
				t.Errorf("the dropped draft of %s was finished", path)
			}
			expect(t, contents)
		}
	}
}

func TestAPartNeverReplacesAFile(t *testing.T) {
	enter(t, map[string]string{"a.pgn": "whole", "a.partial.pgn": "earlier"})
	for path, want := range map[string]string{"a.pgn": "is in a.partial-2.pgn", "new.pgn": "new.pgn holds only the part"} {
		draft, err := Create(path)
		must(t, err)
		_, err = io.WriteString(draft, "part")
		must(t, err)
		if err := draft.Finish(false); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	expect(t, map[string]string{"a.pgn": "whole", "a.partial.pgn": "earlier", "a.partial-2.pgn": "part", "new.pgn": "part"})
}

func TestADraftThatCannotTakeItsPlaceIsKept(t *testing.T) {
	enter(t, map[string]string{"blocked": "old"})
	for path, meanwhile := range map[string]func() error{
		"blocked": func() error { return errors.Join(os.Remove("blocked"), os.Mkdir("blocked", 0o700)) },
		"saved":   func() error { return os.WriteFile("saved", []byte("mine"), 0o600) },
	} {
		draft, err := Create(path)
		must(t, err)
		_, err = io.WriteString(draft, "work")
		must(t, err, meanwhile())
		if err := draft.Finish(true); !strings.HasSuffix(fmt.Sprint(err), "is in "+path+".new") {
			t.Errorf("%s: got %v", path, err)
		}
	}
	expect(t, map[string]string{"blocked.new": "work", "saved": "mine", "saved.new": "work"})
}

func TestAJournalStillAppendsAfterAnEdit(t *testing.T) {
	enter(t, map[string]string{"log": "one\ntwo\nthree\n"})
	journal, err := OpenExclusive("log")
	must(t, err)
	must(t, journal.Truncate(8), journal.Erase(0, 4), journal.Append([]byte("four\n")), journal.Close())
	expect(t, map[string]string{"log": "   \ntwo\nfour\n"})
}

func TestReplacingKeepsLinksAndPermissions(t *testing.T) {
	enter(t, map[string]string{"a/old": "a longer text", "empty": ""})
	must(t, os.Chmod("a/old", 0o640), os.Symlink("old", "a/link"), os.Symlink("a/new", "dangling"), os.Link("empty", "held"),
		os.WriteFile("plain", nil, fileMode))
	for _, path := range []string{"a/link", "dangling", "empty", os.DevNull} {
		must(t, WriteFile(path, []byte("new")))
	}
	expect(t, map[string]string{"a/old": "new", "a/new": "new", "empty": "new", "held": "new", "plain": ""})

	mode := func(path string) os.FileMode {
		info, err := os.Stat(path)
		must(t, err)
		return info.Mode()
	}
	if runtime.GOOS != "windows" && (mode("a/old") != 0o640 || mode("a/new") != mode("plain")) {
		t.Errorf("the replaced file has mode %v, and the new one %v", mode("a/old"), mode("a/new"))
	}
}

func TestWritersShareAJournal(t *testing.T) {
	enter(t, map[string]string{"log": "torn"})
	const writers, records = 4, 50
	record := strings.Repeat("x", 10_000) + "\n"
	var group sync.WaitGroup
	for range writers {
		journal, err := OpenShared("log", "\n")
		must(t, err)
		defer journal.Close()
		group.Go(func() {
			for range records {
				if err := journal.Append([]byte(record)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	if snapshot(t)["log"] != "torn\n"+strings.Repeat(record, writers*records) {
		t.Error("the records are not whole, each on its line")
	}
}

func TestAnExclusiveJournalHasOneWriter(t *testing.T) {
	enter(t, nil)
	first, err := OpenExclusive("data")
	must(t, err, os.Symlink("data", "link"))
	must(t, first.Append([]byte("record")))
	if _, err := OpenExclusive("link"); !errors.Is(err, ErrBusy) {
		t.Errorf("a second writer gets the error %v", err)
	}
	must(t, first.Close())
	second, err := OpenExclusive("link")
	must(t, err, second.Close())
}
