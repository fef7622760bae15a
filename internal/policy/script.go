package policy

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/quorum/quorum/internal/textfile"
	"github.com/quorum/quorum/voters"
)

// Limits on a script.
const (
	maxFileSize = 1 << 20
	// maxSteps bounds the top level, and each call of decide. A call or a turn of a loop takes ten.
	maxSteps = 1_000_000
	// maxCandidates is more lines than any position has.
	maxCandidates = 256
	// maxText is the most characters that are kept of a reason, an error or a printed line.
	maxText = 300
)

// The globals that Quorum reads.
const (
	decideName     = "decide"
	firstShareName = "FIRST_SHARE"
	candidatesName = "CANDIDATES"
)

// dialect allows what someone who knows Python would expect, but for recursion.
var dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}

var errSteps = fmt.Errorf("the script took more than the limit of %d steps: is a loop endless?", maxSteps)

// pythonHabits gives advice on what Python allows and Starlark does not, by the first words of the error.
var pythonHabits = map[string]string{
	"got is, ":               `Starlark has no "is", so write == or !=`,
	"got import, ":           "a script cannot import anything",
	"undefined: sum ":        "Starlark has none, so add in a loop",
	"unknown conversion %. ": "Starlark's % takes no precision",
}

// A script is a file whose top level has run. Its globals are frozen, so calls cannot affect each other.
type script struct {
	path       string
	decide     *starlark.Function
	firstShare float64
	candidates int
	// printed holds what the top level printed.
	printed []string
	// stalled counts the calls that have passed their deadline, and still run.
	stalled atomic.Int32
}

func loadScript(path string) (*script, error) {
	text, err := readText(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the script: %w", err)
	}
	s := &script{path: path, firstShare: 1}
	file, err := dialect.Parse(path, text, 0)
	if err != nil {
		return nil, s.locate(err)
	}
	instrument(file)
	names := predeclared()
	program, err := starlark.FileProgram(file, names.Has)
	if err != nil {
		return nil, s.locate(err)
	}
	if program.NumLoads() > 0 {
		_, at := program.Load(0)
		return nil, s.failure(at.Line, errors.New("a script cannot load other files"))
	}
	keep := func(line string) { s.printed = append(s.printed, line) }
	globals, err := within(s, longestRun, keep, func(thread *starlark.Thread) (starlark.StringDict, error) {
		globals, err := program.Init(thread, names)
		globals.Freeze()
		return globals, err
	})
	if err != nil {
		return nil, s.locate(err)
	}

	if s.decide, _ = globals[decideName].(*starlark.Function); s.decide == nil {
		return nil, s.failure(definition(file, decideName), errors.New(`there is no function decide: begin one with "def decide(round):"`))
	}
	if value, given := globals[firstShareName]; given {
		if s.firstShare, err = toShare(value); err != nil {
			return nil, s.failure(definition(file, firstShareName), fmt.Errorf("%s %w", firstShareName, err))
		}
	}
	if value, given := globals[candidatesName]; given {
		if err := starlark.AsInt(value, &s.candidates); err != nil || s.candidates < 1 || s.candidates > maxCandidates {
			return nil, s.failure(definition(file, candidatesName), fmt.Errorf("%s must be a whole number from 1 to %d, not %s", candidatesName, maxCandidates, describe(value)))
		}
	}
	return s, nil
}

// random draws from the source of chance that a call of decide has under the function's name.
var random = starlark.NewBuiltin("random", func(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	source, inVote := thread.Local(b.Name()).(*rand.Rand)
	if !inVote {
		return nil, errors.New("random: chance belongs to a vote, so call this inside decide")
	}
	return starlark.Float(source.Float64()), starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 0)
})

// predeclared returns the names that a script has beside Starlark's own.
func predeclared() starlark.StringDict {
	names := starlark.StringDict{}
	for _, function := range slices.Concat(answers, meters, []*starlark.Builtin{random}) {
		names[function.Name()] = function
	}
	return names
}

func readText(path string) ([]byte, error) {
	// A pipe would keep Open waiting.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB", path, maxFileSize>>20)
	}
	return []byte(textfile.Text(data)), nil
}

// definition returns the line that first gives a global its value, or else the first line.
func definition(file *syntax.File, name string) int32 {
	for _, global := range file.Module.(*resolve.Module).Globals {
		if global.First.Name == name {
			return global.First.NamePos.Line
		}
	}
	return 1
}

// call asks the script about a round.
func (s *script) call(r voters.Round, facts *Facts, printLine func(string)) (*answer, error) {
	round, chance := roundValue(r, facts), r.Random()
	result, err := within(s, timeUntil(r.Deadline), printLine, func(thread *starlark.Thread) (starlark.Value, error) {
		thread.SetLocal(random.Name(), chance)
		return starlark.Call(thread, s.decide, starlark.Tuple{round}, nil)
	})
	if err != nil {
		return nil, s.locate(err)
	}
	answer, ok := result.(*answer)
	if !ok {
		return nil, s.failure(s.decide.Position().Line, fmt.Errorf("decide must return play(...), wait() or ask(...), not %s", describe(result)))
	}
	return answer, nil
}

// locate turns an error of Starlark's into a failure at the script's line.
func (s *script) locate(err error) error {
	line, text := int32(1), err.Error()
	if s.decide != nil {
		line = s.decide.Position().Line
	}
	if wrong, ok := errors.AsType[syntax.Error](err); ok {
		line, text = wrong.Pos.Line, wrong.Msg
		if strings.HasPrefix(text, "got newline") && wrong.Pos.Col == 1 && line > 1 {
			line-- // The parser has already passed the end of the line.
		}
	} else if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		line, text = list[0].Pos.Line, list[0].Msg
	} else if run, ok := errors.AsType[*starlark.EvalError](err); ok {
		text = strings.TrimPrefix(text, "Starlark computation cancelled: ")
		for _, frame := range slices.Backward(run.CallStack) {
			if frame.Pos.Filename() == s.path && frame.Pos.Line > 0 {
				line = frame.Pos.Line
				break
			}
		}
	}
	for start, advice := range pythonHabits {
		if strings.HasPrefix(text+" ", start) {
			text += ": " + advice
		}
	}
	return s.failure(line, errors.New(text))
}

func (s *script) failure(line int32, err error) error {
	return &textfile.Error{File: s.path, Line: int(line), Err: errors.New(oneLine(err.Error()))}
}

// oneLine makes a script's text fit for a line of UCI or of a log.
func oneLine(text string) string {
	kept := make([]rune, 0, min(len(text), maxText))
	for _, char := range text {
		if len(kept) == maxText {
			return string(kept) + "..."
		}
		if unicode.IsControl(char) || unicode.IsSpace(char) {
			char = ' '
		}
		kept = append(kept, char)
	}
	return strings.TrimSpace(string(kept))
}

// describe names a value in a message.
func describe(value starlark.Value) string {
	switch value.(type) {
	case starlark.NoneType, starlark.Bool, starlark.Int, starlark.Float, starlark.String:
		return value.String()
	default:
		return "a value of type " + value.Type()
	}
}
