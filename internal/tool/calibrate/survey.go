package calibrate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy"
	"github.com/quorum/quorum/voters"
)

// The survey covers at least and at most so many positions, whatever its time.
const (
	fewestSurveyed = 20
	mostSurveyed   = 20_000
)

// survey is what the members said about the same positions. As all are held to the same
// results, luck in those games hardly changes how their scales compare.
type survey struct {
	Positions int `json:"positions"`
	// Unanimous counts the positions in which all chose one move.
	Unanimous int `json:"unanimous"`
	// Agreed counts them for each two members, by their places in the file.
	Agreed [][]int `json:"agreed"`
	// Scales has an entry for each member that gives scores.
	Scales map[string]fittedScale `json:"scales"`
}

type fittedScale struct {
	Lead   float64 `json:"lead"`
	Offset float64 `json:"offset"`
}

func (s fittedScale) scale() voters.Scale { return voters.Scale(s) }

// specimen is a position from a game, and the points that its side to move went on to make.
type specimen struct {
	fen    string
	points float64
}

func (c *calibration) survey(ctx context.Context, games []string) (survey, error) {
	specimens, err := collect(games)
	if err != nil {
		return survey{}, err
	}
	id := "survey-" + results.Short(digest(fmt.Append(nil, c.spent, len(specimens))))
	found, done := c.folder.state.Surveys[id]
	if !done {
		delete(c.folder.state.Spent, id)
		if found, err = c.poll(ctx, specimens, c.startWatch(id, "All members score the same positions")); err != nil {
			return survey{}, err
		}
		c.folder.state.Surveys[id] = found
	}
	c.spent += c.folder.state.Spent[id]
	return found, c.folder.save()
}

// poll asks the members about one position after another, until the stage's time is spent.
func (c *calibration) poll(ctx context.Context, specimens []specimen, watch watch) (survey, error) {
	all := c.committee(c.Config, voters.Majority)
	all.config.Phases, all.config.Strict = nil, false
	env := c.Environment
	env.HearAll = true
	panel := proxy.New(all.config, env)
	defer panel.Close()
	if err := panel.Ready(ctx); err != nil {
		return survey{}, err
	}

	members := c.Config.Engines
	s := survey{Scales: map[string]fittedScale{}}
	for range members {
		s.Agreed = append(s.Agreed, make([]int, len(members)))
	}
	samples := make([][]sample, len(members))
	for _, next := range specimens {
		if s.Positions >= fewestSurveyed && watch.elapsed() >= c.share(surveyEnd, 1) {
			break
		}
		result, err := panel.Search(ctx, engine.Request{Position: engine.Position{FEN: next.fen}, Limits: engine.Limits{MoveTime: &all.moveTime}})
		if err := errors.Join(err, ctx.Err()); err != nil {
			return survey{}, err
		}
		s.count(result.Vote.Ballots)
		for i, ballot := range result.Vote.Ballots {
			if ballot.Score != nil && !ballot.Score.Mate {
				samples[i] = append(samples[i], sample{ballot.Score.Value, next.points})
			}
		}
		watch.tick()
	}
	for i, member := range members {
		if len(samples[i]) > 0 {
			s.Scales[member.Name] = fitScale(samples[i])
		}
	}
	return s, nil
}

func (s *survey) count(ballots []engine.Ballot) {
	s.Positions++
	unanimous := true
	for a := range ballots {
		for b := range ballots {
			if ballots[a].Move != engine.NoMove && ballots[a].Move == ballots[b].Move {
				s.Agreed[a][b]++
			} else {
				unanimous = false
			}
		}
	}
	if unanimous {
		s.Unanimous++
	}
}

// collect draws positions evenly from the games in some files, in a random order.
func collect(paths []string) (specimens []specimen, err error) {
	random, seen := rand.New(rand.NewPCG(openingSeed, 0)), 0
	keep := func(next specimen) {
		place := random.IntN(seen + 1)
		if seen++; len(specimens) < mostSurveyed {
			specimens = append(specimens, next)
			specimens[len(specimens)-1] = specimens[place]
		}
		if place < len(specimens) {
			specimens[place] = next
		}
	}
	for _, path := range paths {
		if err := readSpecimens(path, keep); err != nil {
			return nil, err
		}
	}
	return specimens, nil
}

var whitePoints = map[pgn.Result]float64{pgn.WhiteWins: 1, pgn.Draw: 0.5, pgn.BlackWins: 0}

func readSpecimens(path string, keep func(specimen)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for games := pgn.NewReader(file, path); ; {
		game, err := games.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		position := game.Start
		points := [...]float64{whitePoints[game.Result], 1 - whitePoints[game.Result]}
		for _, move := range game.Moves {
			keep(specimen{position.FEN(), points[position.SideToMove()]})
			position.Play(move.Move)
		}
	}
}
