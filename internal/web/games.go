package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/quorum/quorum/internal/analysis/annotate"
	"github.com/quorum/quorum/internal/analysis/library"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/totals"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/web/page"
)

// namedFaults is how many of a file's faults the page names. The terminal has them all.
const namedFaults = 100

var errNoGame = errors.New("there is no game with that number")

func (a *application) list(context.Context, details) (page.List, error) {
	list := page.List{Player: a.Library.Player()}
	for _, entry := range a.Library.Entries() {
		side, plays := entry.Side(list.Player)
		list.Rows = append(list.Rows, pageRow(entry, side, plays))
	}
	return list, nil
}

func (a *application) totals(context.Context, details) (page.Totals, error) {
	return pageTotals(totals.Sum(a.Library.Played())), nil
}

func (a *application) setPlayer(ctx context.Context, d details) (page.List, error) {
	if err := a.Library.SetPlayer(strings.TrimSpace(d.Text)); err != nil {
		return page.List{}, err
	}
	return a.list(ctx, d)
}

// game returns a game as far as it has been reviewed, and has the rest done next.
func (a *application) game(ctx context.Context, d details) (page.Game, error) {
	if len(d.Games) != 1 {
		return page.Game{}, errNoGame
	}
	game := a.Library.Game(d.Games[0])
	if game == nil {
		return page.Game{}, errNoGame
	}
	a.Library.Prefer(d.Games[0])
	a.Library.AskModel(ctx, game)
	shown, entry := pageGame(game), library.NewEntry(game)
	if side, plays := entry.Side(a.Library.Player()); plays {
		shown.Side = side.String()
	}
	shown.Title = game.Title
	for i, p := range game.Positions {
		shown.Positions[i].Playable = playable(p.Board())
	}
	return shown, nil
}

// add takes a file's bytes as they are. The address has its name, which is never opened, and for a repertoire its side.
func (a *application) add(w http.ResponseWriter, r *http.Request, body []byte) {
	var report page.Report
	file, faults := r.URL.Query().Get("name"), 0
	in := library.Input{Name: cmp.Or(file, "Pasted text"), Text: bytes.NewReader(body), Reading: a.Reading, Fault: func(fault error) {
		if faults++; faults <= namedFaults {
			report.Faults = append(report.Faults, fault.Error())
		}
		a.board.server.say(fault.Error())
	}}
	var err error
	if side, prepared := map[string]board.Color{"white": board.White, "black": board.Black}[r.URL.Query().Get("side")]; prepared {
		var added, dropped int
		added, dropped, err = a.Library.AddRepertoire(r.Context(), in, store.Repertoire{File: file, Side: side})
		report.Text = fmt.Sprintf("%s: %s for your repertoire as %s.", in.Name, count(added, "new move"), side)
		if dropped > 0 {
			report.Text += fmt.Sprintf(" Dropped %s that it no longer has.", count(dropped, "move"))
		}
	} else {
		var added library.Added
		added, err = a.Library.Add(r.Context(), in)
		report.Text = AddedText(in.Name, added) + "."
		a.reviews.rouse()
	}
	if faults > namedFaults {
		report.Faults = append(report.Faults, fmt.Sprintf("%d more faults are named in the terminal", faults-namedFaults))
	}
	if err != nil {
		report.Faults = append(report.Faults, err.Error())
	}
	reply(w, report, nil)
}

// AddedText says what became of a file's games.
func AddedText(name string, added library.Added) string {
	text := fmt.Sprintf("%s: %s", name, count(added.New, "new game"))
	if added.Known > 0 {
		text += fmt.Sprintf(", %d that you had already", added.Known)
	}
	if added.Empty > 0 {
		text += fmt.Sprintf(", %d left out for having no move", added.Empty)
	}
	return text
}

func (a *application) discard(_ context.Context, d details) (page.Report, error) {
	removed, err := a.Library.Remove(d.Games...)
	a.discarded.Store(&removed)
	return page.Report{Text: fmt.Sprintf("Removed %s.", count(len(removed), "game"))}, err
}

func (a *application) restore(context.Context, details) (page.Report, error) {
	removed := a.discarded.Swap(nil)
	if removed == nil {
		return page.Report{}, errors.New("no game has been removed")
	}
	defer a.reviews.rouse()
	return page.Report{Text: fmt.Sprintf("Put back %s.", count(len(*removed), "game"))}, a.Library.Restore(*removed)
}

func (a *application) writePGN(ctx context.Context, w io.Writer, d details) error {
	return a.export(ctx, annotate.NewWriter(w), d)
}

func (a *application) writePage(ctx context.Context, w io.Writer, d details) error {
	out, err := newReviewPage(w, a.Library.Player())
	if err != nil {
		return err
	}
	return a.export(ctx, out, d)
}

// export writes games as a review of them would, and numbers them afresh.
func (a *application) export(ctx context.Context, out review.Writer, d details) error {
	summary, player := review.Summary{Limit: a.Limit}, a.Library.Player()
	var played []totals.Game
	for _, id := range d.Games {
		game := a.Library.Game(id)
		if game == nil {
			continue
		}
		summary.Games++
		game.Number = summary.Games
		for _, p := range game.Positions {
			if p.Vote != nil {
				summary.Add(p)
			}
		}
		entry := library.NewEntry(game)
		if side, plays := entry.Side(player); plays {
			if details, counts := game.Summarise(side); counts {
				played = append(played, details)
			}
		}
		if err := cmp.Or(ctx.Err(), out.Game(game)); err != nil {
			return err
		}
	}
	summary.Totals = totals.Sum(played)
	return cmp.Or(out.End(summary), a.board.store.Err())
}
