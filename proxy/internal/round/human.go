package round

import (
	"errors"
	"time"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy/internal/position"
	"github.com/quorum/quorum/voters"
)

// humanPatience is how long the model may take over one position, when time counts.
const humanPatience = time.Second

// human is the model of people's part in a round. It answers one question at a time, with shares of moves.
type human struct {
	queue  []inquiry
	search Search // of queue[0], or nil
	since  time.Time
	// failed says that it is asked no more in this round.
	failed bool

	likely   []engine.MoveShare
	replies  map[engine.Move][]engine.MoveShare
	evidence *float64
}

// inquiry is a position to ask about, and what is done with the answer.
type inquiry struct {
	root *position.Root
	take func([]engine.MoveShare)
	// aside says that the vote does not depend on it.
	aside bool
}

// inviteHuman queues the questions that go with the first ballots.
func (r *round) inviteHuman(pace voters.Pace) {
	h := &r.human
	if h.failed = r.Human == nil || r.behind(&seat{Member: *r.Human}) && (r.Human.Status.Fault != nil || !r.untimed()); h.failed {
		r.Doubt = voters.NoModel
		return
	}
	if pace.Likely {
		h.queue = append(h.queue, inquiry{root: r.Root, take: func(likely []engine.MoveShare) { h.likely = likely }})
	}
	if pace.Predicts && r.Before != nil && r.Doubt != voters.Computer {
		h.queue = append(h.queue, inquiry{root: r.Before, aside: true, take: func(likely []engine.MoveShare) {
			if len(likely) > 0 {
				h.evidence = new(voters.Evidence(likely, r.Last, r.Before.Choices()))
			}
		}})
	}
}

// predict queues the question of what people reply to a move. One that ends the game has no replies.
func (h *human) predict(root *position.Root, move engine.Move) {
	take := func(likely []engine.MoveShare) { h.replies[move] = likely }
	after := root.After(move)
	if _, over := outcomeOf(after); over {
		take(nil)
	} else if _, known := h.replies[move]; !known && !h.failed {
		h.queue = append(h.queue, inquiry{root: after, take: take})
	}
}

// hearHuman takes in the model's answers, and puts its next question. It returns the model's fault, if it has one.
func (r *round) hearHuman() error {
	h := &r.human
	for len(h.queue) > 0 {
		if h.search == nil {
			job := member.Job{Referee: h.queue[0].root, Wake: r.wake}
			job.Limits = roster.HumanLimits(r.Human.Engine)
			h.search, h.since = r.Human.Run(job), r.alarm.now
		}
		now := h.search.Snapshot()
		late := !r.untimed() && r.alarm.passed(h.since.Add(humanPatience)) || !now.Stopped.IsZero() && r.alarm.passed(now.Stopped.Add(stopPatience))
		switch {
		case now.Fault != nil || now.Ended.IsZero() && late:
			h.search.Abandon()
			h.queue, h.search, h.failed = nil, nil, true
			if errors.Is(now.Fault, position.ErrNo960) {
				return nil
			}
			return now.Fault
		case now.Ended.IsZero():
			return nil
		}
		h.queue[0].take(now.Likely())
		h.queue, h.search = h.queue[1:], nil
	}
	return nil
}

// model returns what the voter is shown of the model. Without a clock it waits even for what is
// asked aside, so that results repeat.
func (r *round) model(allowed func(engine.Move) bool) voters.Model {
	model := voters.Model{Replies: r.human.replies, Doubt: r.Doubt}
	for _, likely := range r.human.likely {
		if allowed(likely.Move) {
			model.Likely = append(model.Likely, likely)
		}
	}
	for _, next := range r.human.queue {
		model.Thinking = model.Thinking || !r.stopped && (!next.aside || r.untimed())
	}
	return model
}
