package policy

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/spelling"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// maxAsks is how often a script may ask in one vote. Without a clock nothing else would end it.
const maxAsks = 16

// answers are the functions that make a script's answer.
var answers = []*starlark.Builtin{
	answerMaker("play", voters.Play, readPlay),
	answerMaker("wait", voters.Wait, readWait),
	answerMaker("ask", voters.Ask, readAsk),
}

// An answer is what decide returns, not yet checked against the round.
type answer struct {
	action voters.Action
	// line is where the script made it.
	line int32
	// move is played, or leads meanwhile. For wait it may also be a member's name.
	move      string
	reason    string
	scoreOf   string // a member
	questions []question
	share     float64
}

type question struct{ member, move string }

func (a *answer) String() string        { return "answer" }
func (a *answer) Type() string          { return "answer" }
func (a *answer) Truth() starlark.Bool  { return true }
func (a *answer) Freeze()               {}
func (a *answer) Hash() (uint32, error) { return 0, errors.New("unhashable type: answer") }

func answerMaker(name string, action voters.Action, read func(*answer, starlark.Tuple, []starlark.Tuple) error) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		a := &answer{action: action}
		for depth := 1; a.line == 0 && depth < thread.CallStackDepth(); depth++ {
			a.line = thread.CallFrame(depth).Pos.Line
		}
		return a, read(a, args, kwargs)
	})
}

func readPlay(a *answer, args starlark.Tuple, kwargs []starlark.Tuple) error {
	return starlark.UnpackArgs("play", args, kwargs, "move", &a.move, "reason??", &a.reason, "score_of??", &a.scoreOf)
}

func readWait(a *answer, args starlark.Tuple, kwargs []starlark.Tuple) error {
	return starlark.UnpackArgs("wait", args, kwargs, "leader??", &a.move)
}

func readAsk(a *answer, args starlark.Tuple, kwargs []starlark.Tuple) (err error) {
	var pairs starlark.Iterable
	var share starlark.Value
	if err := starlark.UnpackArgs("ask", args, kwargs, "questions", &pairs, "share", &share); err != nil {
		return err
	}
	if a.share, err = toShare(share); err != nil {
		return fmt.Errorf("ask: the share %w", err)
	}
	for item := range starlark.Elements(pairs) {
		pair, ok := item.(starlark.Indexable)
		if ok = ok && pair.Len() == 2; ok {
			member, isName := pair.Index(0).(starlark.String)
			move, isMove := pair.Index(1).(starlark.String)
			ok = isName && isMove
			a.questions = append(a.questions, question{string(member), string(move)})
		}
		if !ok {
			return errors.New(`ask: each question must be a member's name and a move, as in [("stockfish", "e2e4")]`)
		}
	}
	return nil
}

// toShare reads a part of a move's time.
func toShare(value starlark.Value) (float64, error) {
	if share, ok := starlark.AsFloat(value); ok && share > 0 && share <= 1 {
		return share, nil
	}
	return 0, fmt.Errorf("must be a number above 0 and at most 1, not %s", describe(value))
}

// decision checks an answer against a round in which somebody has a move.
func (a *answer) decision(r voters.Round, members []config.Engine) (voters.Decision, error) {
	switch a.action {
	case voters.Play:
		return a.play(r, members)
	case voters.Wait:
		return a.wait(r)
	default:
		return a.ask(r, members)
	}
}

func (a *answer) play(r voters.Round, members []config.Engine) (voters.Decision, error) {
	leader, err := backer(r, a.move)
	if err == nil && a.scoreOf != "" {
		var seat int
		// One that has failed, or does not sit, has no score to show.
		if seat, err = findMember(r, members, a.scoreOf); seat >= 0 && r.Seats[seat].Ballot.Move != engine.NoMove {
			leader = seat
		}
	}
	if err != nil {
		return voters.Decision{}, fmt.Errorf("play: %w", err)
	}
	decision := voters.Decision{Action: voters.Play, Leader: leader, Reason: engine.Reason{Rule: voters.Scripted, Text: oneLine(a.reason)}}
	if move := engine.Move(a.move); move != r.Seats[leader].Ballot.Move {
		decision.Move = move
	}
	return decision, nil
}

