package pool

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go"
)

// Job is a claim on one worker, for questions that belong together. If that worker is lost, the open
// questions go to the next. Any goroutine may use it.
type Job struct {
	task *Task
	id   string
	// taken is sent to when a worker takes the job.
	taken chan struct{}
	// going ends, with the cause, when the job is given up.
	going  context.Context
	giveUp context.CancelCauseFunc

	// The task's lock guards the rest.
	holder       *holder
	open         map[int]question
	lastQuestion int
	// losses says what became of each worker that has had the job since its last answer.
	losses []string
}

// holder is the worker that has a job.
type holder struct {
	*peer
	// inbox takes its orders, and silence counts the beats since its last report.
	inbox   string
	silence int
}

type question struct {
	text   json.RawMessage
	answer chan answer
}

type answer struct {
	text json.RawMessage
	from *peer
}

// Take waits until a worker is free, and has taken a new job. The job must be closed.
func (t *Task) Take(ctx context.Context) (*Job, error) {
	j := &Job{task: t, taken: make(chan struct{}, 1), open: map[int]question{}}
	j.going, j.giveUp = context.WithCancelCause(t.going)
	t.mu.Lock()
	t.lastJob++
	j.id = strconv.Itoa(t.lastJob)
	t.jobs[j.id] = j
	queue := t.call.Queue
	t.mu.Unlock()
	t.enqueue(queue, j.id)

	if _, err := await(ctx, j, j.taken); err != nil {
		j.Close()
		return nil, err
	}
	return j, nil
}

// Ask puts a question to the job's worker, and hands its answer and its name to accept. If that returns an error,
// the worker is named to the user and gets no more of the task, and another is asked.
func Ask[Answer any](ctx context.Context, j *Job, asked any, accept func(answer Answer, worker string) error) error {
	text, err := json.Marshal(asked)
	if err != nil {
		return err
	}
	for {
		got, err := j.ask(ctx, text)
		if err != nil {
			return err
		}
		body, fault := Decode[Answer](got.text)
		if fault == nil {
			fault = accept(body, got.from.name)
		}
		if j.settle(got.from, fault); fault == nil {
			return nil
		}
	}
}

func (j *Job) ask(ctx context.Context, text json.RawMessage) (answer, error) {
	q := question{text: text, answer: make(chan answer, 1)}
	j.task.mu.Lock()
	j.lastQuestion++
	number := j.lastQuestion
	j.open[number] = q
	j.sendQuestions()
	j.task.mu.Unlock()

	got, err := await(ctx, j, q.answer)
	if err != nil {
		j.task.mu.Lock()
		defer j.task.mu.Unlock()
		delete(j.open, number)
		j.sendQuestions()
	}
	return got, err
}

func await[T any](ctx context.Context, j *Job, news <-chan T) (got T, err error) {
	select {
	case got = <-news:
		return got, nil
	case <-ctx.Done():
		return got, ctx.Err()
	case <-j.going.Done():
		return got, context.Cause(j.going)
	}
}

// settle counts an answer, or refuses the worker that gave a faulty one.
func (j *Job) settle(from *peer, fault error) {
	j.task.mu.Lock()
	defer j.task.mu.Unlock()
	if fault != nil {
		j.task.refuse(from, fault)
		return
	}
	from.answers++
	j.losses = nil
}

// Close frees the job's worker.
func (j *Job) Close() {
	j.giveUp(errEnded)
	j.task.mu.Lock()
	defer j.task.mu.Unlock()
	delete(j.task.jobs, j.id)
	j.release(order{Done: true})
}

// hearReport takes in a worker's report, and answers it.
func (t *Task) hearReport(from *peer, message *nats.Msg) {
	said, err := read[report](message)
	if err != nil {
		t.refuse(from, err)
	}
	j, claims := t.jobs[said.Job], said.Claim != ""
	holds := j != nil && j.holder != nil && j.holder.inbox == message.Reply
	switch {
	case from.refused != "":
		t.tell(message.Reply, order{Refused: from.refused})
	case j == nil || !holds && claims && said.Claim != t.call.Queue:
		t.tell(message.Reply, order{Done: true})
	case said.Returned && holds && said.Fault != "":
		j.lose("failed: " + plain(said.Fault, maxReason))
	case said.Returned && holds:
		j.holder = nil
	case said.Returned:
	case holds:
		j.takeAnswers(said.Answers)
	case claims || j.holder == nil:
		// The worker that the queue has chosen last is the one whose loss it would notice.
		j.release(order{Moved: true})
		j.holder = &holder{peer: from, inbox: message.Reply}
		j.takeAnswers(said.Answers)
		select {
		case j.taken <- struct{}{}:
		default:
		}
	default:
		t.tell(message.Reply, order{Moved: true})
	}
}

// takeAnswers passes on the first answer to each question, and so none counts twice.
func (j *Job) takeAnswers(answers map[int]json.RawMessage) {
	j.holder.silence = 0
	for number, text := range answers {
		if q, open := j.open[number]; open {
			delete(j.open, number)
			q.answer <- answer{text, j.holder.peer}
		}
	}
	j.sendQuestions()
}

func (j *Job) sendQuestions() {
	if j.holder == nil {
		return
	}
	questions := map[int]json.RawMessage{}
	for number, q := range j.open {
		questions[number] = q.text
	}
	if err := j.task.pool.send("", j.holder.inbox, "", order{Questions: questions}); err != nil {
		j.giveUp(err)
	}
}

// release gives the job's worker, if it has one, a last order.
func (j *Job) release(last order) {
	if j.holder != nil {
		j.task.tell(j.holder.inbox, last)
		j.holder = nil
	}
}

func (t *Task) tell(inbox string, last order) {
	_ = t.pool.send("", inbox, "", last) // Without questions an order is short.
}

// refuse takes a worker's jobs from it, for good.
func (t *Task) refuse(worker *peer, fault error) {
	t.progress.refuse(worker, fault)
	for _, j := range t.jobs {
		if j.holder != nil && j.holder.peer == worker {
			j.release(order{Refused: worker.refused})
		}
	}
}

func (j *Job) beat() {
	if j.holder == nil {
		return
	}
	if j.holder.silence++; j.holder.silence >= silentBeats {
		j.lose("fell silent")
	}
}

// lose notes that the job's worker is gone. The queue finds another, unless too many have gone that way.
func (j *Job) lose(how string) {
	j.losses = append(j.losses, j.holder.name+" "+how)
	j.holder = nil
	if len(j.losses) >= mostTries {
		j.giveUp(fmt.Errorf("a job was given up, as none of the %d workers that took it came back with an answer: %s", len(j.losses), strings.Join(j.losses, "; ")))
	}
}
