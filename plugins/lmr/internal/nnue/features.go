package nnue

const (
	sides   = 2
	squares = 64
	// kinds counts the kinds of piece: own pawn, the other side's pawn, and so on up to the kings.
	kinds     = 12
	maxPieces = 32
)

// PieceInputs counts the features: every kind of piece on every square.
const PieceInputs = kinds * squares

// Buckets counts the output layers. The number of pieces on the board picks one.
const Buckets = 8

// Bucket is the output layer for a position with this many pieces, kings included.
func Bucket(pieces int) int {
	return min(max(pieces-sides, 0)/(maxPieces/Buckets), Buckets-1)
}

// Feature is a kind of piece on a square, as the side that plays up the board sees it.
type Feature uint16

// noFeature stands in where a change lacks a feature. Its row is zero in every view.
const noFeature Feature = PieceInputs

// ViewRows is how far apart the king buckets lie among the rows that a View picks. As a power
// of two, it lets one exclusive or both turn the board and pick the bucket.
const ViewRows = 1024

// View turns the board so that one side plays up it, with its king on the queenside half, and
// picks the king's bucket.
type View uint16

// Each turn of the board inverts some bits of a feature.
const (
	mirrorFiles View = 7
	mirrorRanks View = 56
	swapSides   View = squares
	kingside         = 4 // the bit of a square that is set on files e to h
)

// View is the view of a side (0 plays up the board, 1 down) whose king is on this square.
func (k *KingLayout) View(side, king int) View {
	turn := View(side)*(swapSides|mirrorRanks) | View(king&kingside/kingside)*mirrorFiles
	seen := uint(turn.Input(Feature(king))) % squares
	return turn | View(k[seen/8*kingside+seen%kingside])*ViewRows
}

// KingBucket is the set of rows that the view uses.
func (v View) KingBucket() int { return int(v / ViewRows) }

// ThreatTurn is the bits of a threat that are inverted to find its row in this view.
func (v View) ThreatTurn() Threat { return Threat(v%ViewRows | v&swapSides*(PlaneRows/swapSides)) }

// Input is the row of weights that a feature has in this view.
func (v View) Input(f Feature) int { return int(f) ^ int(v) }
