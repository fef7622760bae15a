package pool

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"github.com/nats-io/nats.go"
)

// Every message holds all that its sender has to say, and is sent again at each beat. So any may be lost, or come twice.
//
//	command ──announcement──▶ all workers ──presence──▶ command
//	command ──a job's number──▶ the queue ──▶ one worker ──report──▶ command ──order──▶ that worker
const (
	// Protocol is the version of these messages, and of the terms, questions and answers in them.
	Protocol = "1"
	// HubName and the protocol make the name of a hub's server.
	HubName = "quorum-hub-"
	// MaxMessage is the size of the largest message, in bytes.
	MaxMessage = 1 << 20

	// silentBeats is how long a worker or a command may say nothing, before it counts as gone.
	silentBeats = 6
	// leaseBeats is how long the hub then waits in all, before it hands the worker's job to another.
	leaseBeats = 8
	// mostTries is how many workers in a row may be lost to one job.
	mostTries = 3

	tasksSubject = "quorum.tasks"
	// These are followed by the name of a task or a queue.
	presenceSubject = "quorum.presence."
	reportsSubject  = "quorum.reports."
	jobsSubject     = "quorum.jobs."

	// These headers can be read whatever is wrong with the rest.
	protocolHeader = "Quorum-Protocol"
	senderHeader   = "Quorum-Sender"

	// maxName and maxReason are the most characters of another machine's words that are kept.
	maxName, maxReason = 80, 500
)

// Kind names a sort of task, such as "match".
type Kind string

// announcement is a command's call for workers. Each answers with its presence.
type announcement struct {
	Task  string          `json:"task"`
	Queue string          `json:"queue"`
	Kind  Kind            `json:"kind"`
	Terms json.RawMessage `json:"terms"`
	Ended bool            `json:"ended,omitzero"`
}

// presence is what a worker can do for a task. With nothing set, it is still finding out.
type presence struct {
	// Slots is how many jobs it takes at once, and Note what else the user should know.
	Slots int    `json:"slots,omitzero"`
	Note  string `json:"note,omitzero"`
	// Unfit is why it takes none.
	Unfit string `json:"unfit,omitzero"`
	// Left says that it has left the pool.
	Left bool `json:"left,omitzero"`
}

// report is how far a worker has come with a job. It is answered with an order.
type report struct {
	Job string `json:"job"`
	// Claim names the queue that the job came from, until the worker has had an order.
	Claim   string                  `json:"claim,omitzero"`
	Answers map[int]json.RawMessage `json:"answers,omitempty"`
	// Returned says that the worker has put the job back, and Fault why, unless it is only leaving.
	Returned bool   `json:"returned,omitzero"`
	Fault    string `json:"fault,omitzero"`
}

// order is what a command wants of the worker that has a job.
type order struct {
	// Questions are all that are open, by their numbers. Work on any other is to stop.
	Questions map[int]json.RawMessage `json:"questions,omitempty"`
	// Done says that the job is over, and Moved that another worker has it.
	Done  bool `json:"done,omitzero"`
	Moved bool `json:"moved,omitzero"`
	// Refused is why the worker may do no more for the task.
	Refused string `json:"refused,omitzero"`
}

// send publishes a message, which is lost if the hub is out of reach. It fails only if it could never be sent.
func (p *Pool) send(sender, subject, reply string, body any) error {
	data, err := json.Marshal(body)
	if err != nil {
		return err
	}
	message := &nats.Msg{Subject: subject, Reply: reply, Data: data, Header: nats.Header{protocolHeader: {Protocol}, senderHeader: {sender}}}
	if err := checkSize(message); err != nil {
		return err
	}
	_ = p.conn.PublishMsg(message)
	return nil
}

// read returns a message's body.
func read[Body any](message *nats.Msg) (body Body, err error) {
	if err := checkSize(message); err != nil {
		return body, err
	}
	return Decode[Body](message.Data)
}

func checkSize(message *nats.Msg) error {
	if message.Size() > MaxMessage {
		return fmt.Errorf("a message of %d bytes is beyond the limit of %d MB", message.Size(), MaxMessage>>20)
	}
	return nil
}

// Decode reads terms, a question or an answer. It refuses a key that the type does not have.
func Decode[Body any](data []byte) (body Body, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&body); err != nil {
		return body, fmt.Errorf("a message cannot be read: %w", err)
	}
	return body, nil
}

func senderOf(message *nats.Msg) string { return plain(message.Header.Get(senderHeader), maxName) }

func protocolOf(message *nats.Msg) string { return plain(message.Header.Get(protocolHeader), maxName) }

func otherProtocol(other, theirs, self string) error {
	return fmt.Errorf("%s speaks version %s of the pool's protocol, and %s version %s: use one release on every machine", other, theirs, self, Protocol)
}

// plain makes another machine's words short, and safe for a terminal.
func plain(text string, most int) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, fmt.Sprintf("%.*s", most, text))
}
