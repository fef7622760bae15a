package pool

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// ordersWaiting is how many of a job's orders a worker can have yet to read.
const ordersWaiting = 64

// holding is a job in a worker's hands.
type holding struct {
	*shift
	slot   Slot
	job    jetstream.Msg
	inbox  string
	report report
	// questions has a way to stop the work on each that is open. The answers come through finished.
	questions map[int]context.CancelFunc
	finished  chan outcome
	answering sync.WaitGroup
}

// outcome is the end of the work on a question.
type outcome struct {
	number int
	answer json.RawMessage
	err    error
}

// hold does a job. If the worker is at fault, it ends the shift.
// Whatever it fails to tell the hub, the hub makes up for by handing the job out again.
func (s *shift) hold(ctx context.Context, slot Slot, job jetstream.Msg, queue string) {
	h := &holding{
		shift: s, slot: slot, job: job, inbox: s.pool.conn.NewInbox(),
		report:    report{Job: string(job.Data()), Claim: queue, Answers: map[int]json.RawMessage{}},
		questions: map[int]context.CancelFunc{}, finished: make(chan outcome),
	}
	defer h.answering.Wait()
	last, fault := h.follow(ctx)
	switch {
	case last.Done:
		_ = job.Ack()
	case last.Moved:
	case last.Refused != "":
		s.end(fmt.Errorf("its answer was refused: %s", last.Refused))
		_ = job.Nak()
	default:
		if h.report = (report{Job: h.report.Job, Returned: true}); fault != nil {
			s.end(fault)
			h.report.Fault = plain(fault.Error(), maxReason)
		}
		_ = h.send()
		_ = job.Nak()
	}
}

// follow obeys the command's orders, and returns its last. There is none if ctx ends or the worker fails.
func (h *holding) follow(ctx context.Context) (last order, fault error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	orders := make(chan *nats.Msg, ordersWaiting)
	subscription, err := h.pool.conn.ChanSubscribe(h.inbox, orders)
	if err != nil {
		return order{}, err
	}
	defer func() { _ = subscription.Unsubscribe() }()
	beats := time.NewTicker(h.pool.Beat)
	defer beats.Stop()

	for fault = h.send(); fault == nil; {
		select {
		case <-ctx.Done():
			return order{}, nil
		case <-beats.C:
			_ = h.job.InProgress()
			fault = h.send()
		case done := <-h.finished:
			fault = h.finish(ctx, done)
		case message := <-orders:
			if protocolOf(message) == "" {
				continue // The hub says that the command is not there just now.
			}
			if last, fault = read[order](message); fault != nil || last.Done || last.Moved || last.Refused != "" {
				return last, fault
			}
			h.obey(ctx, last.Questions)
		}
	}
	return order{}, fault
}

func (h *holding) send() error {
	return h.pool.send(h.Name, reportsSubject+h.task, h.inbox, h.report)
}

// obey begins the questions that are new, and forgets those that are no longer open.
func (h *holding) obey(ctx context.Context, open map[int]json.RawMessage) {
	h.report.Claim = ""
	for number, stop := range h.questions {
		if open[number] == nil {
			stop()
			delete(h.questions, number)
			delete(h.report.Answers, number)
		}
	}
	for number, question := range open {
		if h.questions[number] == nil {
			var wanted context.Context
			wanted, h.questions[number] = context.WithCancel(ctx)
			h.answering.Go(func() { h.answer(wanted, number, question) })
		}
	}
}

func (h *holding) answer(ctx context.Context, number int, question json.RawMessage) {
	done := outcome{number: number}
	answer, err := h.slot.Answer(ctx, question)
	if done.err = err; err == nil {
		done.answer, done.err = json.Marshal(answer)
	}
	select {
	case h.finished <- done:
	case <-ctx.Done():
	}
}

// finish reports an answer, unless its work was cut short.
func (h *holding) finish(ctx context.Context, done outcome) error {
	switch {
	case ctx.Err() != nil || h.questions[done.number] == nil:
		return nil //nolint:nilerr // To be stopped is no fault.
	case done.err != nil:
		return done.err
	}
	h.report.Answers[done.number] = done.answer
	return h.send()
}
