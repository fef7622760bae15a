package board

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

const (
	maxPieces   = 16
	maxPawns    = 8
	maxCheckers = 2
	maxFullmove = 1_000_000_000
)

// ParseFEN reads a position. The two move counters may be left out, and castling rights may be
// written as KQkq, in Shredder-FEN or in X-FEN. A castling right without its king and rook, and
// an en passant square without a legal capture, are dropped. An impossible board is an error.
func ParseFEN(fen string) (Position, error) { return ParseSetup(fen, true) }

// ParseSetup is [ParseFEN] for a position that a person may have set up, whose KQkq is often stale.
// Those letters give a right to a king or rook off its usual square only if the game is known to be
// Chess960: by chess960, by another right that names a file, or by a starting position of that game.
func ParseSetup(fen string, chess960 bool) (Position, error) {
	p := Position{enPassant: NoSquare, fullmove: 1}
	if err := p.readFields(strings.Fields(fen), chess960); err != nil {
		return Position{}, fmt.Errorf("FEN %s: %w", quote(fen), err)
	}
	return p, nil
}

func (p *Position) readFields(fields []string, chess960 bool) error {
	if len(fields) < 4 || len(fields) > 6 {
		return fmt.Errorf("it needs 4 to 6 fields, not %d", len(fields))
	}
	if err := p.readPlacement(fields[0]); err != nil {
		return err
	}
	switch fields[1] {
	case "w":
	case "b":
		p.side, p.key = Black, p.key^zobrist.black
	default:
		return fmt.Errorf("the side to move is w or b, not %s", quote(fields[1]))
	}
	if err := p.validate(); err != nil {
		return err
	}
	if err := p.readCastling(fields[2], chess960); err != nil {
		return err
	}
	if err := p.readEnPassant(fields[3]); err != nil {
		return err
	}
	return p.readCounters(fields[4:])
}

func (p *Position) readPlacement(field string) error {
	rows := strings.Split(field, "/")
	if len(rows) != 8 {
		return fmt.Errorf("the board needs 8 ranks, not %d", len(rows))
	}
	p.Placement = emptyBoard
	for i, row := range rows {
		rank, file := 7-i, 0
		for _, letter := range row {
			if '1' <= letter && letter <= '8' {
				file += int(letter - '0')
				continue
			}
			piece := strings.IndexRune(pieceLetters[:NoPiece], letter)
			if piece < 0 {
				return fmt.Errorf("%q on rank %d is not a piece", letter, rank+1)
			}
			if file < 8 {
				p.put(Piece(piece), NewSquare(file, rank))
			}
			file++
		}
		if file != 8 {
			return fmt.Errorf("rank %d needs 8 squares, not %d", rank+1, file)
		}
	}
	return nil
}

// validate refuses boards that the rules cannot handle, and finds the checks and pins.
func (p *Position) validate() error {
	for _, c := range []Color{White, Black} {
		switch kings, pawns, all := p.Pieces(c, King).Count(), p.Pieces(c, Pawn).Count(), p.ByColor(c).Count(); {
		case kings == 0:
			return fmt.Errorf("%v has no king", c)
		case kings > 1:
			return fmt.Errorf("%v has %d kings", c, kings)
		case pawns > maxPawns:
			return fmt.Errorf("%v has %d pawns, more than %d", c, pawns, maxPawns)
		case all > maxPieces:
			return fmt.Errorf("%v has %d pieces, more than %d", c, all, maxPieces)
		}
	}
	if stray := p.byType[Pawn] & onBackRanks; stray != 0 {
		return fmt.Errorf("the pawn on %v stands on a back rank", stray.First())
	}
	if waiting := p.side.Other(); p.AttackersTo(p.King(waiting), p.Occupied())&p.ByColor(p.side) != 0 {
		return fmt.Errorf("%v is in check but not to move", waiting)
	}
	if p.findChecksAndPins(); p.checkers.Count() > maxCheckers {
		return fmt.Errorf("%v is in check from %d pieces at once", p.side, p.checkers.Count())
	}
	return nil
}

