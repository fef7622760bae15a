package results

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
)

const (
	roundFormat = "%d.%d"
	// gameEnding is the blank line after a game.
	gameEnding  = "\n\n"
	gamesInPair = len(Pair{}.Games)
)

// Event is the PGN Event tag of the match's games. It tells them from others in the same file.
func (c Conditions) Event() string {
	return "Quorum match " + c.ID()
}

// Round is the PGN Round tag of a pair's game 0 or 1.
func Round(pair, game int) string {
	return fmt.Sprintf(roundFormat, pair, game+1)
}

// storedGame is where one of the match's games lies in the PGN file.
type storedGame struct {
	// pair is zero if the game was torn before its Round tag.
	pair     int
	from, to int64
	finished bool
}

// surveyPGN cuts off a game that a kill tore, and notes the unrecorded games that follow the last
// recorded one. A pair of them may be this run's, but the others are those of other shards, and
// which is which shows only when a pair is played again.
func (s *Store) surveyPGN() error {
	content, err := s.pgn.Content()
	if err != nil {
		return err
	}
	var unrecorded []storedGame
	recorded := 0
	err = scanGames(content, s.Conditions.Event(), func(game storedGame) {
		if game.pair > 0 && s.Main.Has(game.pair) {
			unrecorded, recorded = unrecorded[:0], recorded+1
		} else {
			unrecorded = append(unrecorded, game)
		}
	})
	if err != nil || len(unrecorded) == 0 {
		return err
	}
	if recorded > gamesInPair*s.Main.Pairs.Total() {
		return nil // Another run plays the same pairs, so no game is known to be this one's.
	}
	s.unrecorded = unrecorded
	if last := unrecorded[len(unrecorded)-1]; !last.finished && last.to == content.Size() {
		s.unrecorded = unrecorded[:len(unrecorded)-1]
		return s.pgn.Truncate(last.from)
	}
	return nil
}

// dropEarlierGames removes the games that a kill left of a pair that has now been played again.
func (s *Store) dropEarlierGames(pair int) error {
	first := slices.IndexFunc(s.unrecorded, func(game storedGame) bool { return game.pair == pair })
	if first < 0 {
		return nil
	}
	games := s.unrecorded[first:min(first+gamesInPair, len(s.unrecorded))]
	s.unrecorded = nil // A kill leaves no more than one pair.
	for _, game := range slices.Backward(games) {
		content, err := s.pgn.Content()
		if err != nil {
			return err
		}
		// The file may have been edited since the survey.
		size, there := game.to-game.from, false
		err = scanGames(io.NewSectionReader(content, game.from, size), s.Conditions.Event(), func(found storedGame) {
			there = found.pair == pair && found.from == 0 && found.to == size
		})
		if err == nil && there {
			err = s.pgn.Erase(game.from, game.to)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// scanGames visits the games of an event. Each is two paragraphs: its tags, and its moves.
func scanGames(r io.Reader, event string, visit func(storedGame)) error {
	eventTag := fmt.Appendf(nil, "[Event %q]\n", event)
	var game *storedGame
	var offset int64
	afterBlank, inMoves := true, false
	for lines := bufio.NewReader(r); ; {
		line, err := lines.ReadSlice('\n')
		text := bytes.TrimSpace(line)
		if afterBlank && len(text) > 0 {
			if game != nil && (inMoves || text[0] == '[') {
				visit(*game)
				game = nil
			}
			if inMoves = game != nil; !inMoves && agree(line, eventTag) {
				game = &storedGame{from: offset}
			}
		}
		offset += int64(len(line))
		afterBlank = len(text) == 0
		if game != nil {
			game.to = offset
			game.note(text, inMoves)
		}
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
	if game != nil {
		visit(*game)
	}
	return nil
}

// note takes a game's pair from its tags, and its end from its moves.
func (g *storedGame) note(line []byte, inMoves bool) {
	if inMoves {
		lastWord := string(line[bytes.LastIndexByte(line, ' ')+1:])
		g.finished = g.finished || slices.Contains([]string{"1-0", "0-1", "1/2-1/2", "*"}, lastWord)
	} else if round, ok := bytes.CutPrefix(line, []byte(`[Round "`)); ok {
		var pair, game int
		if _, err := fmt.Sscanf(string(round), roundFormat, &pair, &game); err == nil {
			g.pair = pair
		}
	}
}
