package web

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/textfile"
)

var (
	// fenStart is loose, so that a FEN with a mistake is refused as a FEN.
	fenStart  = regexp.MustCompile(`^\w+/\w+/`)
	tagLine   = regexp.MustCompile(`(?m)^\s*\[\w+\s*"`)
	firstMove = regexp.MustCompile(`^(\{[^}]*\}\s*)*1\s*\.\s*[^.\s]`)
	bareMove  = regexp.MustCompile(`^[A-Za-z0][^\s.]*$`)

	errNoMoves = errors.New("that holds no move, FEN or PGN")
)

// enter takes what the user has typed or pasted: a FEN, games in PGN, or moves. It takes all or nothing.
func (b *liveBoard) enter(d details) error {
	text, position := strings.TrimSpace(textfile.Text([]byte(d.Text))), b.shown.Board()
	atFirstMove := position.FullmoveNumber() == 1 && position.SideToMove() == board.White
	switch {
	case fenStart.MatchString(text):
		return b.enterFEN(text)
	case bareMove.MatchString(text):
		return b.enterMove(text)
	case tagLine.MatchString(text), firstMove.MatchString(text) && !atFirstMove:
		return b.enterGames(text, nil)
	default:
		return b.enterGames(fmt.Sprintf("[FEN %q] %s", position.FEN(), text), b.shown)
	}
}

func (b *liveBoard) enterFEN(text string) error {
	if strings.Contains(text, "\n") {
		return errors.New("give one FEN, on one line")
	}
	if !strings.Contains(text, ";") { // As EPD, a mistake in its counts would pass for an operation.
		start, err := board.ParseSetup(text, false)
		if err != nil {
			return err
		}
		return b.setUp(start)
	}
	record, err := pgn.NewEPDReader(strings.NewReader(text), "", pgn.Options{}).ReadPosition()
	if err != nil {
		return locate(err, text)
	}
	return b.setUp(record.Position)
}

// enterMove also takes a piece's letter in lower case, where that cannot be a pawn's move.
func (b *liveBoard) enterMove(text string) error {
	move, err := b.shown.Board().ParseSAN(text)
	if err != nil && strings.ContainsAny(text[:1], "kqrbn") {
		var again error
		if move, again = b.shown.Board().ParseSAN(strings.ToUpper(text[:1]) + text[1:]); again == nil || text[0] != 'b' {
			err = again
		}
	}
	if err != nil {
		return errors.New(strings.Replace(err.Error(), "in "+b.shown.Board().FEN(), "here", 1))
	}
	return b.play(b.shown.After(move))
}

// enterGames adds games to the tree, and shows the end of the first. That goes on from a path, if one is given.
func (b *liveBoard) enterGames(text string, from *analysis.Path) error {
	var games []*pgn.Game
	for reader := pgn.NewReader(strings.NewReader(text), "", pgn.Options{}); ; {
		game, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return locate(err, text)
		}
		games = append(games, game)
	}
	if len(games) == 0 || len(games[0].Moves) == 0 && from != nil {
		return errNoMoves
	}
	if err := b.visit(analysis.PathOf(cmp.Or(from, analysis.NewPath(games[0].Start)), games[0])); err != nil {
		return err
	}
	return b.store.Import(games...)
}

// locate rewords a reader's error for text that is no file.
func locate(err error, text string) error {
	var located *textfile.Error
	switch {
	case !errors.As(err, &located):
		return err
	case strings.Contains(text, "\n"):
		return fmt.Errorf("line %d: %w", located.Line, located.Err)
	default:
		return located.Err
	}
}
