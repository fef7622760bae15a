package search

import (
	"fmt"
	"reflect"
	"sync"
)

// Tuning is the one table of the search's numbers. Each tag gives the default, then the range
// in which a tuner may look. Depths are in plies, margins in centipawns, and reductions in
// 1024ths of a ply.
type Tuning struct {
	AspirationDepth  int   `tune:"4 in 2..8"`
	AspirationWindow Score `tune:"14 in 4..50"`

	ReverseFutilityDepth  int   `tune:"9 in 0..14"`
	ReverseFutilityBase   Score `tune:"-20 in -60..60"`
	ReverseFutilityMargin Score `tune:"42 in 20..150"` // for each ply
	DoubtMargin           Score `tune:"65 in 0..200"`  // in hundredths of the correction
	ThreatMargin          Score `tune:"40 in 0..150"`
	RazorDepth            int   `tune:"4 in 0..8"`
	RazorMargin           Score `tune:"202 in 80..500"` // for each ply
	NullDepth             int   `tune:"3 in 2..6"`
	NullReduction         int   `tune:"4 in 2..6"` // in plies
	NullDepthDivisor      int   `tune:"3 in 2..8"`
	NullEvalDivisor       Score `tune:"106 in 60..400"`
	NullEvalPlies         int   `tune:"3 in 0..6"`
	NullVerifyDepth       int   `tune:"14 in 8..24"`
	ProbCutDepth          int   `tune:"5 in 5..10"`
	ProbCutReduction      int   `tune:"4 in 3..5"` // in plies
	ProbCutMargin         Score `tune:"142 in 80..350"`
	NoHashMoveDepth       int   `tune:"4 in 2..8"`
	RaisedAlphaDepth      int   `tune:"11 in 2..20"`

	LateMoveCount         int   `tune:"4 in 1..8"`
	LateMoveGrowth        int   `tune:"116 in 40..220"` // in hundredths, for each squared ply
	HistoryPerLateMove    int   `tune:"5690 in 2000..20000"`
	FutilityDepth         int   `tune:"8 in 0..12"`
	FutilityBase          Score `tune:"52 in 20..300"`
	FutilityMargin        Score `tune:"51 in 30..200"` // for each ply
	HistoryPerCentipawn   int   `tune:"331 in 100..1000"`
	CaptureFutilityDepth  int   `tune:"5 in 0..10"`
	CaptureFutilityMargin Score `tune:"85 in 30..200"` // for each ply
	CaptureFutilityBase   Score `tune:"28 in -150..300"`
	HistoryPruningDepth   int   `tune:"4 in 0..8"`
	HistoryPruningMargin  int   `tune:"3950 in 1000..9000"` // for each ply
	QuietExchangeMargin   Score `tune:"31 in 5..80"`        // for each squared ply
	NoisyExchangeMargin   Score `tune:"100 in 30..200"`     // for each ply
	QuiescenceMargin      Score `tune:"120 in 50..400"`
	QuiescenceMoves       int   `tune:"3 in 1..8"`
	CaptureWorth          Score `tune:"201 in 100..400"` // the most that a capture gains, in hundredths of its victim

	SingularDepth           int   `tune:"5 in 4..10"`
	SingularHashSlack       int   `tune:"3 in 1..5"`
	SingularMargin          Score `tune:"8 in 3..48"` // in sixteenths, for each ply
	ShallowSingularMargin   Score `tune:"12 in 0..60"`
	DoubleExtendMargin      Score `tune:"15 in 2..60"`
	MaxDoubleExtensions     int   `tune:"7 in 0..16"`
	DeeperResearchMargin    Score `tune:"36 in 10..120"`
	ShallowerResearchMargin Score `tune:"6 in 0..24"`
	HindsightMargin         Score `tune:"35 in 0..150"`
	HindsightReduction      int   `tune:"2 in 1..5"` // in plies

	ReduceLate         int   `tune:"255 in -1000..1000"` // every late move
	ReduceCutNode      int   `tune:"1680 in 0..2500"`
	ReduceNotImproving int   `tune:"777 in 0..2000"`
	ReduceNoisyHash    int   `tune:"830 in 0..2000"`
	ReduceManyCutoffs  int   `tune:"639 in 0..2000"`
	ManyCutoffs        int   `tune:"3 in 1..8"`
	ReduceBehind       int   `tune:"5 in -8..16"` // for each centipawn below alpha
	MaxBehind          Score `tune:"100 in 30..300"`
	ExtendPV           int   `tune:"949 in 0..2000"`
	ExtendDeepHash     int   `tune:"258 in -1000..1600"`
	ExtendNoisy        int   `tune:"1310 in 0..3600"`
	ExtendEscape       int   `tune:"898 in -1000..3000"`
	ExtendCheck        int   `tune:"1090 in 0..2000"`
	ExtendKiller       int   `tune:"843 in 0..2000"`
	ExtendDoubt        int   `tune:"17 in 0..60"` // for each centipawn of correction
	MaxDoubt           Score `tune:"56 in 20..150"`
	HistoryPerPly      int   `tune:"8990 in 3000..24000"`

	HistoryBonus       int   `tune:"313 in 50..500"` // for each ply
	HistoryBonusOffset int   `tune:"104 in 0..200"`
	HistoryBonusMax    int   `tune:"2060 in 800..4000"`
	HistoryPenalty     int   `tune:"122 in 30..250"` // in hundredths of the bonus
	FailLowShare       int   `tune:"50 in 0..150"`   // the same
	SurpriseShare      int   `tune:"34 in 0..180"`   // the same
	HistoryKept        int   `tune:"74 in 20..100"`  // in hundredths, from one search to the next
	ClearCutoffMargin  Score `tune:"32 in 10..150"`
	SwingWeight        int   `tune:"5 in 0..20"`
	SwingOffset        Score `tune:"14 in -40..80"`
	MaxSwing           int   `tune:"881 in 200..3000"`
	CheckOrderBonus    int   `tune:"8030 in 0..20000"`
	ThreatOrderBonus   int   `tune:"6890 in 0..20000"`
	VictimOrderWeight  int   `tune:"13 in 4..32"`
	GoodCaptureDivisor int   `tune:"53 in 16..256"`

	CorrectionRate         int `tune:"8 in 1..20"`
	PawnCorrection         int `tune:"33 in 0..100"` // in centipawns, at most
	PieceCorrection        int `tune:"36 in 0..100"`
	MinorCorrection        int `tune:"22 in 0..100"`
	ContinuationCorrection int `tune:"36 in 0..100"`
	FadePlies              int `tune:"220 in 120..400"` // the halfmove clock at which a lead would be nothing

	ChaseCloseness Score `tune:"16 in 0..30"` // for each step
	ChaseCornering Score `tune:"40 in 0..60"`

	// Time is in hundredths.
	MovesLeft       int `tune:"19 in 10..50"`
	IncrementShare  int `tune:"58 in 20..100"`
	SoftShare       int `tune:"74 in 40..120"`
	HardShare       int `tune:"375 in 150..700"`
	ClockShare      int `tune:"55 in 20..80"`
	ReserveShare    int `tune:"90 in 50..100"`
	EffortBase      int `tune:"212 in 150..300"`
	EffortWeight    int `tune:"168 in 50..200"`
	UnstableTime    int `tune:"133 in 100..200"`
	StabilityWeight int `tune:"7 in 0..10"`
	MaxStability    int `tune:"7 in 1..9"`
	DropWeight      int `tune:"167 in 0..600"` // for each pawn that the score falls
	MaxScoreRise    int `tune:"10 in 0..50"`
	MaxScoreDrop    int `tune:"40 in 0..100"`
	SplitTime       int `tune:"130 in 100..250"` // when a team's members prefer different moves
}

// Tunable is one row of the table.
type Tunable struct {
	Name              string
	Default, Min, Max int64
}

// Tunables lists the table's rows.
var Tunables = sync.OnceValue(func() []Tunable {
	var rows []Tunable
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Tuning]()) {
		row := Tunable{Name: field.Name}
		if _, err := fmt.Sscanf(field.Tag.Get("tune"), "%d in %d..%d", &row.Default, &row.Min, &row.Max); err != nil {
			panic(fmt.Sprintf("tunable %s: %v", field.Name, err))
		}
		rows = append(rows, row)
	}
	return rows
})

// Set changes one of the rows that Tunables lists.
func (t *Tuning) Set(row Tunable, value int64) {
	reflect.ValueOf(t).Elem().FieldByName(row.Name).SetInt(value)
}

var defaultTuning = sync.OnceValue(func() (t Tuning) {
	for _, row := range Tunables() {
		t.Set(row, row.Default)
	}
	return t
})

// divide is for a divisor from the table, which the compiler cannot turn into a product. It works
// in 32 bits, which many processors divide three times as fast as 64.
func divide[T int | Score](a, b T) int { return int(int32(a) / int32(b)) }
