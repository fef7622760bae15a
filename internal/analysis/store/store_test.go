package store_test

import (
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/files"
)

func copyOf(t *testing.T, text string) string {
	t.Helper()
	return toy.Write(t, filepath.Join(t.TempDir(), "a #%.tree"), text)
}

func folder(t *testing.T, path string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	toy.Must(t, err)
	for _, entry := range entries {
		names = append(names, strings.TrimPrefix(entry.Name(), "a #%"))
	}
	return names
}

// words returns the answer for a store's root.
func words(path string) (string, error) {
	opened, err := session.Members{}.Open(path, store.Read)
	if err != nil {
		return "", err
	}
	var text string
	if root, e := opened.Store.Places().Root, opened.Explorer(); root != nil {
		text = render.Text(render.Answer(e.Answer(root), e.Audit())...)
	}
	return text, opened.Close()
}

func expectAnswer(t *testing.T, path string, wants ...string) {
	t.Helper()
	text, err := words(path)
	toy.Must(t, err)
	toy.Expect(t, text, wants...)
}

// released is what the fixtures hold. The one of format 1 is from the release, which gave the same best move and size.
var released = []string{
	"Best is 1...d5 (+0.12). Proposed by wide, deep and you.", "1...Nf6 (+0.19) is about as good. Proposed by steady.",
	"Your moves: 4 of 6 checked.", "1.d4 d5 2.Bh6 (-4.97)", "The tree holds 12 positions. The judge is steady.",
}

func TestEachFormatOpens(t *testing.T) {
	expectAnswer(t, copyOf(t, toy.Read(t, "testdata/v2.tree")), released...)
	expectAnswer(t, copyOf(t, toy.Read(t, "testdata/v1-mate.tree")), "Qe1+ (#-2). Proposed by", "decided by checkmate")

	old := toy.Read(t, "testdata/v1.tree")
	path := copyOf(t, old)
	for range 2 {
		expectAnswer(t, path, released...)
		if names := folder(t, path); fmt.Sprint(names) != "[.tree .tree.v1]" || toy.Read(t, path+".v1") != old {
			t.Errorf("the folder holds %v, which should have the old tree", names)
		}
	}

	s, err := store.Open(path, store.Write)
	toy.Must(t, err)
	defer s.Close()
	toy.Must(t, s.Locate(toy.Path("6k1/5ppp/4p3/3p4/8/8/5PPP/3Q2K1 w - - 0 1", "")))
	for moves := range s.UserMoves() {
		if len(moves) != 6 {
			t.Errorf("%d of the user's 6 moves can be checked, once the root of the second game is given", len(moves))
		}
	}
}

func TestFormat2KeepsAllThatTheUserGave(t *testing.T) {
	s, err := store.Open(copyOf(t, toy.Read(t, "testdata/v2.tree")), store.Write)
	toy.Must(t, err)
	defer s.Close()
	answer := s.Attempts()[0]
	got := fmt.Sprint(s.Player(), s.Game(1).Moves[2].Comments, preparedMoves(s), answer.At.Board().SAN(answer.Move), " ", answer.Time.Unix())
	if want := "Müller[Too bold] [c4 d4]c4 1700000000"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if added, err := s.AddGames(s.Game(1)); added != 0 || err != nil {
		t.Errorf("its game was taken for another: %v", err)
	}
}

func TestAMigrationThatWasKilledIsMadeAgain(t *testing.T) {
	old := toy.Read(t, "testdata/v1.tree")
	for name, remains := range map[string]func(path string){
		"while it copied":   func(path string) { toy.Write(t, path+".quorum-migrating", toy.Read(t, "testdata/v2.tree")[:5000]) },
		"before the rename": func(path string) { toy.Must(t, os.Link(path, path+".v1")) },
	} {
		path := copyOf(t, old)
		remains(path)
		toy.Write(t, path+".quorum-lock", "")
		expectAnswer(t, path, released...)
		if names := folder(t, path); fmt.Sprint(names) != "[.tree .tree.v1]" || toy.Read(t, path+".v1") != old {
			t.Errorf("killed %s: the folder holds %v", name, names)
		}
	}
}

