package board

// Sliding attacks use kindergarten bitboards: a multiplication gathers the six inner squares of
// a line into an index. The tables take 8 kB, which leaves the cache to the engine's network.
var (
	// acrossFiles holds a slider's attacks along a rank, by file and occupancy, on every rank.
	acrossFiles [8][64]Bitboard
	// alongFileA holds a slider's attacks on the a-file, by rank and occupancy.
	alongFileA [8][64]Bitboard

	diagonals, antidiagonals [64]Bitboard
	bishopRays, rookRays     [64]Bitboard // attacks on an empty board
	knightSteps, kingSteps   [64]Bitboard
	pawnCaptures             [2][64]Bitboard

	between [64][64]Bitboard // the squares strictly between two on a line
	through [64][64]Bitboard // the whole line through two squares
)

const (
	gatherFiles = onFileA << 1       // brings files b to g to the top six bits
	gatherRanks = 0x0004081020408000 // the c7-h2 diagonal: brings a2 to a7 there
)

// KnightAttacks returns the squares that a knight on s attacks.
func KnightAttacks(s Square) Bitboard { return knightSteps[s&63] }

// KingAttacks returns the squares that a king on s attacks.
func KingAttacks(s Square) Bitboard { return kingSteps[s&63] }

// PawnAttacks returns the squares that a pawn of c on s attacks.
func PawnAttacks(c Color, s Square) Bitboard { return pawnCaptures[c&1][s&63] }

// BishopAttacks returns the squares that a bishop on s attacks.
func BishopAttacks(s Square, occupied Bitboard) Bitboard {
	row, up, down := &acrossFiles[s&7], diagonals[s&63], antidiagonals[s&63]
	return row[(occupied&up)*gatherFiles>>58]&up | row[(occupied&down)*gatherFiles>>58]&down
}

// RookAttacks returns the squares that a rook on s attacks.
func RookAttacks(s Square, occupied Bitboard) Bitboard {
	file, rankStart := s&7, s&56
	return acrossFiles[file][occupied>>rankStart>>1&63]&(onRank1<<rankStart) |
		alongFileA[rankStart>>3][(occupied>>file&onFileA)*gatherRanks>>58]<<file
}

// Attacks returns the squares that a piece on s attacks.
func Attacks(piece Piece, s Square, occupied Bitboard) Bitboard {
	switch piece.Type() {
	case Pawn:
		return PawnAttacks(piece.Color(), s)
	case Knight:
		return KnightAttacks(s)
	case Bishop:
		return BishopAttacks(s, occupied)
	case Rook:
		return RookAttacks(s, occupied)
	case Queen:
		return BishopAttacks(s, occupied) | RookAttacks(s, occupied)
	case King:
		return KingAttacks(s)
	default:
		return 0
	}
}

// Line returns the whole rank, file or diagonal through two squares, or nothing if they share none.
func Line(a, b Square) Bitboard { return through[a&63][b&63] }

// Between returns the squares strictly between two that share a line, or else nothing.
func Between(a, b Square) Bitboard { return between[a&63][b&63] }

type direction struct{ files, ranks int }

// from returns the next square in the direction, or NoSquare off the board.
func (d direction) from(s Square) Square {
	file, rank := s.File()+d.files, s.Rank()+d.ranks
	if file < 0 || file > 7 || rank < 0 || rank > 7 {
		return NoSquare
	}
	return NewSquare(file, rank)
}

// ray walks from s up to and including the first occupied square.
func (d direction) ray(s Square, occupied Bitboard) (ray Bitboard) {
	for s = d.from(s); s != NoSquare && ray&occupied == 0; s = d.from(s) {
		ray |= s.Bitboard()
	}
	return ray
}

// bothWays is the ray and its opposite.
func (d direction) bothWays(s Square, occupied Bitboard) Bitboard {
	return d.ray(s, occupied) | direction{-d.files, -d.ranks}.ray(s, occupied)
}

var east, north, northEast, northWest = direction{1, 0}, direction{0, 1}, direction{1, 1}, direction{-1, 1}

func init() {
	for s := range NoSquare {
		initSteps(s)
		initLines(s)
	}
	for i := range 8 {
		for inner := range Bitboard(64) {
			acrossFiles[i][inner] = east.bothWays(NewSquare(i, 0), inner<<1) * onFileA

			var occupied Bitboard
			for rest := inner; rest != 0; {
				occupied |= NewSquare(fileA, int(rest.Pop())+1).Bitboard()
			}
			alongFileA[i][occupied*gatherRanks>>58] = north.bothWays(NewSquare(fileA, i), occupied)
		}
	}
}

func initSteps(s Square) {
	for _, d := range []direction{east, north, northEast, northWest} {
		kingSteps[s] |= d.bothWays(s, allSquares)
	}
	for _, d := range []direction{{1, 2}, {2, 1}, {-1, 2}, {-2, 1}} {
		knightSteps[s] |= d.bothWays(s, allSquares)
	}
	for _, files := range []int{-1, 1} {
		pawnCaptures[White][s] |= direction{files, 1}.ray(s, allSquares)
		pawnCaptures[Black][s] |= direction{files, -1}.ray(s, allSquares)
	}
}

func initLines(s Square) {
	diagonals[s], antidiagonals[s] = northEast.bothWays(s, 0), northWest.bothWays(s, 0)
	bishopRays[s] = diagonals[s] | antidiagonals[s]
	rookRays[s] = east.bothWays(s, 0) | north.bothWays(s, 0)
	for _, d := range []direction{east, north, northEast, northWest} {
		line := d.bothWays(s, 0) | s.Bitboard()
		var passed Bitboard
		for to := d.from(s); to != NoSquare; to = d.from(to) {
			between[s][to], between[to][s] = passed, passed
			through[s][to], through[to][s] = line, line
			passed |= to.Bitboard()
		}
	}
}
