package library

import (
	"maps"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

const (
	// NameSeparator parts the names that one player has on different sites. A name may have a comma.
	NameSeparator = ";"
	// leastGames is how many games a further name needs to be taken for the user's.
	leastGames = 5
)

// Side returns the side of a player, who may have several names, if the player has just one.
func (e *Entry) Side(player string) (side board.Color, plays bool) {
	var white, black bool
	for name := range strings.SplitSeq(player, NameSeparator) {
		if strings.TrimSpace(name) != "" {
			white = white || pgn.Plays(name, e.Names[board.White], e.Names[board.Black])
			black = black || pgn.Plays(name, e.Names[board.Black], e.Names[board.White])
		}
	}
	if black {
		return board.Black, !white
	}
	return board.White, white
}

// SetPlayer keeps the user's names. Without any they are guessed again.
func (l *Library) SetPlayer(names string) error {
	defer l.change(func() {})
	return l.store.SetPlayer(names)
}

// Player returns the user's names: those that they gave, or else the name that is in most of the
// games, and any that is in most of the rest and has never played it.
func (l *Library) Player() string {
	if given := l.store.Player(); given != "" {
		return given
	}
	l.mu.Lock()
	games := slices.Collect(maps.Values(l.games))
	l.mu.Unlock()
	var names []string
	met := map[string]bool{}
	for {
		name, count := commonestName(games)
		if 2*count <= len(games) || met[name] || names != nil && count < leastGames {
			return strings.Join(names, NameSeparator+" ")
		}
		names = append(names, name)
		games = slices.DeleteFunc(games, func(g *game) bool {
			side := slices.Index(g.Names[:], name)
			if side >= 0 {
				met[g.Names[1-side]] = true
			}
			return side >= 0
		})
	}
}

// commonestName returns the name that is in more games than any other, and in how many. That is 0 if there is none.
func commonestName(games []*game) (commonest string, most int) {
	counts := map[string]int{}
	for _, g := range games {
		counts[g.Names[board.White]]++
		counts[g.Names[board.Black]]++
	}
	delete(counts, "")
	tied := false
	for name, count := range counts {
		if count >= most {
			commonest, most, tied = name, count, count == most
		}
	}
	if tied {
		return "", 0
	}
	return commonest, most
}
