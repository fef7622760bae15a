package conformance_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/conformance"
	"github.com/quorum/quorum/plugins/engine"
)

// flawed keeps the contract but for one flaw. It runs on synctest's clock.
type flawed struct {
	engine.Stateless
	flaw string
	over <-chan struct{} // ends a hang, once the test has seen it

	closed, ponders bool
	last            engine.Request
	owed            engine.Move // a second answer to the last search
}

func (f *flawed) Identity() engine.Identity {
	identity := engine.Identity{Name: "Flawed", Options: []engine.Option{{Name: "Hash", Type: engine.Spin, Default: "1", Min: 1, Max: 9}}}
	switch f.flaw {
	case "has no name":
		identity.Name = ""
	case "declares an option twice":
		identity.Options = slices.Repeat(identity.Options, 2)
	case "ponders only as a GUI asks":
		identity.Options = append(identity.Options, engine.Option{Name: "Ponder", Type: engine.Check, Default: "false"})
	case "has a default out of range":
		identity.Options[0].Default = "10"
	}
	return identity
}

func (f *flawed) SetOption(_ context.Context, name, value string) error {
	option, found := f.Identity().Option(name)
	switch {
	case !found && f.flaw != "takes any option", f.flaw == "minds the case of options" && name != option.Name:
		return errors.New("no such option")
	case f.flaw == "takes any value":
		return nil
	}
	f.ponders = option.Name == "Ponder" && value == "true"
	_, err := option.Normalize(value)
	return err
}

func (f *flawed) Close() error {
	if f.closed && f.flaw == "closes only once" {
		return errors.New("closed already")
	}
	f.closed = true
	return nil
}

func (f *flawed) Search(ctx context.Context, req engine.Request) (engine.Result, error) {
	if f.flaw == "reports late" {
		f.last.Report(engine.Info{})
	}
	if f.flaw == "needs a listener" && req.OnInfo == nil {
		return engine.Result{}, errors.New("nobody listens")
	}
	if f.flaw == "ponders only as a GUI asks" && req.Limits.Ponder && (!f.ponders || len(req.Position.Moves) == 0) {
		return engine.Result{}, errors.New("nothing to ponder on")
	}
	f.last = req
	result, err := f.choose(req)
	line := []engine.Move{result.Move}
	if f.flaw == "reports nonsense" {
		line[0] = "a1h8"
	}
	stoppedEarly := ctx.Err() != nil
	req.Report(engine.Info{PV: line})
	f.think(ctx, req)

	switch {
	case f.flaw == "fails when stopped" && ctx.Err() != nil:
		return engine.Result{}, ctx.Err()
	case f.flaw == "has no move when stopped early" && stoppedEarly:
		result.Move = engine.NoMove
	case f.flaw == "answers twice" && f.owed != engine.NoMove:
		result.Move, f.owed = f.owed, engine.NoMove
	case f.flaw == "answers twice" && ctx.Err() != nil:
		f.owed = result.Move
	case f.flaw == "expects an illegal reply":
		result.Ponder = result.Move
	}
	return result, err
}

func (f *flawed) choose(req engine.Request) (engine.Result, error) {
	if f.flaw == "forgets the moves" {
		req.Position.Moves = nil
	}
	game, _, err := board.Replay(req.Position.FEN, req.Position.Moves)
	if err != nil {
		return engine.Result{}, err
	}
	var legal board.MoveList
	game.Position().LegalMoves(&legal)
	for _, m := range legal.Moves() {
		move, only := engine.Move(m.UCI(false)), req.Limits.SearchMoves
		if m.IsEnPassant() && f.flaw == "knows no en passant" {
			continue
		}
		if len(only) == 0 || slices.Contains(only, move) || f.flaw == "ignores searchmoves" {
			return engine.Result{Move: move}, nil
		}
	}
	if f.flaw == "moves when mated" {
		return engine.Result{Move: "e1f2"}, nil
	}
	return engine.Result{}, nil
}

