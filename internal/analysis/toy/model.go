package toy

import (
	"fmt"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// Model returns a human member. Plays has what people play after some moves, as "e5 60, c5 40".
// It also reports a score of 777, which nobody must use.
func Model(name string, plays map[string]string) *Engine {
	return &Engine{Name: name, Human: true, OnSearch: func(at *board.Position, req engine.Request) error {
		for moves, answer := range plays {
			if Path("", moves).Board().Key() != at.Key() {
				continue
			}
			for text := range strings.SplitSeq(answer, ",") {
				var san string
				var share float64
				if _, err := fmt.Sscan(text, &san, &share); err != nil {
					return err
				}
				move := engine.Move(Path(at.FEN(), san).Move().String())
				req.Report(engine.Info{Depth: 1, Score: &engine.Score{Value: 777}, PV: []engine.Move{move}, Likely: []engine.MoveShare{{Move: move, Share: share}}})
			}
		}
		return nil
	}}
}
