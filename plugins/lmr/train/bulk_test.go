package train

import (
	"context"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/lmr/internal/dataset"
)

// bulkCounter follows the bulk protocol as the manual has it, and scores by a function.
type bulkCounter func(*dataset.Sample) string

// openCounter hands over such a teacher. With no function, it counts material, and a little for the turn.
func openCounter(score bulkCounter) func(context.Context) (BulkTeacher, error) {
	if score == nil {
		score = func(s *dataset.Sample) string { return strconv.Itoa(material(s) + 50) }
	}
	return func(context.Context) (BulkTeacher, error) { return score, nil }
}

func (bulkCounter) Close() error { return nil }

func (score bulkCounter) Ask(request []byte) (string, error) {
	fen, words, _ := strings.Cut(string(request), " moves")
	start, err := board.ParseFEN(fen)
	line := []board.Position{start}
	var scores []string
	for word := range strings.FieldsSeq(words) {
		last := &line[len(line)-1]
		switch {
		case err != nil:
			return "", err
		case word == "back":
			line = line[:len(line)-1]
		case word == "score" && last.InCheck():
			scores = append(scores, "check")
		case word == "score":
			sample := newSample(last, 0)
			scores = append(scores, score(&sample))
		default:
			var move board.Move
			if move, err = last.ParseUCI(word); err == nil {
				line = append(line, last.After(move))
			}
		}
	}
	return strings.Join(scores, " "), err
}

func TestBulkLabelsAreOnQuorumsScaleWhateverTheTeachersUnit(t *testing.T) {
	labels := func(unit int) []dataset.Sample {
		config := generateConfig(t, 5000)
		config.OpenBulk = openCounter(func(s *dataset.Sample) string { return strconv.Itoa(unit * (material(s) + 50)) })
		return slices.Concat(generate(t, config)...)
	}
	samples := labels(1)
	if !slices.Equal(samples, labels(4)) {
		t.Error("a teacher with another unit gave other labels")
	}
	byLead, leads, pieces := map[int]int{}, []int{}, map[int]bool{}
	for _, s := range samples {
		if earlier, seen := byLead[material(&s)]; seen && earlier != s.Score() || (s.Score() > 0) != (material(&s) >= 0) {
			t.Fatalf("a lead of %d is labelled %d, and before %d", material(&s), s.Score(), earlier)
		}
		byLead[material(&s)] = s.Score()
		leads, pieces[bits.OnesCount64(s.Occupied())] = append(leads, abs(s.Score())), true
	}
	slices.Sort(leads)
	if median := leads[len(leads)/2]; median < 50 || median > 250 || !pieces[32] || !pieces[20] || !pieces[8] {
		t.Errorf("the median lead is %d, and the numbers of pieces are %v", median, pieces)
	}
}

func TestGenerateBlamesABadBulkTeacher(t *testing.T) {
	for reply, want := range map[string]string{
		"0":    "it scores most positions as 0",
		"0.25": `answered "0.25 0.25`,
		"":     "gave 0 scores for",
		"1 2":  "scores for",
	} {
		config := generateConfig(t, 100)
		config.OpenBulk = openCounter(func(*dataset.Sample) string { return reply })
		if err := Generate(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", reply, err, want)
		}
	}
}
