package live_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/tool/explore/answer"
	"github.com/quorum/quorum/internal/tool/explore/live"
	"github.com/quorum/quorum/internal/tool/explore/tree"
	"github.com/quorum/quorum/internal/web/page"
)

func TestALargeTreeIsCutAndCompressed(t *testing.T) {
	explored, root, random := tree.New(), tree.NewPath(board.Start()), rand.New(rand.NewPCG(1, 2))
	for range 300 {
		for at := root; at.Ply() < 25 && at.Position().HasLegalMove(); {
			var legal board.MoveList
			at.Position().LegalMoves(&legal)
			move := legal.Moves()[random.IntN(legal.Len())]
			must(t, hearAll(explored, at))
			must(t, explored.Do(func() { explored.Edit(at).Add(move) }))
			at = at.After(move)
		}
	}
	var exported page.Tree
	must(t, explored.Do(func() { exported = live.Export(explored, answer.Read(explored, root)) }))
	if count := len(exported.Nodes); count < 4990 || count > 5100 || !strings.Contains(exported.Warning, "5000 positions") {
		t.Errorf("the page has %d positions, and the warning %q", count, exported.Warning)
	}
	var text bytes.Buffer
	must(t, page.WriteTree(&text, "a.tree", exported))
	if text.Len() > 1<<20 || !bytes.Contains(text.Bytes(), []byte(`>"H4sI`)) {
		t.Errorf("the page has %d bytes, and should be compressed", text.Len())
	}
}
