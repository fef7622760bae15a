// Package tune is the command "quorum tune": it finds better values for an engine's numeric options
// by SPSA, from games of the engine against itself.
//
// lines.go reads the parameters, and spsa.go says with which values a pair is played and what its
// result changes. run.go has the match package play the pairs, and state.go keeps them in a file.
package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/textfile"
	"github.com/quorum/quorum/internal/tool/match"
	"github.com/quorum/quorum/proxy"
)

// DefaultGames is the length of a new run.
const DefaultGames = 10_000

// Settings are a run as the user asks for it.
type Settings struct {
	// Match has the engine as side A, and the rules of the games. Its Out is the file of the run.
	Match match.Settings
	// Params is the file of parameter lines.
	Params string
}

// Run plays the run, or the rest of it, and tells the user on log how it goes. It prints the
// parameter lines with their new values, even with an error if there have been games.
func (s Settings) Run(ctx context.Context, env proxy.Environment, stdout, log io.Writer) (err error) {
	list, err := s.load(ctx)
	if err != nil {
		return err
	}
	use := files.Plan{
		Inputs: []string{s.Params}, Stdout: stdout,
		Outputs: []files.Output{{Path: s.Match.Out, Mode: files.Resume}},
	}
	play, err := s.Match.SelfPlay(ctx, env, use, log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, play.Close()) }()
	parameters, err := s.fit(list, play)
	if err != nil {
		return err
	}
	state, err := openState(s.Match.Out, cmp.Or(s.Match.Games, DefaultGames)/2, parameters, play.Conditions)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, state.file.Close()) }()

	if err = s.play(ctx, play, state, log); err != nil && ctx.Err() != nil {
		err = errors.New("interrupted; the same command resumes the run")
	}
	if state.games() == 0 {
		return err
	}
	return errors.Join(err, printLines(use.Printer(), state))
}

func (s Settings) load(ctx context.Context) ([]listed, error) {
	file, err := os.Open(s.Params)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readParameters(files.Reader(ctx, file), s.Params)
}

// fit holds the parameters against the options that the engine declares.
func (s Settings) fit(list []listed, play *match.SelfPlay) (parameters []parameter, err error) {
	for _, p := range list {
		err := p.fit(play.Identity, play.Conditions.A.Options)
		if err = cmp.Or(err, play.CheckOptions(member.Settings{{Name: p.Name, Value: p.spell(p.Start, 0)}})); err != nil {
			return nil, &textfile.Error{File: s.Params, Line: p.lineNumber, Err: err}
		}
		parameters = append(parameters, p.parameter)
	}
	return parameters, nil
}

func (s Settings) play(ctx context.Context, play *match.SelfPlay, state *state, log io.Writer) error {
	pairs := cmp.Or(s.Match.Games/2, state.pairs)
	if state.games() > 0 {
		fmt.Fprintf(log, "Resuming %s after %d games.\n", s.Match.Out, state.games())
	}
	if pairs != state.pairs {
		fmt.Fprintf(log, "The steps stay as they were scheduled, for %d games.\n", 2*state.pairs)
	}
	waiting := state.missing(pairs)
	if len(waiting) == 0 {
		return nil
	}
	display := newDisplay(log, state, len(waiting))
	defer display.close()
	return play.Play(ctx, &runner{state: state, waiting: waiting, onPair: display.show})
}

func printLines(w io.Writer, s *state) error {
	for i, p := range s.parameters {
		if _, err := fmt.Fprintln(w, p.line(s.values[i])); err != nil {
			return err
		}
	}
	return nil
}
