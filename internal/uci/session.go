package uci

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/quorum/quorum/plugins/engine"
)

const byteOrderMark = "\ufeff"

// session is one conversation with a GUI.
type session struct {
	Frontend
	out   *Output
	end   context.CancelCauseFunc
	calls chan func()

	identity  atomic.Pointer[engine.Identity] // the last answer to "uci"
	inCommand atomic.Bool                     // an extra command is running

	// The reading goroutine owns the rest.
	position    engine.Position
	positionErr error     // why the last "position" could not be read
	searches    []*search // those that may not have answered yet, oldest first
}

// read obeys the GUI until it quits.
func (s *session) read(ctx context.Context, in io.Reader) {
	defer close(s.calls)
	defer s.stopSearches()
	lines := NewLineReader(in)
	for ctx.Err() == nil {
		line, err := lines.Next()
		if errors.Is(err, ErrLineTooLong) {
			if line == "position" {
				s.positionErr = err // A move for the position before would be wrong.
			}
			s.out.Say(err.Error())
			continue
		}
		if err != nil {
			return
		}
		if s.Trace != nil {
			s.Trace(line)
		}
		if quit := s.obey(ctx, strings.TrimPrefix(line, byteOrderMark)); quit {
			return
		}
	}
}

// obey carries out the first command in line. As UCI asks, unknown words before it are skipped.
func (s *session) obey(ctx context.Context, line string) (quit bool) {
	for word, args := Cut(line); word != ""; word, args = Cut(args) {
		if s.runExtra(ctx, word, args) {
			return false
		}
		switch word {
		case "uci":
			s.identify(ctx)
		case "isready":
			s.confirmReady(ctx)
		case "setoption":
			s.setOption(ctx, args)
		case "ucinewgame":
			s.stopEndlessSearch()
			s.call(ctx, func() error { return s.Engine.NewGame(ctx) })
		case "position":
			s.setPosition(ctx, args)
		case "go":
			s.startSearch(ctx, args)
		case "stop":
			s.stopSearches()
		case "ponderhit":
			if current := s.currentSearch(); current != nil {
				current.ponderHit()
			}
		case "quit":
			return true
		case "debug", "register":
		default:
			continue
		}
		break
	}
	return false
}

// call queues work for the engine. The user is told if it fails.
func (s *session) call(ctx context.Context, work func() error) {
	select {
	case <-ctx.Done():
	case s.calls <- func() { s.complain(work()) }:
	}
}

func (s *session) complain(err error) {
	if err != nil {
		s.out.Say(err.Error())
	}
}

func (s *session) endIfFatal(err error) (fatal bool) {
	if fatal = err != nil && s.Fatal != nil && s.Fatal(err); fatal {
		s.end(err)
	}
	return fatal
}

func (s *session) identify(ctx context.Context) {
	answer := func() {
		s.out.spool.Put(func(out []byte) []byte { return AppendIdentity(out, *s.identity.Load()) })
	}
	if current := s.currentSearch(); current != nil && s.identity.Load() != nil {
		current.onceStarted(answer)
		return
	}
	s.call(ctx, func() error {
		s.identity.Store(new(s.Engine.Identity()))
		answer()
		return nil
	})
}

func (s *session) confirmReady(ctx context.Context) {
	answer := func() {
		s.out.spool.Put(func(out []byte) []byte { return append(out, "readyok\n"...) })
	}
	if current := s.currentSearch(); current != nil {
		current.onceStarted(answer)
		return
	}
	s.call(ctx, func() error {
		s.complain(s.Engine.Ready(ctx))
		answer()
		return nil
	})
}

func (s *session) setOption(ctx context.Context, args string) {
	s.call(ctx, func() error {
		name, value, err := ParseSetOption(args)
		if err != nil {
			return err
		}
		err = s.Engine.SetOption(ctx, name, value)
		s.endIfFatal(err)
		return err
	})
}

func (s *session) setPosition(ctx context.Context, args string) {
	position, err := ParsePosition(args)
	if err == nil && s.CheckPosition == nil {
		err = CheckStart(position)
	}
	s.position, s.positionErr = position, err
	s.complain(err)
	if err == nil && s.CheckPosition != nil {
		s.call(ctx, func() error { return s.CheckPosition(position) })
	}
}

func (s *session) runExtra(ctx context.Context, word, args string) (found bool) {
	if len(s.Commands) == 0 {
		return false
	}
	command, found := s.Commands[word]
	if !found {
		var second string
		second, args = Cut(args)
		if command, found = s.Commands[word+" "+second]; !found {
			return false
		}
	}
	position, err := s.position, s.positionErr
	s.call(ctx, func() error {
		if err != nil {
			return err
		}
		s.inCommand.Store(true)
		defer s.inCommand.Store(false)
		return command(s.out, position, trim(args))
	})
	return true
}

// currentSearch returns the latest search, unless it has answered or been told to.
func (s *session) currentSearch() *search {
	s.searches = slices.DeleteFunc(s.searches, (*search).ending)
	if len(s.searches) == 0 {
		return nil
	}
	return s.searches[len(s.searches)-1]
}

func (s *session) stopSearches() {
	for _, search := range s.searches {
		search.stop()
	}
}

// stopEndlessSearch makes way for a GUI that has moved on without saying "stop".
// A search with a limit is left to finish, so a script can queue several.
func (s *session) stopEndlessSearch() {
	if current := s.currentSearch(); current != nil && current.endless() {
		current.stop()
	}
}