func (p *Position) readCastling(field string, chess960 bool) error {
	if field == "-" {
		return nil
	}
	chess960 = chess960 || strings.Trim(field, "KQkq") != "" || p.atHome960(White) && p.atHome960(Black)
	for _, letter := range []byte(field) {
		c, name := White, lower(letter)
		if name == letter {
			c = Black
		}
		king, home := p.King(c), relativeRank(c, 0)
		rooks, queenside := p.Pieces(c, Rook)&home, home&(king.Bitboard()-1)
		kingside := home &^ queenside
		switch {
		case name == 'k':
			rooks &= kingside
		case name == 'q':
			rooks &= queenside
		case 'a' <= name && name <= 'h':
			rooks &= onFileA << (name - 'a')
		default:
			return fmt.Errorf("castling rights are -, KQkq or files, not %s", quote(field))
		}
		if !chess960 {
			rooks &= onFileA | onFileH
		}
		if rooks == 0 || !home.Has(king) || !chess960 && king.File() != fileE {
			continue
		}
		// K and Q mean the outermost rook.
		rook, wing := rooks.First(), queenside
		if rook > king {
			rook, wing = rooks.last(), kingside
		}
		switch p.castlers & wing {
		case 0:
			p.toggleCastler(rook)
		case rook.Bitboard():
		default:
			return fmt.Errorf("%v has two castling rights on one side of the king", c)
		}
	}
	return nil
}

func (p *Position) readEnPassant(field string) error {
	if field == "-" {
		return nil
	}
	if len(field) != 2 || parseSquare(field[0], field[1]) == NoSquare {
		return fmt.Errorf("the en passant square is - or a square, not %s", quote(field))
	}
	passed := parseSquare(field[0], field[1]).Bitboard() & relativeRank(p.side, 5)
	origin, pawn := passed.shift(forward(p.side)), passed.shift(-forward(p.side))
	if pawn&p.Pieces(p.side.Other(), Pawn) != 0 && (passed|origin)&p.Occupied() == 0 {
		p.offerEnPassant(passed.First())
	}
	return nil
}

func (p *Position) readCounters(fields []string) error {
	if len(fields) > 0 {
		n, err := readCounter("halfmove clock", fields[0], math.MaxUint16)
		if err != nil {
			return err
		}
		p.halfmove = uint16(n)
	}
	if len(fields) > 1 {
		n, err := readCounter("move number", fields[1], maxFullmove)
		if err != nil {
			return err
		}
		p.fullmove = int32(max(n, 1)) // some programs start at 0
	}
	return nil
}

func readCounter(name, field string, most int) (int, error) {
	n, err := strconv.Atoi(field)
	if err != nil || n < 0 || n > most {
		return 0, fmt.Errorf("the %s is a whole number from 0 to %d, not %s", name, most, quote(field))
	}
	return n, nil
}

// FEN writes the position with all six fields. Castling rights are KQkq, or the rooks' files
// (Shredder-FEN) if the position needs Chess960.
func (p *Position) FEN() string {
	fen := make([]byte, 0, len(StartFEN)*2)
	for rank := 7; rank >= 0; rank-- {
		for file := range 8 {
			switch piece, last := p.PieceAt(NewSquare(file, rank)), len(fen)-1; {
			case piece != NoPiece:
				fen = append(fen, pieceLetters[piece])
			case file > 0 && fen[last] <= '8':
				fen[last]++
			default:
				fen = append(fen, '1')
			}
		}
		if rank > 0 {
			fen = append(fen, '/')
		}
	}
	return string(fmt.Appendf(fen, " %c %s %v %d %d", "wb"[p.side], p.castlingField(), p.enPassant, p.halfmove, p.fullmove))
}

func (p *Position) castlingField() string {
	if p.castlers == 0 {
		return "-"
	}
	letters := [2]string{"Q......K", "q......k"}
	if p.IsChess960() {
		letters = [2]string{"ABCDEFGH", "abcdefgh"}
	}
	var field []byte
	for _, c := range []Color{White, Black} {
		for file := fileH; file >= fileA; file-- {
			if p.castlers.Has(NewSquare(file, 0).Relative(c)) {
				field = append(field, letters[c][file])
			}
		}
	}
	return string(field)
}

// Diagram draws the board as text, from White's side.
func (p *Position) Diagram() string {
	var text []byte
	for rank := 7; rank >= 0; rank-- {
		text = append(text, '1'+byte(rank), ' ')
		for file := range 8 {
			text = append(text, ' ', pieceLetters[p.PieceAt(NewSquare(file, rank))])
		}
		text = append(text, '\n')
	}
	return string(text) + "   a b c d e f g h"
}
