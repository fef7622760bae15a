package voters

import "github.com/quorum/quorum/plugins/engine"

const (
	// sparringFirst is the share of the time for the master's own move.
	sparringFirst = 0.5
	// Drawn moves are put to the master in so many batches, each so many times as large as the last.
	sparringBatches = 4
	batchGrowth     = 3
)

// sparringFloor is in the master's centipawns.
var sparringFloor = Setting{Key: "floor", Default: 200, Max: 10_000}

// sparring draws a move from the model's shares, and draws again while the master finds that it loses more than a floor.
type sparring struct{ floor float64 }

func newSparring(s Settings) Voter { return sparring{floor: s.value(sparringFloor)} }

func (sparring) Pace() Pace { return Pace{First: sparringFirst, Typical: 0.6, Likely: true} }

func (s sparring) Decide(r Round) Decision {
	plain := master{}.Decide(r)
	chief := plain.Leader
	switch {
	case plain.Action != Play || chief == nobody:
		return plain
	case r.awaitsModel():
		return Decision{Action: Wait, Leader: chief}
	case len(r.Model.Likely) == 0:
		return Decision{Action: Play, Leader: chief, Reason: r.because(NoModel, chief)}
	}

	drawn := Draw(r.Random(), r.Model.Likely)
	for i, draw := range drawn {
		switch loss, known := r.gap(chief, draw.Move); {
		case known && loss <= s.floor:
			reason := engine.Reason{Rule: Drawn, Share: draw.Share, Of: float64(i)}
			return Decision{Action: Play, Leader: chief, Move: draw.Move, Reason: reason}
		case known:
		case r.Asked < sparringBatches && r.mayAsk(r.Asked):
			return r.askAbout(chief, drawn[i:])
		default:
			return r.conclude(chief, r.because(Unchallenged, chief))
		}
	}
	return Decision{Action: Play, Leader: chief, Reason: r.because(BelowFloor, chief)}
}

// askAbout puts the next batch of drawn moves to a member, as far as its own, which needs no asking.
func (r Round) askAbout(seat int, drawn []engine.MoveShare) Decision {
	batch := 1
	for range r.Asked {
		batch *= batchGrowth
	}
	ask := Decision{Action: Ask, Leader: seat, Share: (1 - sparringFirst) / sparringBatches}
	if own, _ := r.scores(seat, engine.NoMove); own == nil {
		ask.Questions = append(ask.Questions, Question{Seat: seat, Move: r.move(seat)})
	}
	for _, draw := range drawn[:min(batch, len(drawn))] {
		if draw.Move == r.move(seat) {
			break
		}
		ask.Questions = append(ask.Questions, Question{Seat: seat, Move: draw.Move})
	}
	return ask
}
