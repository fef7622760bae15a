//go:build unix

package setup_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/internal/tool/setup"
)

// ratings holds engines' strengths in quick games, by their names as members.
type ratings map[string]float64

// referee plays made-up games, as slow as real ones. With no luck each side gets just the score that it deserves.
func (r ratings) referee(luck *rand.Rand) setup.Referee {
	const pliesInPair = 200
	return func(ctx context.Context, bout setup.Bout) (score stats.Pairs, err error) {
		if bout.A.Name == "broken" {
			return score, errors.New("starting broken: no licence")
		}
		expected := 1 / (1 + math.Pow(10, (r[bout.B.Name]-r[bout.A.Name])/400))
		for score.Total() < bout.Pairs && !bout.Enough(score) {
			over := time.After(pliesInPair * bout.MoveTime / time.Duration(bout.Concurrency))
			if bout.A.Name == "sluggish" {
				over = nil
			}
			select {
			case <-over:
			case <-ctx.Done():
				return score, ctx.Err()
			}
			played := float64(bout.Played + score.Total())
			halfPoints := int(math.Round(4*expected*(played+1)) - math.Round(4*expected*played))
			if luck != nil {
				halfPoints = 2*int(luck.Float64()+expected) + 2*int(luck.Float64()+expected)
			}
			score[halfPoints]++
		}
		return score, nil
	}
}

// install makes a program for each, and returns an init that is given them all.
func (r ratings) install(t *testing.T) setup.Init {
	t.Helper()
	var paths []string
	for name := range r {
		if name != "native" {
			paths = append(paths, "own/"+name)
		}
	}
	install(t, paths...)
	return setup.Init{Paths: []string{"own"}, Budget: setup.DefaultBudget, Referee: r.referee(nil)}
}

func TestSeatsFollowStrength(t *testing.T) {
	for _, test := range []struct {
		ratings       ratings
		members, said string
	}{
		{ratings{"stockfish": 0, "native": -120, "ethereal": -650, "toga2": -900}, "stockfish (ethereal) (toga2)", "stockfish plays by itself on 2 cores"},
		{ratings{"stockfish": 0, "native": 0, "toga2": -900}, "stockfish (native) (toga2)", "close, but a majority needs three"},
		{ratings{"stockfish": 0, "native": 120}, "stockfish (native)", "Not proven weaker than stockfish: native."},
		{ratings{"stockfish": -600, "native": 0, "toga2": -900}, "native (stockfish) (toga2)", "clearly weaker"},
		{ratings{"native": 0, "a": -500, "b": 600, "c": -100}, "b (a) (c)", "b plays by itself"},
		{ratings{"native": 0, "a": 90}, "a (native)", "a plays by itself"},
		{ratings{"stockfish": 0, "native": -700, "a": 0, "b": -10}, "stockfish a b", "3 members share 2 cores and vote"},
		{ratings{"stockfish": 0, "native": -700, "a": -90, "b": -90}, "stockfish (a) (b)", "not shown to be close"},
		{ratings{"native": 0, "broken": 0}, "native (broken)", "standby: starting broken: no licence"},
		{ratings{"native": 0, "sluggish": 0, "x": 700, "y": -700}, "x (sluggish) (y)", "no pair of games ended in 20s"},
	} {
		got := runInit(t, test.ratings.install(t), 0)
		if got.err != nil {
			t.Fatal(got.err)
		}
		if seated := members(t, got.file); seated != test.members || !strings.Contains(got.stdout, test.said) || !strings.Contains(got.file, test.said) {
			t.Errorf("%v: got %s, want %s and %q, after\n%s", test.ratings, seated, test.members, test.said, got.stdout)
		}
		if trials := time.Second; got.took > setup.DefaultBudget+trials {
			t.Errorf("%v: took %v", test.ratings, got.took)
		}
	}
}

func TestNamedEnginesAreTheCommittee(t *testing.T) {
	for _, test := range []struct {
		ratings ratings
		members string
	}{
		{ratings{"a": 0, "b": -90, "c": -90}, "a b c"},
		{ratings{"a": 0, "b": -20, "c": -600}, "a (b) (c)"},
		{ratings{"a": -600, "native": 0}, "a (native) (stockfish)"},
	} {
		job := test.ratings.install(t)
		job.Paths, _ = filepath.Glob("own/*")
		if err := errors.Join(os.Mkdir("bin", 0o750), os.WriteFile("bin/stockfish", nil, 0o700)); err != nil {
			t.Fatal(err)
		}
		if got := runInit(t, job, 0); got.err != nil || members(t, got.file) != test.members {
			t.Errorf("%v: want %s, and got %v after\n%s", test.ratings, test.members, got.err, got.stdout)
		}
	}
}

// The games here are never drawn, so they are luckier than real ones.
func TestLuckDoesNotUnseatTheFavourite(t *testing.T) {
	debian := ratings{"stockfish": 0, "native": -50, "ethereal": -500, "toga2": -800}
	job := debian.install(t)
	job.Referee = debian.referee(rand.New(rand.NewPCG(1, 0)))
	for range 50 {
		if got := runInit(t, job, 0); !strings.HasPrefix(members(t, got.file), "stockfish (") {
			t.Fatal(got.stdout)
		}
	}
}

func TestFindings(t *testing.T) {
	got := runInit(t, ratings{"stockfish": 0, "native": -120, "toga2": -900}.install(t), 0)
	const want = `
Games at 10ms a move, on one thread. Each range of Elo is 95% sure at that speed:
an engine that needs more time or a GPU may be far stronger in real play.

Engine     Against    Games  Score  Elo          Seat
stockfish                                        master
native     stockfish  52     34%    -217 to -19  standby: not shown to be close
toga2      stockfish  8      0%     under -127   standby: clearly weaker

stockfish plays by itself on 2 cores: a vote needs two others that are shown to be within 150 Elo of it.
`
	if !strings.Contains(got.stdout, want) {
		t.Errorf("got\n%s\nwant\n%s", got.stdout, want)
	}
}

func TestAContestEndsOnceItIsDecided(t *testing.T) {
	if got := runInit(t, ratings{"native": 0, "toga2": -900}.install(t), 0); got.err != nil || got.took > 5*time.Second {
		t.Errorf("got %v after %v", got.err, got.took)
	}
}

func TestInitCanBeInterrupted(t *testing.T) {
	const moment = 3 * time.Second
	for _, name := range []string{"unready", "sluggish"} {
		got := runInit(t, ratings{name: 0}.install(t), moment)
		if !errors.Is(got.err, context.Canceled) || got.took != moment || got.file != "" {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
