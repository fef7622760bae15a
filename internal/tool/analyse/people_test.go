package analyse_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/tool/analyse"
	"github.com/quorum/quorum/plugins/engine"
)

func TestAModelSaysHowManyPeopleWouldErr(t *testing.T) {
	const sentence = "maia expects 60% of people to find e5, and under 1% to play f5."
	file := filepath.Join(t.TempDir(), "a.tree")
	toys := append(alone(dropsAPawn), toy.Model("maia", map[string]string{"e4": "e5 120, c5 79, f5 1"}))
	stored := func(j *analyse.Job) { j.Store = file }
	for _, searches := range []string{`"made":7,`, `"made":0,`} {
		o := run(t, toys, pawnGame, stored)
		toy.Expect(t, o.out, `"people":{"model":"maia","better":0.6,"played":0.005}`, searches, "not 777", `not "name":"maia"`)
		toy.Expect(t, o.pgn, sentence)
		toy.Expect(t, o.page, sentence)
	}
	toy.Expect(t, toy.Read(t, file), "toy a", "not maia")
}

func TestAReviewGoesOnWithoutItsModel(t *testing.T) {
	fault := errors.New("no weights")
	for name, model := range map[string]*toy.Engine{
		"it names one move": {},
		"it does not start": {OnStart: func() error { return fault }},
		"it fails":          {OnSearch: func(*board.Position, engine.Request) error { return fault }},
	} {
		t.Run(name, func(t *testing.T) {
			model.Name, model.Human = "maia", true
			toys := append(alone(dropsAPawn), model)
			o := run(t, toys, pawnGame)
			toy.Expect(t, o.out, `"judgement":"blunder"`, "not people")
			if model.OnStart != nil || model.OnSearch != nil {
				toy.Expect(t, o.stderr, "maia", "no weights")
				toy.Expect(t, fmt.Sprint(try(t.Context(), t, toys, pawnGame, configured(func(cfg *config.Config) { cfg.Strict = true })).err), "maia", "no weights")
			}
		})
	}
}
