package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/plugins/engine"
)

const (
	// overrun is how long after its time a search is told to stop.
	overrun = 100 * time.Millisecond
	// restartPatience is how long a job waits for a member that is starting again after a fault.
	restartPatience = time.Second
	// keptPlies is how much of a member's line is kept.
	keptPlies = 24
)

var (
	errNo960   = errors.New("does not play Chess960")
	errNoScore = errors.New("gives no score")
)

// unreachable is the fault of a member that is not running, and so was not asked.
type unreachable struct{ error }

// worker is one member.
type worker struct {
	runner  *Runner
	entry   config.Engine
	offered member.Settings
	member  *member.Member

	engine  atomic.Int64 // an analysis.EngineID
	fault   atomic.Pointer[error]
	current atomic.Pointer[running]

	// turn is full while it runs a job, and guards the next two.
	turn chan struct{}
	// stale says that it must begin a new game, and scored that it has given a score.
	stale, scored bool
	// appointed says that the store knows it for the judge, and replaced why it no longer is.
	appointed bool
	replaced  error
}

// running is a job that is being searched.
type running struct {
	analysis.Job
	*member.Search
}

func (w *worker) options(lines int, chess960 bool) member.Options {
	return member.Options{Offered: w.offered.With(member.MultiPV, strconv.Itoa(lines)).With(member.Chess960, strconv.FormatBool(chess960))}
}

// ready waits until the member can search.
func (w *worker) ready(ctx context.Context) error {
	if fault := awaitReady(ctx, w.member); fault != nil {
		return unreachable{fault}
	}
	return w.identify()
}

// awaitReady waits for a member, but not long for one that has failed. That starts again by itself, with growing pauses.
func awaitReady(ctx context.Context, m *member.Member) error {
	if status := m.Status(); status.Fault != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, status.Preparing.Add(restartPatience))
		defer cancel()
	}
	return m.AwaitReady(ctx)
}

// awaitEnd waits for a search whose job has this channel to wake. The end of ctx ends the search.
func awaitEnd(ctx context.Context, search *member.Search, wake <-chan struct{}) member.Snapshot {
	defer context.AfterFunc(ctx, search.Abandon)()
	snapshot := search.Snapshot()
	for ; snapshot.Ended.IsZero(); snapshot = search.Snapshot() {
		<-wake
	}
	return snapshot
}

// run has the member search, unless the store has the answer. It returns the member's fault.
func (w *worker) run(ctx context.Context, job analysis.Job) (fault error) {
	w.turn <- struct{}{}
	defer func() { <-w.turn }()
	defer func() { w.fault.Store(&fault) }()
	job.Limits, job.Lines = w.capped(job.Limits), max(min(job.Lines, len(analysis.LegalMoves(&job.At.Board))), 1)
	if !job.Again && w.stored(job) {
		w.runner.reused.Add(1)
		w.scored = true
		return nil
	}
	search, fault := w.search(ctx, job)
	if search == nil {
		return cmp.Or(fault, errNoScore)
	}
	w.runner.made.Add(1)
	for _, line := range search.Lines {
		w.runner.Scales.Observe(w.entry.Name, new(line.Score.UCI()), line.WDL)
	}
	_ = w.runner.Store.AddSearch(job.At, search) // The runner asks the store for its fault.
	w.scored = w.scored || search.Lines[0].Bound != analysis.NoScore
	if _, exact := search.Best(); !exact {
		return errNoScore
	}
	return nil
}

func (w *worker) stored(job analysis.Job) bool {
	store, id := w.runner.Store, analysis.EngineID(w.engine.Load())
	store.Lock()
	defer store.Unlock()
	return slices.ContainsFunc(store.Evidence(job.At).Searches, func(search *analysis.Search) bool {
		_, exact := search.Best()
		return search.Engine == id && search.Answers(job) && (exact || w != w.runner.all()[0])
	})
}

func (w *worker) search(ctx context.Context, job analysis.Job) (*analysis.Search, error) {
	if w.runner.job != nil {
		return w.searchOnPool(ctx, job)
	}
	return w.searchHere(ctx, job, job.At.Path())
}

