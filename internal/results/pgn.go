package results

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

const roundFormat = "%d.%d"

// Event is the PGN Event tag of the match's games. It tells them from others in the same file.
func (c Conditions) Event() string {
	return "Quorum match " + c.ID()
}

// Round is the PGN Round tag of a pair's game 0 or 1.
func Round(pair, game int) string {
	return fmt.Sprintf(roundFormat, pair, game+1)
}

// preparePGN makes the PGN file end with a whole game that the results know of, or with
// games that are not this match's.
func (s *Store) preparePGN(resumed bool) error {
	if resumed {
		end, err := s.recordedEnd(s.pgn.content())
		if err != nil {
			return err
		}
		if err := s.pgn.cut(end); err != nil {
			return err
		}
	}
	if s.pgn.size == 0 {
		return nil
	}
	const separator = "\n\n"
	tail := make([]byte, len(separator))
	if _, err := s.pgn.content().ReadAt(tail, s.pgn.size-int64(len(tail))); err == nil && string(tail) == separator {
		return nil
	}
	return s.pgn.append([]byte(separator))
}

// recordedEnd finds where the file's last pair starts if the results lack that pair,
// and otherwise the end of the file.
func (s *Store) recordedEnd(r io.Reader) (int64, error) {
	const gamesInPair = len(Pair{}.Games)
	ourEvent := fmt.Appendf(nil, "[Event %q]\n", s.Conditions.Event())
	var offset int64
	betweenGames := true
	var orphans []int64 // where the latest run of this match's unrecorded games start
	for lines := bufio.NewReader(r); ; {
		line, err := lines.ReadSlice('\n')
		switch {
		case betweenGames && len(line) > 0 && agree(line, ourEvent):
			orphans = append(orphans[max(0, len(orphans)+1-gamesInPair):], offset)
		case bytes.HasPrefix(line, []byte("[Event ")), s.isRecordedRound(line):
			orphans = nil
		}
		offset += int64(len(line))
		betweenGames = len(bytes.TrimSpace(line)) == 0
		switch {
		case errors.Is(err, io.EOF) && len(orphans) > 0:
			return orphans[0], nil
		case errors.Is(err, io.EOF):
			return offset, nil
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			return 0, err
		}
	}
}

func (s *Store) isRecordedRound(line []byte) bool {
	round, ok := bytes.CutPrefix(line, []byte(`[Round "`))
	if !ok {
		return false
	}
	var pair, game int
	_, err := fmt.Sscanf(string(round), roundFormat, &pair, &game)
	return err == nil && pair > 0 && s.Main.Has(pair)
}
