package votes

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/quorum/quorum/internal/browsertest"
)

func TestConduct(t *testing.T) {
	for b, want := range map[string]conduct{
		final("b", "e2e4", 0):                                            {Agreed: 1},
		final("b", "d2d4", 0):                                            {Overruled: 1},
		final("b", "e2e4", 0) + "," + final("c", "d2d4", 0):              {Agreed: 1, Won: 1},
		final("b", "e2e4", 0) + "," + ballot("c", "unneeded", "d2d4", 0): {Agreed: 1},
		ballot("b", "provisional", "d2d4", 0):                            {Overruled: 1, Late: 1},
		ballot("b", "unneeded", "d2d4", 0):                               {Unneeded: 1},
		absent("b", "was too late"):                                      {Late: 1},
		absent("b", "was not ready"):                                     {Late: 1},
		absent("b", "on standby"):                                        {SatOut: 1},
		absent("b", "sits out: no thread is left for it"):                {SatOut: 1},
		absent("b", "sits out: does not play atomic"):                    {SatOut: 1},
		absent("b", "does not play Chess960"):                            {SatOut: 1},
		absent("b", "has no move"):                                       {Faults: 1},
		absent("b", "exited with status 139"):                            {Faults: 1},
	} {
		want.Ballots = 1
		if got := run(t, Job{JSON: true}, line(startFEN, "e2e4", "", final("a", "e2e4", 0), b)).json(t).Members[1].conduct; got != want {
			t.Errorf("%s counts as %+v, want %+v", b, got, want)
		}
	}
}

func TestPhasesAndPonders(t *testing.T) {
	agreed, split := []string{final("a", "e2e4", 0)}, []string{final("a", "d2d4", 0), final("b", "e2e4", 0)}
	log := line(startFEN, "e2e4", "", agreed...) + line(middleFEN, "e2e4", "", split...) + line(endgameFEN, "e2e4", "", agreed...) +
		line("", "", "nobody has a move", absent("a", "has no move")) +
		strings.Replace(line(startFEN, "e2e4", "", split...), `"search":"move"`, `"search":"ponder"`, 1)
	got := run(t, Job{JSON: true}, log).json(t)
	want := map[string]totals{"opening": {1, 0}, "middlegame": {1, 1}, "endgame": {1, 0}, "unchecked": {1, 0}}
	if a := got.Members[0]; !cmp.Equal(got.Phases, want) || got.totals != (totals{4, 1}) || got.Ponders != 1 ||
		a.Agreed != 2 || a.Faults != 0 || a.Phases["middlegame"].Overruled != 1 || *a.MeanTimeMS != 20 || *a.MeanDepth != 8 {
		t.Errorf("got %+v", got)
	}
	wantAll(t, run(t, Job{}, log).stdout, "In 4 votes, the members differed on 1 (25.0%).", "In the endgame (1)", "In variants (1)", "1 ponder on")
}

