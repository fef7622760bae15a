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

// partSize is the most positions of a suite or a log that are held at once.
const partSize = 1000

// Source reads the games to analyse.
type Source struct {
	// Voted says that the positions come with their votes, so that no committee is needed.
	Voted bool
	// read returns the next game, or io.EOF. After a *textfile.Error it can go on.
	read func() (*Game, error)
}

// Open reads PGN, EPD or a vote log; the contents say which. Errors and titles call it file.
func Open(r io.Reader, file string) (*Source, error) {
	head, in, err := textfile.Head(r)
	switch {
	case err != nil:
		return nil, err
	case votelog.IsLog(head):
		return &Source{Voted: true, read: gather(logEntries(votelog.NewReader(in, file)))}, nil
	case pgn.IsEPD(head):
		return &Source{read: gather(suiteEntries(pgn.NewEPDReader(in, file), file))}, nil
	}
	games := pgn.NewReader(in, file)
	return &Source{read: func() (*Game, error) {
		record, err := games.Read()
		if err != nil {
			return nil, err
		}
		return fromRecord(record), nil
	}}, nil
}

// FromFEN returns a source of one position.
func FromFEN(fen string) (*Source, error) {
	start, err := board.ParseFEN(fen)
	if err != nil {
		return nil, err
	}
	read := false
	return &Source{read: func() (*Game, error) {
		if read {
			return nil, io.EOF
		}
		read = true
		return &Game{Title: start.FEN(), Unrelated: true, Positions: []*Position{standalone(start)}}, nil
	}}, nil
}

func standalone(at board.Position) *Position {
	return &Position{Board: &at, Name: pgn.MoveNumber(&at), question: &engine.Position{FEN: at.FEN()}}
}

func fromRecord(record *pgn.Game) *Game {
	game := &Game{Title: title(record), Record: record, Chess960: record.Chess960}
	position := standalone(record.Start)
	for _, move := range record.Moves {
		game.Positions = append(game.Positions, position)
		next := *position.Board
		if move.Move == board.NoMove {
			// Engines know no null move, so the history starts again.
			next.PlayNull()
			position = standalone(next)
			continue
		}
		next.Play(move.Move)
		position.Played = engine.Move(move.Move.UCI(game.Chess960 || record.Start.IsChess960()))
		question := *position.question
		question.Moves = append(question.Moves, position.Played)
		position = &Position{Board: &next, Name: pgn.MoveNumber(&next), question: &question}
	}
	game.Positions = append(game.Positions, position)
	return game
}

func title(record *pgn.Game) string {
	known := func(tag string) string { return strings.TrimRight(record.Tag(tag), "?. ") }
	parts := []string{cmp.Or(known("White"), "White") + " – " + cmp.Or(known("Black"), "Black"), known("Event"), known("Date")}
	if record.Result != pgn.Unfinished {
		parts = append(parts, string(record.Result))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// entry is a line of a suite or a log, with the game that it belongs to.
type entry struct {
	position *Position
	game     Game
	// key is the same for all entries of one game.
	key string
}

// gather collects entries into games.
func gather(next func() (entry, error)) func() (*Game, error) {
	var game *Game
	var key string
	var final error
	return func() (done *Game, err error) {
		for final == nil && done == nil {
			e, err := next()
			if errors.As(err, new(*textfile.Error)) {
				return nil, err
			}
			if final = err; final != nil {
				done, game = game, nil
				break
			}
			if game == nil || e.key != key || len(game.Positions) == partSize {
				done, game, key = game, &e.game, e.key
			}
			game.Positions = append(game.Positions, e.position)
		}
		if done == nil {
			return nil, final
		}
		return done, nil
	}
}

func suiteEntries(records *pgn.EPDReader, file string) func() (entry, error) {
	return func() (entry, error) {
		record, err := records.Read()
		if err != nil {
			return entry{}, err
		}
		position := standalone(record.Position)
		position.Name = cmp.Or(strings.Join(record.Operations["id"], " "), "line "+strconv.Itoa(record.Line))
		if position.Best, err = answers(record, "bm"); err == nil {
			position.Avoid, err = answers(record, "am")
		}
		if err != nil {
			return entry{}, &textfile.Error{File: file, Line: record.Line, Err: err}
		}
		return entry{position: position, game: Game{Title: filepath.Base(file), Unrelated: true}}, nil
	}
}

// answers reads the moves of an opcode. Suites write them in SAN or UCI, some with commas or quotes.
func answers(record pgn.Record, opcode string) (moves []board.Move, err error) {
	for text := range strings.FieldsSeq(strings.ReplaceAll(strings.Join(record.Operations[opcode], " "), ",", " ")) {
		move, err := record.Position.ParseUCI(text)
		if err != nil {
			move, err = record.Position.ParseSAN(strings.TrimRight(text, "!?"))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", opcode, err)
		}
		moves = append(moves, move)
	}
	return moves, nil
}

func logEntries(records *votelog.Reader) func() (entry, error) {
	return func() (entry, error) {
		record, err := records.Read()
		for err == nil && record.Search == votelog.Ponder {
			record, err = records.Read()
		}
		if err != nil {
			return entry{}, err
		}
		position := &Position{Name: "ply " + strconv.Itoa(record.Ply+1), Move: record.Move, Vote: record.Vote()}
		if record.FEN != "" {
			at, err := board.ParseFEN(record.FEN)
			if err != nil {
				return entry{}, records.Blame(err)
			}
			position.Board, position.Name = &at, pgn.MoveNumber(&at)
		}
		game := Game{Title: "Game of " + record.Game.Format("2006-01-02 15:04:05 MST"), Chess960: record.Chess960}
		return entry{position: position, game: game, key: record.Game.String()}, nil
	}
}
