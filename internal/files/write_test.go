package files

import (
	"errors"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func TestADraftChangesNothingUntilItIsCommitted(t *testing.T) {
	contents := map[string]string{"old": "old", "empty": ""}
	enter(t, contents)
	for _, drop := range []func(*Draft){(*Draft).Discard, func(*Draft) { Abandon() }} {
		for _, path := range []string{"old", "empty", "new"} {
			draft, err := Create(path)
			must(t, err)
			_, err = io.WriteString(draft, "half")
			must(t, err)
			drop(draft)
			if draft.Commit() == nil {
				t.Errorf("the dropped draft of %s was committed", path)
			}
			expect(t, contents)
		}
	}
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
