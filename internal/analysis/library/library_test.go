package library_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/library"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/toy"
)

func open(t *testing.T, games string) (*library.Library, *review.Reviewer) {
	t.Helper()
	opened, err := toy.Members(&toy.Engine{Name: "careful", Plies: 2}).Open("", store.Write)
	toy.Must(t, err)
	t.Cleanup(func() { toy.Must(t, opened.Close()) })
	reviewer, err := opened.Reviewer(t.Context(), analysis.Limits{Nodes: 100})
	toy.Must(t, err)
	l, err := library.Open(reviewer, "")
	toy.Must(t, err)
	_, err = l.Add(t.Context(), library.Input{Text: strings.NewReader(games)})
	toy.Must(t, err)
	return l, reviewer
}

func TestThePlayerIsGuessed(t *testing.T) {
	for pairs, want := range map[string]string{
		"Ab":                               "",
		"Ab bA":                            "",
		"Ab cA":                            "A",
		"Ab cd ef":                         "",
		"Ab Ac Ad Ae Af Ag Zb Zc":          "A",
		"Ab Ac Ad Ae Af Ag" + others:       "A; Z",
		"Ab Ac Ad Ae Af Ag AZ Ah" + others: "A",
	} {
		var games strings.Builder
		for i, pair := range strings.Fields(pairs) {
			fmt.Fprintf(&games, "[White \"%c\"] [Black \"%c\"] [Round \"%d\"] e4 *\n\n", pair[0], pair[1], i)
		}
		l, _ := open(t, games.String())
		if l.Player() != want {
			t.Errorf("%s: the player is %q, want %q", pairs, l.Player(), want)
		}
		if last := l.Entries()[0]; want == "A; Z" {
			if side, plays := last.Side(want); !plays || side.String() != "Black" {
				t.Errorf("in %v the player is %v, %v", last.Names, side, plays)
			}
		}
	}
}

// others are five games of another name.
const others = " Zb Zc Zd Ze fZ"

func TestSummariesFollowTheEvidence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, reviewer := open(t, `[White "A"] 1. e4 d5 2. Qg4 *`)
		_, err := l.ReviewNext(t.Context(), nil)
		toy.Must(t, err)
		maintained := func(l *library.Library) string {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			l.Maintain(ctx, func() bool { return true })
			return fmt.Sprint(l.Entries()[0].Players[0].Blunders, l.Played()[0].Whole, l.Played()[0].Mistakes)
		}
		toy.Expect(t, maintained(l), "1 {2 ", "Qg4")

		// A far longer search finds that the queen cannot be taken.
		after, version := toy.Path("", "e4 d5 Qg4"), l.Version()
		toy.Must(t, reviewer.Store.AddSearch(after.Position(), &analysis.Search{Engine: 1, Nodes: 1e6, Lines: toy.Lines(after.Board(), "Bxg4 0")}))
		want := maintained(l)
		if toy.Expect(t, want, "0 {2 ", "not Qg4"); l.Version() == version {
			t.Error("the version has not changed")
		}

		toy.Must(t, reviewer.Store.DropCache())
		reopened, err := library.Open(reviewer, "")
		if toy.Must(t, err); maintained(reopened) != want {
			t.Errorf("without the cache it is %s, and was %s", maintained(reopened), want)
		}
	})
}
