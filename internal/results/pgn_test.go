package results

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func wantRounds(t *testing.T, pgn, want string) {
	t.Helper()
	var rounds []string
	for _, game := range regexp.MustCompile(`\[Event ".*"\]\n\[Round "(.*)"\]\n\n1. e4 \*\n`).FindAllStringSubmatch(content(t, pgn), -1) {
		rounds = append(rounds, game[1])
	}
	if got := strings.Join(rounds, " "); got != want || strings.Count(content(t, pgn), "[Ev") != len(rounds) {
		t.Errorf("the whole games are of the rounds %s, want %s, in\n%s", got, want, content(t, pgn))
	}
}

func TestResumingAShardKeepsTheGamesOfOthers(t *testing.T) {
	odd, even, pgn := tempFile(t, ""), tempFile(t, ""), tempFile(t, "")
	record(t, example(), odd, pgn, 1)
	record(t, example(), even, pgn, 2, 4)
	record(t, example(), odd, pgn, 1, 3)
	record(t, example(), even, pgn)
	wantRounds(t, pgn, "1.1 1.2 2.1 2.2 4.1 4.2 3.1 3.2")
}

func TestAKilledPairIsReplacedAmongTheGamesOfOthers(t *testing.T) {
	odd, even, pgn := tempFile(t, ""), tempFile(t, ""), tempFile(t, "")
	record(t, example(), odd, pgn, 1)
	beforeTheKill := content(t, odd)
	record(t, example(), odd, pgn, 3)
	must(t, os.WriteFile(odd, []byte(beforeTheKill), 0o600))
	record(t, example(), even, pgn, 2)
	record(t, example(), odd, pgn, 5, 3)
	wantRounds(t, pgn, "1.1 1.2 2.1 2.2 5.1 5.2 3.1 3.2")
}

func TestResumingKeepsARepeatOfTheMatch(t *testing.T) {
	first, repeat, pgn := tempFile(t, ""), tempFile(t, ""), tempFile(t, "")
	record(t, example(), first, pgn, 1)
	record(t, example(), repeat, pgn, 1, 2)
	record(t, example(), first, pgn, 2)
	wantRounds(t, pgn, "1.1 1.2 1.1 1.2 2.1 2.2 2.1 2.2")
}

func TestABadPGNPathLeavesNoResultsFile(t *testing.T) {
	t.Chdir(t.TempDir())
	for pgn, words := range map[string]string{"missing/games.pgn": "cannot write missing/games.pgn", "./out": "the same file"} {
		_, err := Open(example(), "out", pgn)
		wantError(t, err, words)
	}
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("the folder holds %v", left)
	}
}