func TestJSONKeepsItsFormat(t *testing.T) {
	cfg := committee{top: "policy = 'optimistic'"}.load(t)
	cfg.Path = "other.toml"
	log := contents(t, releasedLog) + line("", "e2e4", "", final("a", "e2e4", 0), final("b", "d2d4", 50)) +
		line(startFEN, "f2f4", "", final("a", "f2f4", 0), final("b", "e2e4", 50))
	out := run(t, Job{Replay: cfg, Judge: judgeBy(leads{"5P2": 100}), JSON: true}, log)
	var want, got any
	if err := errors.Join(json.Unmarshal([]byte(contents(t, "testdata/v1.json")), &want), json.Unmarshal([]byte(out.stdout), &got)); err != nil {
		t.Fatal(err, out)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestLogsAsTheyAreFound(t *testing.T) {
	log := contents(t, releasedLog)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(log, "\n", "\r\n"))
	var packed, names strings.Builder
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write([]byte(log))
	_ = packer.Close()
	for i := range maxNames + 1 {
		names.WriteString(line(startFEN, "e2e4", "", final(fmt.Sprint(i), "e2e4", 0)))
	}
	const refused = -1
	for name, test := range map[string]struct {
		log          string
		votes        int
		warning, err string
	}{
		"released":            {log, 2, "", ""},
		"UTF-16":              {utf16, 2, "", ""},
		"gzip":                {packed.String(), 2, "", ""},
		"no last newline":     {strings.TrimSpace(log), 2, "", ""},
		"a key of later":      {strings.ReplaceAll(log, `"ply"`, `"new":[{}],"ply"`), 2, "", ""},
		"empty":               {"", 0, "", ""},
		"blank":               {"\uFEFF\r\n", 0, "", ""},
		"killed":              {log + log[:100], 2, "input:3: the line is damaged: it is cut short", ""},
		"killed at once":      {log[:100], 0, "input:1: the line is damaged: it is cut short", ""},
		"torn within":         {log[:100] + "\n" + log, 2, "input:1:", "1 line could not be read"},
		"cut at the start":    {log[100:] + log, 3, "input:1:", "1 line could not be read"},
		"zeros after a crash": {log + strings.Repeat("\x00", 4096), 2, "input:3:", "1 line could not be read"},
		"rubbish at last":     {log + "rubbish\n", 2, "input:3:", "1 line could not be read"},
		"a bad FEN":           {log + line("8/8", "e2e4", ""), 2, "input:3: FEN", "1 line could not be read"},
		"a cut-off archive":   {packed.String()[:packed.Len()-4], 2, "", "cut off"},
		"PGN":                 {"1. e4 e5 *", refused, "", "is not a vote log"},
		"other JSON":          {`{"version":1,"games":3}`, refused, "", "not a vote log"},
		"JSON on two lines":   {"{\"a\":1,\n\"b\":2}", refused, "skipped", "is not a vote log"},
		"newer":               {log + `{"version":3,"ballots":7}`, refused, "", "input:3: the log has version 3"},
		"endless names":       {names.String(), refused, "", "limit of 1000 members"},
	} {
		t.Run(name, func(t *testing.T) {
			out := run(t, Job{JSON: true}, test.log)
			if !says(out.stderr, test.warning) || !says(out.err, test.err) {
				t.Errorf("got %q and the error %q; want %q and %q", out.stderr, out.err, test.warning, test.err)
			}
			if test.votes == refused && out.stdout != "" || test.votes != refused && out.json(t).Votes != test.votes {
				t.Errorf("want %d votes, and got %s", test.votes, out.stdout)
			}
		})
	}
}

func TestLogsAreAddedUpOnceEach(t *testing.T) {
	out := run(t, Job{Logs: []string{releasedLog, vetoLog, "./" + releasedLog}, JSON: true}, "")
	if got := out.json(t); got.Votes != 22 || len(got.Members) != 6 || !says(out.stderr, "named twice") {
		t.Errorf("got %+v", out)
	}
}

func TestThePageReplacesNoInput(t *testing.T) {
	cfg := committee{script: "def decide(round): return wait()"}.load(t)
	log := save(t, t.TempDir(), "votes.jsonl", contents(t, releasedLog))
	for _, input := range []string{log, cfg.Path, cfg.Script} {
		before := contents(t, input)
		if out := run(t, Job{Logs: []string{log}, Replay: cfg, HTML: input, Force: true}, ""); !says(out.err, "the same file") || contents(t, input) != before {
			t.Errorf("%s: got %+v", input, out)
		}
	}
}

// awkwardPage returns the outcome and the page of a log whose text looks like markup and escapes.
func awkwardPage(t *testing.T) (outcome, string) {
	t.Helper()
	log := line(startFEN, "e2e4", "", final("<b>\x1b[2J\tx</b>", "e2e4", 0), final("a", "d2d4", 0), absent(strings.Repeat("long", 30), "<script>"))
	path := filepath.Join(t.TempDir(), "votes.html")
	out := run(t, Job{Replay: committee{}.load(t), Judge: judgeBy(nil), HTML: path}, log+contents(t, releasedLog))
	return out, contents(t, path)
}

func TestNamesStayText(t *testing.T) {
	out, page := awkwardPage(t)
	wantAll(t, out.stdout, "\n<b> [2J x</b>  ")
	wantAll(t, page, "<title>Votes - Quorum", "&lt;b&gt;", "&lt;script&gt;", "<h1>Replay</h1>", "<h1>Judge</h1>")
	if strings.ContainsAny(out.stdout+out.stderr, "\x1b\t") || strings.Contains(page, "<b>") || strings.Contains(page, "<script>") {
		t.Errorf("a name got through in %q or in\n%s", out, page)
	}
}

func TestPageInBrowsers(t *testing.T) {
	_, page := awkwardPage(t)
	browsertest.Run(t, "page.test.js", map[string][]byte{"votes.html": []byte(page)})
}