// searchHere has the member search the job's position, of which it is told this path.
func (w *worker) searchHere(ctx context.Context, job analysis.Job, path *analysis.Path) (*analysis.Search, error) {
	referee := referee{job.At, path}
	if w.runner.Lent == nil {
		w.member.Configure(w.options(job.Lines, referee.chess960()))
	}
	if w.stale {
		w.member.NewGame()
		w.stale = false
	}
	if err := cmp.Or(w.ready(ctx), ctx.Err()); err != nil {
		return nil, err
	}
	wake := make(chan struct{}, 1)
	order := member.Job{Referee: referee, MultiPV: job.Lines, Wake: wake}
	order.Limits = engine.Limits{MoveTime: given(job.Limits.MoveTime), Nodes: given(job.Limits.Nodes), Depth: given(job.Limits.Depth)}
	if job.Limits.MoveTime > 0 {
		order.StopAfter = job.Limits.MoveTime + overrun
	}
	search := w.member.Run(order)
	w.current.Store(&running{job, search})
	snapshot := awaitEnd(ctx, search, wake)
	w.current.Store(nil)
	w.runner.nodes.Add(snapshot.Lines.Nodes)
	if snapshot.Fault != nil {
		return nil, snapshot.Fault
	}
	if ctx.Err() != nil {
		job.Limits = analysis.Limits{}
	}
	return w.read(job, snapshot), nil
}

// capped returns a job's limits within what the config allows this member.
func (w *worker) capped(limits analysis.Limits) analysis.Limits {
	limits.MoveTime = atMost(time.Duration(float64(limits.MoveTime)*w.entry.Time+float64(time.Millisecond-1)).Truncate(time.Millisecond), w.entry.Limit.MoveTime)
	limits.Nodes, limits.Depth = atMost(limits.Nodes, w.entry.Limit.Nodes), atMost(limits.Depth, w.entry.Limit.Depth)
	return limits
}

func atMost[T ~int | ~int64](limit T, most *T) T {
	if most != nil && (limit == 0 || *most < limit) {
		return *most
	}
	return limit
}

func given[T ~int | ~int64](limit T) *T {
	if limit == 0 {
		return nil
	}
	return &limit
}

// read turns what a member has reported into a search, which is nil if it has named no move.
func (w *worker) read(job analysis.Job, snapshot member.Snapshot) *analysis.Search {
	found := snapshot.Lines
	search := &analysis.Search{
		Engine: analysis.EngineID(w.engine.Load()), Limits: job.Limits, MultiPV: job.Lines,
		Nodes: found.Nodes, Time: cmp.Or(snapshot.Ended, time.Now()).Sub(snapshot.Began).Truncate(time.Millisecond),
	}
	// A score from an earlier depth than the last whole one is about a move that has since been searched again.
	current := func(line member.Line) bool { return line.Score != nil && line.Depth >= found.Depth-1 }
	chosen := found.About(cmp.Or(snapshot.Result.Move, found.Best))
	others := slices.DeleteFunc(found.Ranked(), func(line member.Line) bool { return line.Move == chosen.Move || !current(line) })
	wanted := job.Lines - 1
	if !current(chosen) && len(others) > 0 || chosen.Score == nil {
		chosen.Score, chosen.WDL, wanted = nil, nil, job.Lines
		if chosen.Move == found.Best && found.Score != nil && found.Score.Bound != engine.Exact {
			chosen.Score, chosen.Depth = found.Score, found.Depth
		}
	}
	for _, reported := range slices.Insert(others[:min(len(others), wanted)], 0, chosen) {
		line := analysis.Line{Bound: analysis.NoScore, Depth: reported.Depth, WDL: reported.WDL}
		if score := reported.Score; score != nil {
			line.Score, line.Bound = analysis.ScoreOf(*score), bounds[score.Bound]
		}
		if line.PV = analysis.LegalPart(job.At.Board, reported.PV[:min(len(reported.PV), keptPlies)]...); len(line.PV) > 0 {
			search.Lines = append(search.Lines, line)
		}
	}
	if len(search.Lines) == 0 {
		return nil
	}
	return search
}

var bounds = map[engine.Bound]analysis.Bound{engine.Exact: analysis.Exact, engine.LowerBound: analysis.LowerBound, engine.UpperBound: analysis.UpperBound}

// referee is the member.Referee of a job. It respells moves as board.Move.String does.
type referee struct {
	at   analysis.Position
	path *analysis.Path
}

func (r referee) chess960() bool { return r.path.UpTo(0).Board().IsChess960() }

func (r referee) Question(chess960 bool) (engine.Position, []engine.Move, error) {
	if r.chess960() && !chess960 {
		return engine.Position{}, nil, errNo960
	}
	start, moves := r.path.Moves()
	return engine.Position{FEN: start.FEN(), Moves: analysis.Spell(moves, chess960)}, nil, nil
}

func (r referee) Admit(text engine.Move) (engine.Move, bool) {
	move, err := r.Judge(text)
	return move, err == nil
}

func (r referee) Judge(text engine.Move) (engine.Move, error) {
	move, err := r.at.Board.ParseUCI(string(text))
	if err != nil {
		return engine.NoMove, fmt.Errorf("played the illegal move %.20q", text)
	}
	return engine.Move(move.String()), nil
}

func (r referee) Choices() int { return len(analysis.LegalMoves(&r.at.Board)) }

func (r referee) Possible() bool { return r.at.Board.Reachable() == nil }
