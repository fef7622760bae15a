package analysis_test

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/analysis"
	"github.com/quorum/quorum/plugins/engine"
)

// limit is the nodes that a scripted analysis is given.
const limit = 1000

// script is a committee that says what it is told to. The keys of says are the moves so far in
// SAN. A value has, for each member, a move and the mover's score, as in "e4 30; d4 #2". After a
// "|" may follow what they say once they search for more than half of the limit. Elsewhere they
// choose the first legal move, and call the game level.
type script struct {
	pair
	// members starts with the master. Follow is the index of the one whose move is played.
	members []string
	follow  int
	says    map[string]string
	// nodes records the searches of each position.
	nodes map[string][]int64
}

func (s *script) Search(_ context.Context, req engine.Request) (engine.Result, error) {
	if s.onSearch != nil {
		s.onSearch()
	}
	at, err := board.ParseFEN(req.Position.FEN)
	var history []string
	for _, text := range req.Position.Moves {
		move, moveErr := at.ParseUCI(string(text))
		history, err = append(history, at.SAN(move)), errors.Join(err, moveErr)
		at.Play(move)
	}
	key := strings.Join(history, " ")
	if s.nodes == nil {
		s.nodes = map[string][]int64{}
	}
	s.nodes[key] = append(s.nodes[key], *req.Limits.Nodes)

	var moves board.MoveList
	at.LegalMoves(&moves)
	said, later, changes := strings.Cut(s.says[key], "|")
	if changes && *req.Limits.Nodes > limit/2 {
		said = later
	} else if said == "" {
		said = at.SAN(moves.Moves()[0]) + " 0"
	}
	vote := &engine.Vote{Policy: "master", Master: s.members[0], Why: engine.Reason{Text: "so"}, Reason: "so"}
	answers := strings.Split(said, ";")
	for i, member := range s.members {
		words := strings.Fields(answers[min(i, len(answers)-1)])
		move, moveErr := at.ParseSAN(words[0])
		ballot := engine.Ballot{Member: member, State: engine.Final, Move: engine.Move(move.UCI(false))}
		if ballot.PV, err = []engine.Move{ballot.Move}, errors.Join(err, moveErr); len(words) > 1 {
			value, _ := strconv.Atoi(strings.TrimPrefix(words[1], "#"))
			ballot.Score, ballot.Depth = &engine.Score{Value: value, Mate: words[1][0] == '#'}, 3
		}
		vote.Ballots = append(vote.Ballots, ballot)
	}
	return engine.Result{Move: vote.Ballots[s.follow].Move, Vote: vote}, err
}

// searched returns the nodes of a position's searches, as text.
func (s *script) searched(history string) string { return fmt.Sprint(s.nodes[history]) }

func alone(says map[string]string) *script { return &script{members: []string{"a"}, says: says} }

// reviewed analyses an input by a plan, which may lack all but its committee.
func reviewed(t *testing.T, plan analysis.Plan, input string) *outputs {
	t.Helper()
	out := &outputs{}
	var err error
	if plan.Source, err = analysis.Open(strings.NewReader(input), "in", pgn.Options{}); err != nil {
		t.Fatal(err)
	}
	plan.Limits = results.Limits{Nodes: limit}
	plan.Writers = []analysis.Writer{analysis.NewTable(&out.table), analysis.NewJSON(&out.json), analysis.NewPGN(&out.pgn)}
	plan.OnSkip = func(err error) { out.skipped = append(out.skipped, err.Error()) }
	if _, err := analysis.Run(t.Context(), plan); err != nil {
		t.Fatal(err)
	}
	return out
}
