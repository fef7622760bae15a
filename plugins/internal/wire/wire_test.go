package wire

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"

	"github.com/quorum/quorum/plugins/engine"
)

// crosses checks that a value is the same after its trip over the wire.
func crosses[T any, M interface {
	proto.Message
	Decode() T
}](t *testing.T, encode func(T) M, value T) {
	t.Helper()
	message := encode(value)
	data, err := proto.Marshal(message)
	if err == nil {
		err = proto.Unmarshal(data, message)
	}
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(value, message.Decode()); diff != "" {
		t.Error(diff)
	}
}

func TestEveryFieldCrossesTheWire(t *testing.T) {
	moves := []engine.Move{"h2h3", "n10m10"}
	crosses(t, EncodeSearch, engine.Request{})
	crosses(t, EncodeSearch, engine.Request{Limits: engine.Limits{MoveTime: new(time.Duration(0)), Depth: new(0)}})
	crosses(t, EncodeSearch, engine.Request{
		Position: engine.Position{FEN: "x", Notation: "fen4", Moves: moves},
		Limits: engine.Limits{
			WhiteTime: new(-time.Second), BlackTime: new(time.Minute), WhiteInc: new(time.Millisecond), BlackInc: new(time.Hour),
			MovesToGo: new(1), MoveTime: new(time.Microsecond), Depth: new(2), Nodes: new(int64(3)), Mate: new(4),
			Infinite: true, Ponder: true, SearchMoves: moves, Extra: []string{"rtime", "900"},
		},
	})
	crosses(t, EncodeIdentity, engine.Identity{Name: "n", Author: "a", Options: []engine.Option{
		{Name: "o", Type: engine.Combo, Default: "\xc9", Min: -1, Max: 1, Choices: []string{"x"}},
	}})
	crosses(t, EncodeInfo, engine.Info{})
	crosses(t, EncodeInfo, engine.Info{
		Depth: 1, SelDepth: 2, MultiPV: 3, Nodes: 4, NPS: 5, HashFull: 6, TBHits: 7, Time: time.Second, PV: moves, Text: "\xc9",
		Score: &engine.Score{Value: -8, Mate: true, Bound: engine.UpperBound}, WDL: &engine.WDL{Win: 1, Draw: 2, Loss: 997},
		Likely: []engine.MoveShare{{Move: "e2e4", Share: 0.25}},
	})
	crosses(t, EncodeResult, engine.Result{Move: "e2e4", Ponder: "e7e5", Declined: true})
}

func TestTextThatIsNotUTF8DoesNotBreakTheStream(t *testing.T) {
	if _, err := proto.Marshal(EncodeSearch(engine.Request{Limits: engine.Limits{Extra: []string{"\xff"}}})); err != nil {
		t.Error(err)
	}
}