func (a *answer) wait(r voters.Round) (voters.Decision, error) {
	switch {
	case r.TimeUp:
		return voters.Decision{}, errors.New("wait: time is up, so the script must play: see round.time_up")
	case len(thinkers(r)) == 0:
		return voters.Decision{}, errors.New("wait: nobody is thinking, so the script must play or ask: see round.thinking")
	}
	decision := voters.Decision{Action: voters.Wait, Leader: proposers(r)[0]}
	if seat := seatOf(r, a.move); seat >= 0 {
		if r.Seats[seat].Ballot.Move != engine.NoMove {
			decision.Leader = seat
		}
	} else if a.move != "" {
		var err error
		if decision.Leader, err = backer(r, a.move); err != nil {
			return voters.Decision{}, fmt.Errorf("wait: %w", err)
		}
	}
	return decision, nil
}

func (a *answer) ask(r voters.Round, members []config.Engine) (voters.Decision, error) {
	switch {
	case r.TimeUp:
		return voters.Decision{}, errors.New("ask: time is up, so the script must play: see round.time_up")
	case r.Asked >= maxAsks:
		return voters.Decision{}, fmt.Errorf("ask: the script has asked %d times in one vote, which is the limit: see round.asked", maxAsks)
	}
	decision := voters.Decision{Action: voters.Ask, Leader: proposers(r)[0], Share: a.share}
	for _, q := range a.questions {
		seat, err := findMember(r, members, q.member)
		if err == nil {
			_, err = backer(r, q.move)
		}
		if err != nil {
			return voters.Decision{}, fmt.Errorf("ask: %w", err)
		}
		// A member that does not sit in this phase gives no verdict, like one that has failed.
		if put := (voters.Question{Seat: seat, Move: engine.Move(q.move)}); seat >= 0 && !slices.Contains(decision.Questions, put) {
			decision.Questions = append(decision.Questions, put)
		}
	}
	if len(thinkers(r)) > 0 {
		// Questions would cut their ballots short. The script is asked again when they have answered.
		return voters.Decision{Action: voters.Wait, Leader: decision.Leader}, nil
	}
	return decision, nil
}

// seatOf returns a member's seat, or -1.
func seatOf(r voters.Round, member string) int {
	return slices.IndexFunc(r.Seats, func(s voters.Seat) bool { return s.Ballot.Member == member })
}

// findMember returns the seat of one of the config's engines, or -1 if it does not sit.
func findMember(r voters.Round, members []config.Engine, name string) (int, error) {
	seat := seatOf(r, name)
	if seat >= 0 || slices.ContainsFunc(members, func(m config.Engine) bool { return m.Name == name }) {
		return seat, nil
	}
	names := make([]string, len(r.Seats))
	for i := range r.Seats {
		names[i] = r.Seats[i].Ballot.Member
	}
	return seat, fmt.Errorf("%q is no member: %s", name, spelling.Advice(name, names))
}

// backer returns the seat that knows most of a move: its proposer, or else one that has it as a
// candidate, or else, if people play it, the first in rank.
func backer(r voters.Round, move string) (int, error) {
	seat, err := proposer(r, move)
	if err == nil {
		return seat, nil
	}
	for _, seat := range proposers(r) {
		if slices.ContainsFunc(r.Seats[seat].Candidates, func(c voters.Candidate) bool { return string(c.Move) == move }) {
			return seat, nil
		}
	}
	if slices.ContainsFunc(r.Model.Likely, func(m engine.MoveShare) bool { return string(m.Move) == move }) {
		return proposers(r)[0], nil
	}
	return 0, err
}

// proposer returns the seat whose ballot stands for a move: the first in rank that has it,
// and one that has finished before one that still thinks.
func proposer(r voters.Round, move string) (int, error) {
	seats := ranked(r, func(s *voters.Seat) bool { return move != "" && string(s.Ballot.Move) == move })
	if len(seats) == 0 {
		return 0, fmt.Errorf("nobody proposed the move %q", move)
	}
	finished := slices.IndexFunc(seats, func(seat int) bool { return r.TimeUp || !r.Seats[seat].Thinking })
	return seats[max(finished, 0)], nil
}
