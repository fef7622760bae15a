package setup

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/plugins/engine"
)

const (
	// trialFEN is a quiet middlegame that is in no opening book, and in which nobody can castle.
	trialFEN = "r4rk1/1pq1bpp1/p1npbn1p/4p3/P3P3/1NN1BP1P/1PPQB1P1/R2R3K w - - 4 17"
	// trialTime is the time that a member is given for it. It is stopped after twice as long.
	trialTime = 200 * time.Millisecond
)

// timeMove asks for one move, and notes the member's speed and its use of the time.
func (x *examiner) timeMove(ctx context.Context, subject *member.Engine) error {
	request := engine.Request{Limits: engine.Limits{MoveTime: new(trialTime)}, OnInfo: x.noteSpeed}
	if x.rules == config.Chess { // Of any other game we know only that it has a start.
		request.Position.FEN = trialFEN
	}
	search := subject.Think(ctx, request, member.Patience{StopAfter: 2 * trialTime})
	move := search.Result.Move
	switch {
	case search.Fault != nil:
		return search.Fault
	case search.Result.Declined:
		return nil // A book or a specialist has nothing to say here.
	case move == engine.NoMove:
		return errors.New("it gave no move")
	}
	x.Used = search.Ended.Sub(search.Began)
	if x.rules == config.Chess {
		if _, _, err := board.Replay(trialFEN, []engine.Move{move}); err != nil {
			return fmt.Errorf("it played %q, which is illegal", move)
		}
	}
	switch used := x.Used.Round(time.Millisecond); {
	case !search.Stopped.IsZero():
		x.Habits = append(x.Habits, fmt.Sprintf("took %v when given %v, so in games it will be stopped and its latest line counted", used, trialTime))
	case x.Used < trialTime/2:
		x.Habits = append(x.Habits, fmt.Sprintf("used only %v of %v, so it will be weak in fast games", used, trialTime))
	}
	return nil
}

// askForShares asks a model of people what they play.
func (x *examiner) askForShares(ctx context.Context, subject *member.Engine, entry config.Engine) error {
	request := engine.Request{Position: engine.Position{FEN: trialFEN}, Limits: roster.HumanLimits(entry)}
	search := subject.Think(ctx, request, member.Patience{})
	if search.Fault != nil {
		return fmt.Errorf("does not search: %w", search.Fault)
	}
	x.Used = search.Ended.Sub(search.Began)
	likely := search.Likely()
	for _, share := range likely {
		if _, _, err := board.Replay(trialFEN, []engine.Move{share.Move}); err != nil {
			return fmt.Errorf("says that people play %q, which is illegal", share.Move)
		}
	}
	switch {
	case len(likely) == 0 && !search.Result.Declined:
		return errors.New("does not say what people play")
	case len(likely) == 1:
		x.Habits = append(x.Habits, "gives one move and no shares, so that move counts as certain")
	}
	return nil
}

func (t *Trial) noteSpeed(info engine.Info) {
	t.Depth = max(t.Depth, info.Depth)
	switch {
	case info.NPS > 0:
		t.NPS = info.NPS
	case info.Nodes > 0 && info.Time > 0:
		t.NPS = int64(float64(info.Nodes) / info.Time.Seconds())
	}
}
