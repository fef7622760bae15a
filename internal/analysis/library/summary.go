package library

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/runner"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/chess/board"
)

const (
	// maintenanceDelay is how long passes between two looks for summaries that are out of date.
	maintenanceDelay = 500 * time.Millisecond
	// modelPatience is how long a game waits for a model's answers.
	modelPatience = time.Second
)

// summary is a brief with the details of each side.
type summary struct {
	*game
	sides [2][]byte
}

// evidence changes with all that can change a value under one judge.
func (l *Library) evidence() string {
	return fmt.Sprint(l.store.LatestSearch(), l.store.CountUserMoves(), l.settings)
}

// Game returns a game with what the store has of its review, or nil if there is none with that number.
func (l *Library) Game(id store.GameID) *review.Game { return l.read(id, l.evidence(), "") }

// AskModel adds to a game's mistakes how many people would make them, if there is a model of people and it answers soon.
func (l *Library) AskModel(ctx context.Context, game *review.Game) {
	ctx, cancel := context.WithTimeout(ctx, modelPatience)
	defer cancel()
	for _, p := range game.Positions {
		if l.reviewer.AskModel(ctx, p.Path, p.Finding) != nil {
			return
		}
	}
}

// read reads a game from evidence that is at least as new as that given, and renews its summary.
// Terms are those of a review that has just been finished, if any.
func (l *Library) read(id store.GameID, evidence, terms string) *review.Game {
	l.writing.Lock()
	defer l.writing.Unlock()
	read, judge := l.unread(id), l.judge()
	l.mu.Lock()
	last := l.games[id]
	l.mu.Unlock()
	if read == nil || last == nil {
		return nil
	}
	l.reviewer.Read(read)
	s := summary{game: &game{Entry: NewEntry(read), Judge: judge, Evidence: evidence, Terms: terms}}
	if terms == "" {
		s.Terms = last.Terms
	}
	for _, side := range []board.Color{board.White, board.Black} {
		if details, counts := read.Summarise(side); counts {
			s.sides[side], _ = json.Marshal(details) // It holds nothing that can fail.
		}
	}
	entry, _ := json.Marshal(s.Entry)
	s.Checksum = crc32.ChecksumIEEE(fmt.Appendf(entry, "%d%s%s", judge, s.sides[board.White], s.sides[board.Black]))
	if s.Checksum != last.Checksum || s.Evidence != last.Evidence || s.Terms != last.Terms {
		l.keep(s)
	}
	return read
}

// keep caches summaries. The store tells of a fault.
func (l *Library) keep(summaries ...summary) {
	cached := make([]store.Summary, len(summaries))
	for i, s := range summaries {
		cached[i] = store.Summary{Game: store.GameID(s.Number), Sides: s.sides}
		cached[i].Brief, _ = json.Marshal(s.game)
	}
	_ = l.store.SetSummaries(cached...)
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, s := range summaries {
		id := store.GameID(s.Number)
		if last := l.games[id]; last == nil || last.Checksum != s.Checksum {
			l.version++
		}
		l.games[id] = s.game
	}
}

// Maintain keeps the summaries true until ctx ends. Any search may change the values of any game, so all are
// read again, but only while the members are at rest. Those that this judge has not read do not wait for that.
func (l *Library) Maintain(ctx context.Context, atRest func() bool) {
	for ; ctx.Err() == nil && l.store.Err() == nil; runner.Pause(ctx, maintenanceDelay) {
		judge, evidence, rested := l.judge(), l.evidence(), atRest()
		for _, g := range l.newestFirst(func(g *game) bool { return g.Judge != judge || rested && g.Evidence != evidence }) {
			if rested = rested && atRest(); ctx.Err() == nil && (g.Judge != judge || rested) {
				l.read(store.GameID(g.Number), evidence, "")
			}
		}
	}
}
