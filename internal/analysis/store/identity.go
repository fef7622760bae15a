package store

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"github.com/quorum/quorum/internal/chess/pgn"
)

var (
	// lichessGame finds a game's id in its address, which may go on with a player's own letters, a side or a move.
	lichessGame = regexp.MustCompile(`\blichess\.org/(\w{8})(?:\w{4})?(?:/white|/black)?(?:#\d+)?$`)
	// pastTheHour finds the minutes and seconds of a time of day.
	pastTheHour = regexp.MustCompile(`:\d\d:\d\d`)
)

// GameKey tells games apart. It is the same for every export of a game, whatever its comments, clocks,
// variations and ratings, and differs for the same moves by other players or on another occasion.
func GameKey(game *pgn.Game) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %s", occasion(game), game.Start.FEN())
	for _, move := range game.Moves {
		fmt.Fprint(hash, " ", move.Move)
	}
	return fmt.Sprintf("%.16x", hash.Sum(nil))
}

// occasion says who played a game and when, in the terms that all its exports share.
func occasion(game *pgn.Game) []string {
	// tag leaves out the marks for what is unknown, as programs add those where a tag is missing.
	tag := func(name string) string {
		return strings.ToLower(strings.Join(strings.Fields(strings.TrimRight(game.Tag(name), "?.- ")), " "))
	}
	if id := lichessGame.FindStringSubmatch(game.Tag("Site")); id != nil {
		return id[1:]
	}
	// Chess.com gives the hour in different zones, and the Link only in some of its exports.
	moment := cmp.Or(pastTheHour.FindString(tag("EndTime")), tag("Link"), tag("UTCTime"), tag("Time"))
	return []string{tag("White"), tag("Black"), tag("Event"), tag("Site"), cmp.Or(tag("Date"), tag("UTCDate")), tag("Round"), moment, string(cmp.Or(game.Result, pgn.Unfinished))}
}
