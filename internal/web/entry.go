package web

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/textfile"
)

const (
	// quickPaste is the most bytes of PGN that join the tree while the page waits.
	quickPaste = 16 << 10
	// gamesPerSave is how many games of a longer one join it at a time. The board waits meanwhile.
	gamesPerSave = 5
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
	text := strings.TrimSpace(textfile.Text([]byte(d.Text)))
	switch {
	case fenStart.MatchString(text):
		return b.enterFEN(text)
	case bareMove.MatchString(text):
		return b.enterMove(text)
	}
	// Moves that begin with "1." may be meant for either position, and are read for the likelier first.
	starts := []*analysis.Path{b.shown}
	switch shown := b.shown.Board(); {
	case tagLine.MatchString(text):
		starts = []*analysis.Path{nil}
	case !firstMove.MatchString(text):
	case shown.FullmoveNumber() == 1 && shown.SideToMove() == board.White:
		starts = []*analysis.Path{b.shown, nil}
	default:
		starts = []*analysis.Path{nil, b.shown}
	}
	var furthest paste
	for _, from := range starts {
		if read := readPaste(text, from); read.err == nil {
			return b.enterGames(read)
		} else if furthest.err == nil || read.plies > furthest.plies {
			furthest = read
		}
	}
	return furthest.err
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

// paste is PGN that has been checked. Its games are read again when they are wanted, as they take far more memory than their text.
type paste struct {
	text  string
	games int
	// end is where the first game ends. Plies counts the moves of main lines before the first mistake, which is err.
	end   *analysis.Path
	plies int
	err   error
}

// readPaste checks games. The first goes on from a path, if one is given.
func readPaste(text string, from *analysis.Path) paste {
	p := paste{text: text}
	if from != nil {
		p.text = fmt.Sprintf("[FEN %q] %s", from.Board().FEN(), text)
	}
	for reader := p.reader(); ; p.games++ {
		game, err := reader.Read()
		if game != nil {
			p.plies += len(game.Moves)
		}
		switch {
		case errors.Is(err, io.EOF):
			if p.games == 0 || p.end == from {
				p.err = errNoMoves
			}
			return p
		case err != nil:
			p.err = locate(err, text)
			return p
		case p.end == nil:
			p.end = analysis.PathOf(cmp.Or(from, analysis.NewPath(game.Start)), game)
		}
	}
}

func (p paste) reader() *pgn.Reader {
	return pgn.NewReader(strings.NewReader(p.text), "", pgn.Options{})
}

// save adds the games to a store, and tells how many each time.
func (p paste) save(into *store.Store, saved func(games int)) (err error) {
	for reader, left := p.reader(), p.games; left > 0; left -= gamesPerSave {
		games := make([]*pgn.Game, min(left, gamesPerSave))
		for i := range games {
			games[i], _ = reader.Read()
		}
		err = into.Import(games...)
		saved(len(games))
	}
	return err
}

// enterGames shows the end of the first game, and adds all to the tree: many in the background, which the end of the run waits for.
func (b *liveBoard) enterGames(p paste) error {
	if err := b.visit(p.end); err != nil {
		return err
	}
	if len(p.text) <= quickPaste {
		return p.save(b.store, func(int) {})
	}
	b.unsaved += p.games
	b.background.Go(func() {
		_ = p.save(b.store, func(games int) { // The next view shows the fault.
			b.mu.Lock()
			defer b.mu.Unlock()
			b.unsaved -= games
		})
	})
	return nil
}

// finishSaving waits for the work in the background, and says so if that may take a while.
func (b *liveBoard) finishSaving() {
	b.mu.Lock()
	if b.unsaved > 0 {
		b.server.say(fmt.Sprintf("adding the last %s that you pasted", count(b.unsaved, "game")))
	}
	b.mu.Unlock()
	b.background.Wait()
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
