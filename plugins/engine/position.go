package engine

// Move is a move in UCI notation, such as "e2e4" or "a7a8q".
// Castling is "e1g1", or king takes rook ("e1h1") when UCI_Chess960 is set.
type Move string

// NoMove is the absence of a move.
const NoMove Move = ""

// Position is a game so far. The zero value is the standard start.
// Nobody changes Moves after passing it on.
type Position struct {
	// FEN is the position before Moves, or empty for the standard start.
	FEN string
	// Notation is the word that introduces FEN when it is not "fen", such as "fen4". In another game
	// than chess it may be any word, and FEN whatever follows: "startpos" and "modern", or "modern" alone.
	Notation string
	// Moves are the moves played since.
	Moves []Move
}