func TestReadersWorkBesideTheOneWriter(t *testing.T) {
	path := copyOf(t, toy.Read(t, "testdata/v2.tree"))
	writer, err := store.Open(path, store.Write)
	toy.Must(t, err)
	if _, err := store.Open(path, store.Write); !errors.Is(err, files.ErrBusy) {
		t.Errorf("a second writer: %v", err)
	}
	toy.Must(t, writer.SetPlaces(store.Places{Root: toy.Path("", "f3 e5 g4")}))
	expectAnswer(t, path, "Best is 2...Qh4# (#-1)")
	toy.Must(t, writer.Close())
	if names := folder(t, path); len(names) != 1 {
		t.Errorf("the folder holds %v", names)
	}
}

func TestAFullDiskLosesOnlyTheSearchInFlight(t *testing.T) {
	path := copyOf(t, "")
	s, err := store.Open(path, store.Write)
	toy.Must(t, err)
	s.LimitPages(1)
	saved, random := 0, rand.New(rand.NewPCG(1, 2))
	for at := toy.Path("", ""); err == nil; saved++ {
		moves := analysis.LegalMoves(at.Board())
		err = s.AddSearch(at.Position(), &analysis.Search{Lines: []analysis.Line{{PV: moves[:1]}}})
		if at = at.After(moves[random.IntN(len(moves))]); !at.Board().HasLegalMove() {
			at = at.UpTo(0)
		}
	}
	toy.Expect(t, fmt.Sprint(s.Close()), "keeps all that was saved before", "full")
	s, err = store.Open(path, store.Read)
	toy.Must(t, err)
	defer s.Close()
	if s.Positions() != saved-1 {
		t.Errorf("%d positions of %d", s.Positions(), saved-1)
	}
}

func TestForeignAndDamagedFilesAreLeftAlone(t *testing.T) {
	other := filepath.Join(t.TempDir(), "other.db")
	db, err := sql.Open("sqlite", other)
	toy.Must(t, err)
	_, err = db.Exec("CREATE TABLE searches (id)")
	toy.Must(t, errors.Join(err, db.Close()))
	v1, v2 := toy.Read(t, "testdata/v1.tree"), toy.Read(t, "testdata/v2.tree")
	for name, test := range map[string]struct{ text, want string }{
		"a game":           {"1. e4 *", "is not a tree"},
		"another database": {toy.Read(t, other), "is not a tree"},
		"cut short":        {v2[:len(v2)/2], "is damaged"},
		"a lost page":      {v2[:8192] + strings.Repeat("x", 4096) + v2[12288:], "is damaged"},
		"a later format":   {v2[:63] + "\x03" + v2[64:], "has format version 3"},
		"format 1, cut":    {v1[:9000], "is damaged"},
		"format 1, edited": {strings.ReplaceAll(v1, "steady", "stEady"), "is damaged"},
	} {
		for _, mode := range []store.Mode{store.Read, store.Write} {
			path := copyOf(t, test.text)
			_, err := store.Open(path, mode)
			if toy.Expect(t, fmt.Sprint(err), test.want); toy.Read(t, path) != test.text || len(folder(t, path)) != 1 {
				t.Errorf("%s was changed, or left %v", name, folder(t, path))
			}
		}
	}
}

func TestRandomDamageNeverCrashes(t *testing.T) {
	random, refused := rand.New(rand.NewPCG(1, 2)), 0
	for i := range 60 {
		text := []byte(toy.Read(t, fmt.Sprintf("testdata/v%d.tree", 1+i%2)))
		for range 20 {
			text[random.IntN(len(text))] = byte(random.Uint32())
		}
		if _, err := words(copyOf(t, string(text))); err != nil {
			refused++
		}
	}
	if refused < 30 {
		t.Errorf("only %d of 60 files were refused", refused)
	}
}
