package tree_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/tool/explore/tree"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func readFile(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(name)
	must(t, err)
	return content
}

func writeFile(t *testing.T, content []byte) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "copy.tree")
	must(t, os.WriteFile(name, content, 0o666))
	return name
}

func TestVersion1StillOpens(t *testing.T) {
	known, err := tree.Open(writeFile(t, readFile(t, "testdata/v1.tree")), true)
	must(t, err)
	defer known.Close()
	root, err := known.Header().Root.Path()
	must(t, err)
	best := known.Branches(root, root)[0]
	if san := root.Position().SAN(best.Move); san != "Qe1+" || best.Value.Score().Value != 2 || best.Ending != tree.Checkmate || len(best.Proposals) == 0 {
		t.Errorf("%s: %+v", san, best)
	}
}

func TestASecondWriterIsRefused(t *testing.T) {
	name := filepath.Join(t.TempDir(), "busy.tree")
	first, err := tree.Open(name, true)
	must(t, err)
	defer first.Close()
	if _, err := tree.Open(name, true); !errors.Is(err, files.ErrBusy) {
		t.Errorf("got %v", err)
	}
}

func TestForeignAndDamagedFilesAreLeftAlone(t *testing.T) {
	other := filepath.Join(t.TempDir(), "other.db")
	db, err := bolt.Open(other, 0o666, nil)
	must(t, err)
	must(t, db.Update(func(tx *bolt.Tx) error { _, err := tx.CreateBucket([]byte("accounts")); return err }))
	must(t, db.Close())
	sound := readFile(t, "testdata/v1.tree")
	for name, c := range map[string]struct {
		content []byte
		want    string
	}{
		"text":             {[]byte("1. e4 e5 *\n"), "is not a tree"},
		"long text":        {bytes.Repeat([]byte("1. e4 e5 *\n"), 5000), "is not a tree"},
		"another database": {readFile(t, other), "is not a tree"},
		"cut short":        {sound[:3*4096], "is damaged"},
		"a changed record": {bytes.ReplaceAll(sound, []byte(`"depth":`), []byte(`"depht":`)), "is damaged"},
		"blank pages":      {append(bytes.Clone(sound[:2*4096]), make([]byte, len(sound))...), "is damaged"},
	} {
		file := writeFile(t, c.content)
		if _, err := tree.Open(file, true); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v", name, err)
		}
		if !bytes.Equal(readFile(t, file), c.content) {
			t.Errorf("%s was changed", name)
		}
	}
}

func TestRandomDamageIsRefusedOrHarmless(t *testing.T) {
	sound, random := readFile(t, "testdata/v1.tree"), rand.New(rand.NewPCG(3, 4))
	refused := 0
	for range 200 {
		content := bytes.Clone(sound)
		page := 2 + random.IntN(len(sound)/4096-2)
		content[page*4096+random.IntN(64)] ^= byte(1 + random.IntN(255))
		file := writeFile(t, content)
		known, err := tree.Open(file, true)
		if err == nil {
			must(t, known.Close())
		} else if refused++; !bytes.Equal(readFile(t, file), content) {
			t.Fatalf("a file was refused (%v), and changed", err)
		}
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}
