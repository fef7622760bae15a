package train

import (
	"context"
	"errors"
	"math/bits"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/lmr/internal/dataset"
)

// counter is a teacher that looks one ply ahead and counts material, so that a test can tell
// what every label should be.
type counter struct {
	engine.Engine
	lines int
	// spoil, if set, changes each report.
	spoil func(*engine.Info)
	// mostMoves is the most searchmoves that it was given. It ignores them, as some engines do.
	mostMoves int
}

func (c *counter) Identity() engine.Identity {
	return engine.Identity{Options: []engine.Option{{Name: "MultiPV"}}}
}

func (c *counter) SetOption(_ context.Context, _, value string) (err error) {
	c.lines, err = strconv.Atoi(value)
	return err
}

func (c *counter) Ready(context.Context) error { return nil }
func (c *counter) Close() error                { return nil }

func (c *counter) Search(_ context.Context, req engine.Request) (engine.Result, error) {
	c.mostMoves = max(c.mostMoves, len(req.Limits.SearchMoves))
	position, err := board.ParseFEN(req.Position.FEN)
	if err != nil {
		return engine.Result{}, err
	}
	var legal board.MoveList
	position.LegalMoves(&legal)
	var infos []engine.Info
	for _, move := range legal.Moves() {
		after := position.After(move)
		sample := newSample(&after, 0)
		infos = append(infos, engine.Info{Score: &engine.Score{Value: -material(&sample)}, PV: []engine.Move{engine.Move(move.UCI(false))}})
	}
	slices.SortStableFunc(infos, func(a, b engine.Info) int { return b.Score.Value - a.Score.Value })
	for i, info := range infos[:min(len(infos), max(c.lines, 1))] {
		info.MultiPV = i + 1
		if c.spoil != nil {
			c.spoil(&info)
		}
		req.Report(info)
	}
	return engine.Result{Move: infos[0].PV[0]}, nil
}

// material is the mover's lead in centipawns.
func material(sample *dataset.Sample) int {
	lead := 0
	for i := range bits.OnesCount64(sample.Occupied()) {
		kind := sample.Kind(i)
		lead += 100 * roughValue[kind/sides] * (1 - kind%sides*2)
	}
	return lead
}

func generateConfig(t testing.TB, positions int) GenerateConfig {
	t.Helper()
	return GenerateConfig{
		Path:        filepath.Join(t.TempDir(), "data"),
		Positions:   positions,
		OpenTeacher: func(context.Context) (engine.Engine, error) { return &counter{}, nil },
		Depth:       1,
		Lines:       4,
		Stride:      4,
		Workers:     1,
	}
}

func generate(t testing.TB, config GenerateConfig) (games [][]dataset.Sample) {
	t.Helper()
	if err := Generate(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	if err := dataset.Read(config.Path, func(game []dataset.Sample) { games = append(games, slices.Clone(game)) }); err != nil {
		t.Fatal(err)
	}
	return games
}

func TestLabelsAreForTheSideToMove(t *testing.T) {
	for _, lines := range []int{1, 4} {
		config := generateConfig(t, 1500)
		config.Lines, config.Workers = lines, 2
		samples := slices.Concat(generate(t, config)...)
		if len(samples) < config.Positions {
			t.Fatalf("%d lines: only %d positions", lines, len(samples))
		}
		leads := map[dataset.Outcome]int{}
		for _, sample := range samples {
			if sample.Score() != material(&sample) {
				t.Fatalf("%d lines: a lead of %d is labelled %d", lines, material(&sample), sample.Score())
			}
			leads[sample.Outcome()] += sample.Score()
		}
		if leads[dataset.Win] <= 0 || leads[dataset.Loss] >= 0 {
			t.Errorf("%d lines: winners led by %d in all, and losers by %d", lines, leads[dataset.Win], leads[dataset.Loss])
		}
	}
}

func TestGenerateResumesWithNewGames(t *testing.T) {
	config := generateConfig(t, 600)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	kept := 0
	config.OnProgress = func(positions int) {
		if kept = positions; positions > 0 {
			interrupt()
		}
	}
	if err := Generate(ctx, config); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want an interruption", err)
	}

	config.OnProgress = nil
	games := generate(t, config)
	if len(games[0]) != kept || slices.Equal(games[0], games[1]) {
		t.Errorf("the first run left %d positions; the first games have %d and %d", kept, len(games[0]), len(games[1]))
	}
	if again := generate(t, config); len(again) != len(games) {
		t.Errorf("a full file grew from %d games to %d", len(games), len(again))
	}
}

func TestGenerateBlamesABadTeacher(t *testing.T) {
	tests := map[string]func(*engine.Info){
		"no line with a score":      func(info *engine.Info) { info.Score.Bound = engine.LowerBound },
		"the teacher's line [a1a1]": func(info *engine.Info) { info.PV = []engine.Move{"a1a1"} },
	}
	for want, spoil := range tests {
		config := generateConfig(t, 100)
		config.OpenTeacher = func(context.Context) (engine.Engine, error) { return &counter{spoil: spoil}, nil }
		if err := Generate(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func parse(t *testing.T, fen string) *board.Position {
	t.Helper()
	position, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return &position
}

func TestGainsAtOnce(t *testing.T) {
	tests := []struct {
		name, fen string
		want      bool
	}{
		{"an undefended pawn", "4k3/8/8/3p4/8/8/8/3RK3 w - - 0 1", true},
		{"a defended pawn", "4k3/8/4p3/3p4/8/8/8/3RK3 w - - 0 1", false},
		{"a defended rook for a knight", "4k3/8/4p3/3r4/8/4N3/8/4K3 w - - 0 1", true},
		{"an even trade", "4k3/8/4p3/3p4/4P3/8/8/4K3 w - - 0 1", false},
		{"a promotion", "4k3/P7/8/8/8/8/8/4K3 w - - 0 1", true},
	}
	for _, test := range tests {
		if got := gainsAtOnce(parse(t, test.fen)); got != test.want {
			t.Errorf("%s: got %v", test.name, got)
		}
	}
}

func TestChooserSeesMatesAndLoosePieces(t *testing.T) {
	for fen, want := range map[string]string{
		"6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1":          "a1a8",
		"6k1/1p3pp1/7p/3n4/8/7P/1P3PP1/3R2K1 w - - 0 1": "d1d5",
	} {
		if got := new(chooser).shortlist(parse(t, fen), 1)[0].String(); got != want {
			t.Errorf("%s: got %s, want %s", fen, got, want)
		}
	}
}

func TestAShortlistIsTheHeadOfTheWholeRanking(t *testing.T) {
	for _, fen := range testFENs {
		position := parse(t, fen)
		var legal board.MoveList
		position.LegalMoves(&legal)
		all := new(chooser).shortlist(position, board.MaxMoves)
		if got := new(chooser).shortlist(position, 3); len(all) != legal.Len() || !slices.Equal(got, all[:min(3, len(all))]) {
			t.Errorf("%s: got %v, of %v", fen, got, all)
		}
	}
}

func TestTheTeacherIsGivenAMoveForEachLine(t *testing.T) {
	for lines, want := range map[int]int{1: 0, 4: 4} {
		config, teacher := generateConfig(t, 100), &counter{}
		config.Lines, config.OpenTeacher = lines, func(context.Context) (engine.Engine, error) { return teacher, nil }
		if generate(t, config); teacher.mostMoves != want {
			t.Errorf("%d lines: it was given up to %d moves, want %d", lines, teacher.mostMoves, want)
		}
	}
}
