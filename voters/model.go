package voters

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/quorum/quorum/plugins/engine"
)

// Model is what a model of people has said in a vote. Each list has the likeliest move first.
type Model struct {
	// Likely is what people play here, less any move that a proof rules out.
	Likely []engine.MoveShare `json:"likely,omitempty"`
	// Replies is what they answer to each move that the voter has asked about.
	Replies map[engine.Move][]engine.MoveShare `json:"replies,omitempty"`
	// Doubt is why the model cannot foresee this opponent, or empty if it can: [NoModel], [Computer] or [Misfit].
	Doubt engine.Rule `json:"doubt,omitempty"`
	// Thinking says that an answer of the model's is still to come.
	Thinking bool `json:"-"`
}

// awaitsModel reports whether the model's answers may yet change.
func (r Round) awaitsModel() bool {
	return r.Model.Thinking && !r.TimeUp
}

// Random returns the vote's source of chance. Each call returns one that starts from the beginning.
func (r Round) Random() *rand.Rand {
	return rand.New(rand.NewPCG(r.Chance, 0))
}

// Draw returns moves in the order in which they are drawn by their shares, none twice.
func Draw(random *rand.Rand, moves []engine.MoveShare) (drawn []engine.MoveShare) {
	left := slices.Clone(moves)
	for len(left) > 0 {
		var total float64
		for _, move := range left {
			total += move.Share
		}
		i, at := 0, random.Float64()*total
		for ; i < len(left)-1 && at >= left[i].Share; i++ {
			at -= left[i].Share
		}
		drawn, left = append(drawn, left[i]), slices.Delete(left, i, i+1)
	}
	return drawn
}

// How a model's fit is judged. Evidence is the logarithm of a ratio of likelihoods.
const (
	// leastShare is what any legal move counts for, so that one surprise is not the whole story.
	leastShare = 0.002
	// caution is taken off each move's evidence, since to trust a model wrongly costs far more than to
	// doubt it wrongly. A club player's moves average 0.3, and those of a weakened engine −0.1.
	caution = 0.2
	// misfitEvidence is where the model is doubted.
	misfitEvidence = -0.5
	// The sum is bounded, so that the opponent's later moves can still turn it.
	leastEvidence, mostEvidence = -4, 3
)

// Evidence weighs a move that the opponent chose, among so many legal ones. It is positive if the
// model's shares explain it better than their square roots do. Those stand for a player who
// often picks what people overlook.
func Evidence(likely []engine.MoveShare, played engine.Move, choices int) float64 {
	share, unlisted := leastShare, float64(max(choices-len(likely), 0))
	total, flatTotal := unlisted*leastShare, unlisted*math.Sqrt(leastShare)
	for _, move := range likely {
		p := max(move.Share, leastShare)
		if total, flatTotal = total+p, flatTotal+math.Sqrt(p); move.Move == played {
			share = p
		}
	}
	return math.Log(share/total) - math.Log(math.Sqrt(share)/flatTotal)
}

// Fits reports whether the model is to be trusted, after the evidence of the opponent's moves in their order.
func Fits(evidence []float64) bool {
	var sum float64
	for _, e := range evidence {
		sum = max(leastEvidence, min(sum+e-caution, mostEvidence))
	}
	return sum > misfitEvidence
}
