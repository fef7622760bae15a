package repertoire

import (
	"cmp"
	"context"
	"fmt"

	"github.com/quorum/quorum/internal/analysis/annotate"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// read reads the repertoire, and compares the played games with it. It needs no engine.
func (r *run) read(ctx context.Context) error {
	for entry, err := range pgn.ReadFile(r.File, r.Reading) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		r.nameFaults(entry)
		if r.chapters = append(r.chapters, entry); entry.Game != nil {
			annotate.RemoveAnalysis(entry.Game) // or a better line of Quorum's would pass for the user's
			r.file.Add(len(r.chapters), entry.Game)
		}
	}
	if r.file.Moves() == 0 {
		return fmt.Errorf("%s has no move for %v", r.File, r.Side)
	}
	return r.comparePlayed(ctx)
}

// comparePlayed compares each of the player's games once. A game's number is its place in all the files, as --games of analyse takes it.
func (r *run) comparePlayed(ctx context.Context) error {
	number, found, seen := 0, false, map[string]bool{}
	for _, path := range r.Played {
		for entry, err := range pgn.ReadFile(path, r.Reading) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				r.skip(err, "skipped the rest of a file: %v")
				break
			}
			r.nameFaults(entry)
			if number++; entry.Game == nil {
				continue
			}
			hasSide := entry.Game.PlayedBy(r.Player, r.Side)
			found = found || hasSide || entry.Game.PlayedBy(r.Player, r.Side.Other())
			if key := store.GameKey(entry.Game); hasSide && !seen[key] {
				seen[key] = true
				r.file.Compare(number, entry.Game)
			}
		}
	}
	if len(r.Played) > 0 && !found {
		return fmt.Errorf("--played has no game of %q", r.Player)
	} else if len(r.Played) > 0 && len(seen) == 0 {
		r.notify(fmt.Sprintf("%q has %v in none of the played games", r.Player, r.Side))
	}
	return nil
}

func (r *run) nameFaults(entry pgn.Entry) {
	for _, fault := range entry.Faults {
		if entry.Game == nil {
			r.skip(fault, "skipped %v")
		} else {
			r.skip(fault, "%v; the rest of that line of play is not read")
		}
	}
}

func (r *run) skip(fault error, format string) {
	r.summary.Skip(fault)
	r.notify(fmt.Sprintf(format, fault))
}

// games returns the chapters that could be read.
func (r *run) games() (games []*pgn.Game) {
	for _, chapter := range r.chapters {
		if chapter.Game != nil {
			games = append(games, chapter.Game)
		}
	}
	return games
}