func (f *flawed) think(ctx context.Context, req engine.Request) {
	limits, stop, due := req.Limits, ctx.Done(), time.After(time.Millisecond)
	switch {
	case f.flaw == "ignores stop" && limits.Infinite:
		stop, due = f.over, nil
	case limits.Infinite,
		f.flaw == "ignores depth" && limits.Depth != nil,
		f.flaw == "ignores nodes" && limits.Nodes != nil,
		f.flaw == "ignores movetime" && limits.MoveTime != nil,
		f.flaw == "ignores mate" && limits.Mate != nil,
		f.flaw == "heeds only one limit" && limits.MoveTime != nil && limits.Depth != nil,
		f.flaw == "ignores its clock" && limits.WhiteTime != nil,
		f.flaw == "takes zero for no limit" && limits.MoveTime != nil && *limits.MoveTime == 0,
		f.flaw == "ignores ponderhit" && limits.Ponder:
		due = nil
	}
	select {
	case <-stop:
	case <-due:
	}
}

func TestEachFlawBreaksItsOwnClauses(t *testing.T) {
	for flaw, want := range map[string][]string{
		"none":                           nil,
		"ponders only as a GUI asks":     nil,
		"forgets the moves":              {"positions", "ponder", "mate", "no legal move"},
		"knows no en passant":            {"positions"},
		"ignores stop":                   {"stop", "early stop", "close"},
		"fails when stopped":             {"stop", "one result", "early stop", "ponder"},
		"has no move when stopped early": {"early stop"},
		"answers twice":                  {"one result"},
		"reports late":                   {"positions", "one result", "searchmoves", "ponder", "reports", "zero limits", "no legal move"},
		"ignores depth":                  {"depth", "first limit", "zero limits"},
		"ignores nodes":                  {"nodes", "zero limits"},
		"ignores movetime":               {"ponder", "movetime", "first limit", "zero limits"},
		"ignores mate":                   {"mate"},
		"heeds only one limit":           {"first limit"},
		"ignores its clock":              {"clock"},
		"ignores searchmoves":            {"searchmoves"},
		"ignores ponderhit":              {"ponder"},
		"takes zero for no limit":        {"zero limits"},
		"reports nonsense":               {"reports"},
		"expects an illegal reply":       {"reports"},
		"needs a listener":               {"reports"},
		"moves when mated":               {"no legal move"},
		"has no name":                    {"identity"},
		"declares an option twice":       {"identity"},
		"has a default out of range":     {"identity", "options"},
		"takes any option":               {"options"},
		"takes any value":                {"options"},
		"minds the case of options":      {"options"},
		"closes only once":               {"close"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var broken []string
			for _, clause := range conformance.Clauses() {
				subject := conformance.Subject{Engine: &flawed{flaw: flaw, over: t.Context().Done()}, Patience: time.Second}
				if clause.Check(t.Context(), subject) != nil {
					broken = append(broken, clause.Name)
				}
			}
			if diff := cmp.Diff(want, broken); diff != "" {
				t.Errorf("an engine that %s: %s", flaw, diff)
			}
		})
	}
}

func TestABreachSaysHowToRepeatIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		subject := conformance.Subject{Engine: &flawed{flaw: "ignores stop", over: t.Context().Done()}, Patience: time.Second}
		var got []string
		for _, clause := range conformance.Core() {
			if clause.Name != "stop" {
				continue
			}
			other := subject
			if other.OtherGame = true; clause.Check(t.Context(), other) != nil {
				t.Error("in another game, an engine that keeps to its time may ignore stop")
			}
			if err := clause.Check(t.Context(), subject); err != nil {
				got = append(got, err.Error())
			}
			synctest.Wait()
		}
		const want = "no answer within 1s (position fen r3r1k1/1p3pp1/p1n2n1p/3p4/P2P4/2N2N1P/1P3PP1/R3R1K1 w - - 2 21; go infinite; stop)"
		if !slices.Equal(got, []string{want}) {
			t.Errorf("got %q", got)
		}
	})
}
