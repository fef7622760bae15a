package answer

import (
	"fmt"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/tool/explore/tree"
)

// ScoreText writes a value for the side to move in a position from White's side, as +0.35 or #-3.
func ScoreText(at *tree.Path, value tree.Value) string {
	switch score := ForWhite(at, value).Score(); {
	case score.Mate:
		return fmt.Sprintf("#%d", score.Value)
	case score.Value == int(tree.TableWin):
		return "White wins"
	case score.Value == -int(tree.TableWin):
		return "Black wins"
	case score.Value == 0:
		return "0.00"
	default:
		return fmt.Sprintf("%+.2f", float64(score.Value)/100)
	}
}

// LineText writes legal moves from a position with their numbers, as "12...Nf6 13.e5".
func LineText(at *tree.Path, moves ...board.Move) string {
	words := make([]string, len(moves))
	position := *at.Position()
	for i, move := range moves {
		if words[i] = position.SAN(move); i == 0 || position.SideToMove() == board.White {
			words[i] = pgn.MoveNumber(&position) + words[i]
		}
		position.Play(move)
	}
	return strings.Join(words, " ")
}
