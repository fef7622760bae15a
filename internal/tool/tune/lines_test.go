package tune

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

func read(text string) (parameters []parameter, err error) {
	list, err := readParameters(strings.NewReader(text), "params")
	for _, p := range list {
		parameters = append(parameters, p.parameter)
	}
	return parameters, err
}

func TestLinesAsPeopleSaveThem(t *testing.T) {
	const clean = "Null Move, int, 3, -2, 8, 0.5, 0.002\nScale, float, 1.25, 0.5, 2, 0.1, 0.002\n"
	want := []parameter{{"Null Move", whole, 3, -2, 8, 0.5, 0.002}, {"Scale", fractional, 1.25, 0.5, 2, 0.1, 0.002}}
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"clean":         clean,
		"Notepad":       "\ufeff" + strings.ReplaceAll(strings.TrimSpace(clean), "\n", "\r\n"),
		"PowerShell":    string(wide),
		"no spaces":     strings.ReplaceAll(clean, ", ", ","),
		"tabs to align": strings.ReplaceAll(clean, ", ", ",\t\t"),
		"comments":      "# search\n\n  // later\n" + strings.ReplaceAll(clean, "\n", " # a; b\n\n"),
		"heading":       "name, type, value, min, max, C_end, R_end\n" + clean,
		"spellings":     "Null Move , INT, 3.0, −2.0, +8, .5, 2e-3,\nScale,\u00a0Float, 1.25, 0.5, 2.0, 0.1, 0.0020\n",
		"quoted":        `"Null Move","int","3","-2","8","0.5","0.002"` + "\n,,,,,,\n" + `"Scale",float,"1,25",0.5,2,0.1,0.002`,
		"one column":    `"` + strings.ReplaceAll(strings.TrimSpace(clean), "\n", "\"\n\"") + `"`,
		"semicolons":    strings.NewReplacer(", ", ";", ".", ",").Replace(clean),
		"pasted cells":  strings.NewReplacer(", ", "\t", ".", ",").Replace(clean),
	} {
		if got, err := read(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestPrintedLinesAreReadAgain(t *testing.T) {
	for _, p := range []parameter{{`King, "safety"`, whole, -3, -8, 8, 1, 0.002}, {"Tiny#1", fractional, 1e-7, 0, 1, 1e-8, 1e-3}} {
		if got, err := read(p.line(p.Start)); err != nil || got[0] != p {
			t.Errorf("%s: got %v, %v", p.line(p.Start), got, err)
		}
	}
}

func TestBadLines(t *testing.T) {
	const good = "A, int, 1, 0, 5, 1, 0.002\n"
	var many strings.Builder
	for i := range maxParameters + 1 {
		fmt.Fprint(&many, i, good)
	}
	for text, want := range map[string]string{
		"# nothing\n":                            "params holds no parameters",
		good + "B, int, 1, 0, 5, 1":              "params:2: want the 7 fields",
		good + "B, int, 1, 0, 5, 1, 0,002":       "not 8",
		"B 1 0 5 1 0.002":                        "not 1",
		`"`:                                      "holds no parameters",
		"B, double, 1, 0, 5, 1, 0.002":           `want the type int or float, not "double"`,
		", int, 1, 0, 5, 1, 0.002":               "want a name",
		"B, int, one, 0, 5, 1, 0.002":            `B: its value must be a number`,
		"B, int, 1, 0, Inf, 1, 0.002":            `B: its max must be a number`,
		"B, int, 1, 0, 5, NaN, 0.002":            `B: its c_end must be a number`,
		"B, int, 6, 0, 5, 1, 0.002":              "its value, 6, is outside its range, 0 to 5",
		"B, int, 1, 5, 0, 1, 0.002":              "its min, 5, must be below its max, 0",
		"B, int, 1, 0, 5, 0, 0.002":              "must be above 0",
		good + "\n" + strings.ToLower(good):      "params:3: a is also on line 1",
		many.String():                            "the limit is 10000 parameters",
		strings.Repeat("x", (maxLineMB<<20)+100): "longer than the limit",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}
