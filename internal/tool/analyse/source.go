package analyse

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/annotate"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/scale"
	"github.com/quorum/quorum/internal/textfile"
	"github.com/quorum/quorum/internal/votelog"
)

// partSize is the most positions of a suite that are held at once.
const partSize = 1000

// kind is what an input holds.
type kind string

const (
	playedGames kind = "games"
	// loggedVotes come with their votes, and singlePositions are from no game.
	loggedVotes     kind = "a vote log"
	singlePositions kind = "positions"
)

// source reads the games to analyse.
type source struct {
	kind kind
	// read returns the next game, or io.EOF. After a *textfile.Error it can go on.
	read func() (*review.Game, error)
}

// damagedGame is the fault of a game of which no move could be read, with the game's text.
type damagedGame struct {
	error
	text string
}

func (d damagedGame) Unwrap() error { return d.error }

// openSource reads PGN, EPD or a vote log; the contents say which. Errors and titles call it file.
func openSource(r io.Reader, file string, options pgn.Options) (*source, error) {
	head, in, err := textfile.Head(r)
	switch {
	case err != nil:
		return nil, err
	case votelog.IsLog(head):
		games, scales := votelog.NewGames(in, file), scale.NewMap(nil)
		return &source{kind: loggedVotes, read: func() (*review.Game, error) {
			records, err := games.Next()
			if err != nil {
				return nil, err
			}
			return fromLog(records, scales), nil
		}}, nil
	case pgn.IsEPD(head):
		return &source{kind: singlePositions, read: suiteParts(pgn.NewEPDReader(in, file, options), file)}, nil
	default:
		games := pgn.NewReader(in, file, options)
		return &source{kind: playedGames, read: func() (*review.Game, error) {
			switch entry, err := games.Next(); {
			case err != nil:
				return nil, err
			case entry.Game == nil:
				return nil, damagedGame{entry.Faults[0], entry.Text}
			default:
				return review.NewGame(entry.Game, annotate.UsersWords), nil // with its faults
			}
		}}, nil
	}
}

// typedPosition returns a source of the one position that the flags give.
func (j Job) typedPosition() (*source, error) {
	path, err := analysis.ParseFlags(j.FEN, j.Moves, j.Reading.Chess960)
	if err != nil {
		return nil, UsageError(err.Error())
	}
	position := review.NewPosition(path, j.Reading.Chess960)
	for text := range strings.FieldsSeq(strings.ReplaceAll(j.SearchMoves, ",", " ")) {
		move, err := path.Board().ParseSAN(text)
		if err != nil {
			return nil, UsageError(fmt.Sprint("--searchmoves: ", err))
		}
		position.Only = append(position.Only, move)
	}
	game := &review.Game{Title: path.Board().FEN(), Unrelated: true, Positions: []*review.Position{position}}
	return &source{kind: singlePositions, read: func() (next *review.Game, err error) {
		if next, game = game, nil; next == nil {
			return nil, io.EOF
		}
		return next, nil
	}}, nil
}

// suiteParts reads a suite in parts.
func suiteParts(records *pgn.EPDReader, file string) func() (*review.Game, error) {
	var positions []*review.Position
	var final error
	return func() (*review.Game, error) {
		for final == nil && len(positions) < partSize {
			switch record, err := records.Read(); {
			case errors.As(err, new(*textfile.Error)):
				return nil, err
			case err != nil:
				final = err
			default:
				positions = append(positions, fromSuite(record))
			}
		}
		if len(positions) == 0 {
			return nil, final
		}
		part := &review.Game{Title: filepath.Base(file), Unrelated: true, Positions: positions}
		positions = nil
		return part, nil
	}
}

func fromSuite(record pgn.Record) *review.Position {
	position := review.NewPosition(analysis.NewPath(record.Position), false)
	position.Name = cmp.Or(strings.Join(record.Operations["id"], " "), "line "+strconv.Itoa(record.Line))
	if record.IsTest() {
		position.Test = &record
	}
	return position
}
