package votes

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"math"

	"github.com/quorum/quorum/internal/stats"
)

// formatVersion is the version of the JSON. Keys may be added within a version.
const formatVersion = 1

// document is the JSON, but for the list "changed", which may not fit in memory.
type document struct {
	Version int `json:"version"`
	totals
	Ponders  int               `json:"ponders"`
	Skipped  int               `json:"skipped"`
	Policies []*policyTally    `json:"policies"`
	Phases   map[string]totals `json:"phases"`
	Members  []memberJSON      `json:"members"`
	Replay   *replayTotals     `json:"replay,omitempty"`
	Judge    *verdictJSON      `json:"judge,omitempty"`
}

type memberJSON struct {
	Name string `json:"name"`
	conductJSON
	LastFault string                 `json:"last_fault,omitempty"`
	Phases    map[string]conductJSON `json:"phases"`
}

type conductJSON struct {
	conduct
	MeanTimeMS *float64 `json:"mean_time_ms"`
	MeanDepth  *float64 `json:"mean_depth"`
}

type verdictJSON struct {
	Engine   string     `json:"engine"`
	Limits   string     `json:"limits"`
	Judged   int        `json:"judged"`
	Unjudged int        `json:"unjudged"`
	Rules    []lossJSON `json:"rules"`
	Members  []lossJSON `json:"members"`
	Gain     *gainJSON  `json:"gain,omitempty"`
}

type lossJSON struct {
	Name   string   `json:"name"`
	Moves  int      `json:"moves"`
	Loss   *float64 `json:"loss"`
	Margin *float64 `json:"margin"`
}

type gainJSON struct {
	Mean   *float64 `json:"mean"`
	Margin *float64 `json:"margin"`
}

func (f *findings) writeJSON(w io.Writer) error {
	text, err := json.MarshalIndent(f.document(), "", "  ")
	if err != nil {
		return err
	}
	// The buffer keeps its first error for Flush.
	out := bufio.NewWriter(w)
	_, _ = out.Write(bytes.TrimSuffix(text, []byte("\n}")))
	if f.replay != nil {
		_, _ = out.WriteString(",\n  \"changed\": [")
		separator := "\n    "
		err := f.replay.changes.eachLine(func(line []byte) error {
			_, _ = out.WriteString(separator)
			separator = ",\n    "
			_, err := out.Write(line)
			return err
		})
		if err != nil {
			return err
		}
		_, _ = out.WriteString("\n  ]")
	}
	_, _ = out.WriteString("\n}\n")
	return out.Flush()
}

func (f *findings) document() document {
	doc := document{
		Version: formatVersion, totals: f.totals, Ponders: f.Ponders, Skipped: f.Skipped,
		Policies: append([]*policyTally{}, f.Policies...), Phases: map[string]totals{}, Members: []memberJSON{},
	}
	for _, phase := range f.phases() {
		doc.Phases[phase.String()] = f.byPhase[phase]
	}
	for _, m := range f.Members {
		member := memberJSON{Name: m.name, conductJSON: m.overall.json(), LastFault: m.lastFault, Phases: map[string]conductJSON{}}
		for _, phase := range f.phases() {
			member.Phases[phase.String()] = m.byPhase[phase].json()
		}
		doc.Members = append(doc.Members, member)
	}
	if f.replay != nil {
		doc.Replay = &f.replay.replayTotals
	}
	if v := f.verdict; v != nil {
		doc.Judge = &verdictJSON{
			Engine: v.judge, Limits: v.limits, Judged: v.played.Count(), Unjudged: v.unjudged,
			Rules: lossesJSON(f.rules()), Members: lossesJSON(f.judgedMembers()),
		}
		if f.replay != nil {
			doc.Judge.Gain = &gainJSON{Mean: meanJSON(v.gain), Margin: marginJSON(v.gain)}
		}
	}
	return doc
}

func (c conduct) json() conductJSON {
	return conductJSON{conduct: c, MeanTimeMS: meanJSON(c.timeMS), MeanDepth: meanJSON(c.depth)}
}

func lossesJSON(losses []namedLoss) []lossJSON {
	list := []lossJSON{}
	for _, loss := range losses {
		list = append(list, lossJSON{Name: loss.name, Moves: loss.Count(), Loss: meanJSON(loss.Mean), Margin: marginJSON(loss.Mean)})
	}
	return list
}

func meanJSON(mean stats.Mean) *float64 {
	return rounded(mean.Value(), mean.Count() > 0)
}

func marginJSON(mean stats.Mean) *float64 {
	return rounded(mean.Margin())
}

// rounded returns a number to four decimals, or nil if it is unknown.
func rounded(number float64, known bool) *float64 {
	const steps = 1e4
	if !known {
		return nil
	}
	return new(math.Round(number*steps) / steps)
}
