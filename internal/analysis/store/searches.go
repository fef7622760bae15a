package store

import (
	"database/sql"
	"slices"
	"strings"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// heldEvidence is how many positions' evidence stays in memory.
const heldEvidence = 20_000

var boundNames = []string{analysis.Exact: "exact", analysis.LowerBound: "lower", analysis.UpperBound: "upper", analysis.NoScore: "none"}

// AddSearch saves a search, whole or not at all.
func (s *Store) AddSearch(at analysis.Position, search *analysis.Search) error {
	return s.write(func() {
		s.addPosition(&at.Board)
		s.insertSearch(at.Board.Key(), at.Board.HalfmoveClock(), at.Repeats(), search)
		s.changed(at.Key())
	})
}

func (s *Store) addPosition(at *board.Position) {
	var located bool
	if known := s.get("SELECT fen NOTNULL FROM positions WHERE key = ?", arguments{int64(at.Key())}, &located); !known && s.positions > 0 {
		s.positions++
	}
	if bare := at.WithoutClock(); !located {
		s.exec("INSERT OR REPLACE INTO positions VALUES (?, ?)", int64(at.Key()), bare.FEN())
	}
}

func (s *Store) insertSearch(position uint64, halfmoves int, repeats uint64, search *analysis.Search) {
	limits := search.Limits
	id := s.exec("INSERT INTO searches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", int64(position), halfmoves, int64(repeats), search.Engine,
		limits.MoveTime.Milliseconds(), limits.Nodes, limits.Depth, search.MultiPV, search.Nodes, search.Time.Milliseconds())
	for i, line := range search.Lines {
		var cp, mate, win, draw, loss *int
		if score := line.Score.UCI(); score.Mate {
			mate = &score.Value
		} else if line.Bound != analysis.NoScore {
			cp = &score.Value
		}
		if wdl := line.WDL; wdl != nil {
			win, draw, loss = &wdl.Win, &wdl.Draw, &wdl.Loss
		}
		pv := make([]string, len(line.PV))
		for ply, move := range line.PV {
			pv[ply] = move.String()
		}
		s.exec("INSERT INTO lines VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", id, i+1, line.Depth, cp, mate, boundNames[line.Bound], win, draw, loss, strings.Join(pv, " "))
	}
}

// Evidence returns what is stored about a position. The user's moves are kept with the position that has no history.
func (s *Store) Evidence(at analysis.Position) analysis.Evidence {
	evidence, held := s.evidence[at.Key()]
	if held {
		return evidence
	}
	evidence.Searches = s.readSearches(at)
	if at.Key() == at.Board.Key() {
		evidence.Played, evidence.Imported = s.readMoves(&at.Board)
	}
	if len(s.evidence) >= heldEvidence {
		clear(s.evidence)
	}
	s.evidence[at.Key()] = evidence
	return evidence
}

func (s *Store) readSearches(at analysis.Position) (searches []*analysis.Search) {
	var (
		search                    analysis.Search
		limitMS, timeMS           int64
		rank, depth               int
		cp, mate, win, draw, loss sql.Null[int]
		bound, pv                 string
	)
	const query = `SELECT engine, max_time_ms, max_nodes, max_depth, multipv, nodes, time_ms, rank, depth, cp, mate, bound, win, draw, loss, pv
		FROM searches JOIN lines ON search = id WHERE position = ? AND halfmoves = ? AND repeats = ? ORDER BY id, rank`
	s.each(query, arguments{int64(at.Board.Key()), at.Board.HalfmoveClock(), int64(at.Repeats())}, func() {
		words, kind := strings.Fields(pv), slices.Index(boundNames, bound)
		line := analysis.Line{
			PV: analysis.LegalPart(at.Board, words...), Bound: analysis.Bound(kind), Depth: depth,
			Score: analysis.ScoreOf(engine.Score{Value: cp.V + mate.V, Mate: mate.Valid}),
		}
		if len(line.PV) < max(len(words), 1) || kind < 0 {
			s.damaged("a position has a line that is not its own")
			return
		}
		if win.Valid {
			line.WDL = &engine.WDL{Win: win.V, Draw: draw.V, Loss: loss.V}
		}
		if rank == 1 || searches == nil {
			search.Limits.MoveTime, search.Time = time.Duration(limitMS)*time.Millisecond, time.Duration(timeMS)*time.Millisecond
			searches = append(searches, new(search))
		}
		last := searches[len(searches)-1]
		last.Lines = append(last.Lines, line)
	}, &search.Engine, &limitMS, &search.Limits.Nodes, &search.Limits.Depth, &search.MultiPV, &search.Nodes, &timeMS,
		&rank, &depth, &cp, &mate, &bound, &win, &draw, &loss, &pv)
	return searches
}

// Positions counts the positions that have a search or a move of the user's.
func (s *Store) Positions() int {
	s.Lock()
	defer s.Unlock()
	if s.positions == 0 {
		s.get("SELECT count(*) FROM positions", nil, &s.positions)
	}
	return s.positions
}

// RecentChances visits the latest scores that came with chances of a win, a draw and a loss. They show what each member's centipawns mean.
func (s *Store) RecentChances(visit func(member string, score *engine.Score, wdl *engine.WDL)) {
	s.Lock()
	defer s.Unlock()
	const query = `SELECT engine, cp, win, draw, loss FROM searches JOIN lines ON search = id
		WHERE id > (SELECT max(id) - 1000 FROM searches) AND bound = 'exact' AND cp NOTNULL AND win NOTNULL`
	var id analysis.EngineID
	var score engine.Score
	var wdl engine.WDL
	s.each(query, nil, func() { visit(s.members[id], &score, &wdl) }, &id, &score.Value, &wdl.Win, &wdl.Draw, &wdl.Loss)
}

// LatestSearch returns a number that grows with each search that is added.
func (s *Store) LatestSearch() (id int64) {
	s.Lock()
	defer s.Unlock()
	s.get("SELECT coalesce(max(id), 0) FROM searches", nil, &id)
	return id
}
