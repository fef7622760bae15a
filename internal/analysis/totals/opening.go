package totals

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// An opening that no tag names goes by its first plies: so many tell it from others, and so many may name it.
const groupingPlies, namingPlies = 2, 6

// punctuation parts the name of an opening from those of its variations.
const punctuation = ":,"

// Opening is how a game began. ECO and Name come from its tags, and may be empty.
type Opening struct {
	ECO, Name string
	// Moves are the first few, as "1.e4" and "c5".
	Moves []string
}

var (
	ecoSyntax = regexp.MustCompile(`^[A-E]\d\d`)
	// nameInAddress matches the end of Chess.com's ECOUrl tag, up to any moves.
	nameInAddress = regexp.MustCompile(`/openings/([^\d.]+)`)
	// ownerSyntax matches the first words that name no opening by themselves.
	ownerSyntax = regexp.MustCompile(`^(King|Queen)\W?s$`)
)

func openingOf(record *pgn.Game) Opening {
	if record.Chess960 {
		return Opening{Name: "Chess960"}
	}
	opening := Opening{ECO: ecoSyntax.FindString(strings.TrimSpace(record.Tag("ECO"))), Name: record.Known("Opening")}
	if found := nameInAddress.FindStringSubmatch(record.Tag("ECOUrl")); found != nil && opening.Name == "" {
		opening.Name = strings.TrimSpace(strings.ReplaceAll(strings.TrimSuffix(found[1], "-with-"), "-", " "))
	}
	if record.Start != board.Start() {
		opening.Name = cmp.Or(opening.Name, "From a set position")
		return opening
	}
	at := record.Start
	for _, move := range record.Moves[:min(len(record.Moves), namingPlies)] {
		if move.Move == board.NoMove {
			break
		}
		word := at.SAN(move.Move)
		if at.SideToMove() == board.White {
			word = pgn.MoveNumber(&at) + word
		}
		opening.Moves = append(opening.Moves, word)
		at.Play(move.Move)
	}
	return opening
}

// group is the same for all games of one opening.
func (o Opening) group() string {
	family, _, _ := strings.Cut(o.Name, ":")
	return cmp.Or(o.ECO, family, strings.Join(o.Moves[:min(len(o.Moves), groupingPlies)], " "))
}

// sharedName returns what is true of all these games: the words with which their names begin, or else their first moves.
func sharedName(games []*Game) string {
	var names, moves [][]string
	for _, game := range games {
		names, moves = append(names, strings.Fields(game.Opening.Name)), append(moves, game.Opening.Moves)
	}
	words := sharedStart(names)
	if len(words) == 0 || len(words) == 1 && ownerSyntax.MatchString(words[0]) {
		words = sharedStart(moves)
	}
	return strings.TrimRight(strings.Join(words, " "), punctuation)
}

// sharedStart returns the words with which all lists begin.
func sharedStart(lists [][]string) (shared []string) {
	for i, list := range lists {
		if i == 0 {
			shared = list
		}
		length := 0
		for length < min(len(shared), len(list)) && strings.TrimRight(shared[length], punctuation) == strings.TrimRight(list[length], punctuation) {
			length++
		}
		shared = shared[:length]
	}
	return shared
}
