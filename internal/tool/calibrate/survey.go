package calibrate

import (
	"context"
	"fmt"
	"time"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/match"
	"github.com/quorum/quorum/plugins/engine"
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
	all, env := c.committee(allVoting(c.Config), voters.Majority), c.Environment
	all.config.Phases, env.HearAll = nil, true
	panel := panel{spec: match.CommitteeSpec(env, all.config), moveTime: all.moveTime}
	defer panel.close()

	members := c.Config.Engines
	s := survey{Scales: map[string]fittedScale{}}
	for range members {
		s.Agreed = append(s.Agreed, make([]int, len(members)))
	}
	samples := map[string][]sample{}
	for asked, next := range specimens {
		if asked >= fewestSurveyed && watch.elapsed() >= c.share(surveyEnd, 1) {
			break
		}
		ballots, err := panel.ask(ctx, next.fen)
		if err != nil {
			return survey{}, err
		}
		if watch.tick(); len(ballots) != len(members) {
			continue
		}
		s.count(ballots)
		for _, ballot := range ballots {
			if ballot.Score != nil && !ballot.Score.Mate {
				samples[ballot.Member] = append(samples[ballot.Member], sample{ballot.Score.Value, next.points})
			}
		}
	}
	for name, scores := range samples {
		s.Scales[name] = fitScale(scores)
	}
	return s, nil
}

// panel is a committee that hears every member out.
type panel struct {
	spec      member.Spec
	moveTime  time.Duration
	committee *member.Engine
}

// ask returns the members' ballots on a position. One on which a member fails has none, and the
// panel starts again for the next: the games have counted such failures already.
func (p *panel) ask(ctx context.Context, fen string) (_ []engine.Ballot, err error) {
	if p.committee == nil {
		if p.committee, err = member.Open(ctx, p.spec, member.Options{}); err != nil {
			return nil, err
		}
	}
	committee := p.committee
	defer context.AfterFunc(ctx, func() { _ = committee.Close() })()
	result, err := committee.Search(ctx, engine.Request{Position: engine.Position{FEN: fen}, Limits: engine.Limits{MoveTime: &p.moveTime}})
	if err != nil {
		p.close()
	}
	if result.Vote == nil {
		return nil, ctx.Err()
	}
	return result.Vote.Ballots, ctx.Err()
}

func (p *panel) close() {
	if p.committee != nil {
		_ = p.committee.Close() // It cannot fail.
		p.committee = nil
	}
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
