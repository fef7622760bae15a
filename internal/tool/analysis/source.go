package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/textfile"
	"github.com/quorum/quorum/internal/votelog"
	"github.com/quorum/quorum/plugins/engine"
)

// partSize is the most positions of a suite that are held at once.
const partSize = 1000

// Source reads the games to analyse.
type Source struct {
	// Voted says that the positions come with their votes, so that no committee is needed.
	Voted bool

	// unrelated says that it holds positions, and no games.
	unrelated bool
	// searchMoves, if any, are the only moves to consider.
	searchMoves []engine.Move
	// read returns the next game, or io.EOF. After a *textfile.Error it can go on.
	read func() (*Game, error)
}

// Open reads PGN, EPD or a vote log; the contents say which. Errors and titles call it file.
func Open(r io.Reader, file string, options pgn.Options) (*Source, error) {
	head, in, err := textfile.Head(r)
	switch {
	case err != nil:
		return nil, err
	case votelog.IsLog(head):
		return &Source{Voted: true, read: convert(votelog.NewGames(in, file).Next, fromLog)}, nil
	case pgn.IsEPD(head):
		return &Source{unrelated: true, read: suiteParts(pgn.NewEPDReader(in, file, options), file)}, nil
	default:
		return &Source{read: convert(pgn.NewReader(in, file, options).Read, fromRecord)}, nil
	}
}

// convert turns a reader of some form of game into one of games.
func convert[T any](read func() (T, error), toGame func(T) *Game) func() (*Game, error) {
	return func() (*Game, error) {
		found, err := read()
		if err != nil {
			return nil, err
		}
		return toGame(found), nil
	}
}

// FromFEN returns a source of one position. If moves are given, in SAN or UCI notation and parted
// by spaces or commas, only those are considered.
func FromFEN(fen, moves string, chess960 bool) (*Source, error) {
	start, err := board.ParseSetup(fen, chess960)
	if err != nil {
		return nil, UsageError("--fen: " + err.Error())
	}
	game := &Game{Title: start.FEN(), Unrelated: true, Positions: []*Position{numbered(start)}}
	source := &Source{unrelated: true, read: func() (next *Game, err error) {
		if next, game = game, nil; next == nil {
			return nil, io.EOF
		}
		return next, nil
	}}
	for text := range strings.FieldsSeq(strings.ReplaceAll(moves, ",", " ")) {
		move, err := start.ParseSAN(text)
		if err != nil {
			return nil, UsageError(fmt.Sprint("--searchmoves: ", err))
		}
		source.searchMoves = append(source.searchMoves, engine.Move(move.UCI(start.IsChess960())))
	}
	return source, nil
}

// numbered returns a position that is named by its move number.
func numbered(at board.Position) *Position {
	return &Position{Board: &at, Name: pgn.MoveNumber(&at)}
}

func fromRecord(record *pgn.Game) *Game {
	game := &Game{Title: title(record), Record: record, Chess960: record.Chess960}
	at := record.Start
	for _, move := range record.Moves {
		position := numbered(at)
		position.Comment = usersWords(move.Comments)
		if move.Move == board.NoMove {
			at.PlayNull()
		} else {
			at.Play(move.Move)
			position.Played = engine.Move(move.Move.UCI(game.Chess960 || record.Start.IsChess960()))
		}
		game.Positions = append(game.Positions, position)
	}
	game.Positions = append(game.Positions, numbered(at))
	return game
}

// knownTag returns a tag without the question marks that stand for what is unknown.
func knownTag(record *pgn.Game, name string) string {
	return strings.TrimRight(record.Tag(name), "?. ")
}

func title(record *pgn.Game) string {
	players := cmp.Or(knownTag(record, "White"), "White") + " – " + cmp.Or(knownTag(record, "Black"), "Black")
	parts := []string{players, knownTag(record, "Event"), knownTag(record, "Date")}
	if record.Result != pgn.Unfinished {
		parts = append(parts, string(record.Result))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// suiteParts reads a suite in parts.
func suiteParts(records *pgn.EPDReader, file string) func() (*Game, error) {
	var positions []*Position
	var final error
	return func() (*Game, error) {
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
		part := &Game{Title: filepath.Base(file), Unrelated: true, Positions: positions}
		positions = nil
		return part, nil
	}
}

func fromSuite(record pgn.Record) *Position {
	position := numbered(record.Position)
	position.Name = cmp.Or(strings.Join(record.Operations["id"], " "), "line "+strconv.Itoa(record.Line))
	if record.IsTest() {
		position.Test = &record
	}
	return position
}
