package policy

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.starlark.net/starlark"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/voters"
)

func TestErrorsNameTheirLine(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"", "mine.star:1: there is no function decide"},
		{"\ndecide = 3", "mine.star:2: there is no function decide"},
		{"\ndef decide():\n    pass", "mine.star:2: function decide accepts no arguments"},
		{"def decide(round)\n    pass", "mine.star:1: got newline, want ':'"},
		{"x = 1\r\ndef decide(round) # why\r\n\r\n    pass", "mine.star:2: got newline, want ':'"},
		{body("if round.pieces is None:\n    pass"), `mine.star:2: got is, want ':': Starlark has no "is"`},
		{body("sum([1])"), "mine.star:2: undefined: sum: Starlark has none"},
		{body("'%.2f' % 1.0"), "mine.star:2: unknown conversion %.: Starlark's % takes no precision"},
		{"\nload('other.star', 'x')", "mine.star:2: a script cannot load other files"},
		{"import os", "a script cannot import anything"},
		{"\nx = 1 // 0", "mine.star:2: floored division by zero"},
		{"\nFIRST_SHARE = 0\n" + body("pass"), "mine.star:2: FIRST_SHARE must be a number above 0 and at most 1, not 0"},
		{"\nCANDIDATES = 0\n" + body("pass"), "mine.star:2: CANDIDATES must be a whole number from 1 to 256, not 0"},
		{"\nx = random()", "mine.star:2: random: chance belongs to a vote"},
		{body("return play('c2c4', score_of = 'z')"), `mine.star:2: play: "z" is no member`},
		{"seen = []\n" + body("seen.append(1)"), "mine.star:3: append: cannot append to frozen list"},
		{"seen = []\n" + body("x = seen\nx += [1]"), "mine.star:4: extend: cannot extend frozen list"},
		{"def f(b):\n    return b.mvoe\n" + body("max(round.ballots, key = f)"), `mine.star:2: a ballot has no field "mvoe": did you mean "move"?`},
		{body("return open('x')"), "mine.star:2: undefined: open"},
		{body("return time.now()"), "mine.star:2: undefined: time"},
		{body("return decide(round)"), "function decide called recursively"},
		{body("pass\nreturn round.pieces + 1"), "mine.star:3: unknown binary op: NoneType + int"},
		{body("fail('one\\ntwo')"), "mine.star:2: fail: one two"},
		{body("while True:\n    pass"), "mine.star:2: the script took more than the limit of 1000000 steps"},
		{body("for i in range(1 << 60):\n    pass"), "mine.star:2: the script took more than the limit"},
		{"x = 1\nwhile x:\n    pass", "mine.star:2: the script took more than the limit"},
		{strings.Repeat("#", maxFileSize+1), "mine.star is larger than the limit of 1 MB"},
	} {
		wantFailure(t, c.text, asItIs, c.want)
	}
}

func TestUnreadableFiles(t *testing.T) {
	folder := t.TempDir()
	for _, path := range []string{folder, filepath.Join(folder, "missing.star"), os.DevNull} {
		if err := Load(config.Config{Script: path}).Err(); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "def decide(round):\n    return play('c2c4', 'Réti' + \\\n        '!')\n"
	texts := map[string]string{
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"tabs": strings.ReplaceAll(clean, "    ", "\t"), "no last line end": strings.TrimSpace(clean),
	}
	for name, e := range map[string]encoding.Encoding{
		"BOM": unicode.UTF8BOM, "Windows-1252": charmap.Windows1252,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		texts[name], _ = e.NewEncoder().String(texts["CRLF"])
	}
	for name, text := range texts {
		voter := load(t, text).Voter(Script, nil)
		if got := voter.Decide(split()); got.Reason.Text != "Réti!" {
			t.Errorf("%s: got %+v, %v", name, got, voter.Err())
		}
	}
}

func TestMemoryIsBounded(t *testing.T) {
	const most = 32 << 20
	for _, lines := range []string{
		`x = "x" * 1000000000`,
		`x = 1000000000 * [0]`,
		"x = b'x'\nx *= 1000000000",
		`x = list(range(1000000000))`,
		`x = sorted(iterable = range(1000000000))`,
		`x = max(range(1 << 60))`,
		`x = max(*range(1000000000))`,
		`x = [i for i in range(1000000000)]`,
		"x = []\nx += range(1000000000)",
		`[].extend(range(1000000000))`,
		"x = 'x'\nwhile True:\n    x = x + x",
		"x = ['x']\nwhile True:\n    x[0] += 'more'",
		"x = 3\nwhile True:\n    x *= x",
		"x = 3\nwhile True:\n    x <<= 500",
		"x = 'x' * 50000\nx.replace('x', x)",
		"x = 'x' * 50000\nx.join([''] * 10000)",
		"x = 'x' * 50000\n('{0}' * 10000).format(x)",
		"x = 'x' * 50000\n('%(a)s' * 10000) % {'a': x}",
		"x = [0] * 10000\n[x[:] for i in x]",
		"x = list(range(30000))\nwhile True:\n    -1 in x",
		"x = [[0] * 1000] * 1000\nwhile x == x:\n    pass",
		"x = []\nfor i in range(60):\n    x = [x, {0: x}]\nprint(x)",
	} {
		for _, text := range []string{lines, body(lines)} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			wantFailure(t, text, asItIs, "limit of 1000000 steps")
			if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > most {
				t.Errorf("%s\ntook %d MB", text, (after.TotalAlloc-before.TotalAlloc)>>20)
			}
		}
	}
}

func TestMetersChangeNoResult(t *testing.T) {
	for _, lines := range []string{
		`print(1 + 2 * 3 - 4, 7 % 4, 6 | 1, 6 & 3, 6 ^ 3, 1 << 70, -2 * 1.5, "a" + "b" + "c", [1] + [2] + [3], "x" * -1, 2 * (1,))`,
		`print("%s is %d%%" % ("a", 3), "%(a)s" % {"a": 1}, "{} {x}".format(1, x = 2), ",".join(["a", "b"]), "aba".replace("a", "cc", 1))`,
		"x = 9\nx += 1\nx -= 2\nx *= 3\nx //= 5\nx %= 3\nx <<= 4\nx >>= 1\nx |= 1\nx &= 13\nx ^= 2\nx /= 2\ny = '%d'\ny %= 3\nprint(x, y)",
		"a = [1]\nb = a\nb += (2,)\nb += b\nc = a\nc = c + [3]\nprint(a, b, c)",
		"a = {1: 2}\nb = a\nb |= {3: 4}\ns = set([1])\nt = s\nt |= set([2])\nprint(a, a | {5: 6}, s, t, t - s)",
		"a, at = [1, 2], [0, 1]\na[at.pop()] += 5\nprint(a, at)",
		`print(2 in [1, 2], 3 not in {3: 0}, "b" in "abc", 5 in range(1 << 30), (1, "a") < (1, "b"), [1] != [1], "abcd"[1:3], [1, 2, 3][::-1])`,
		"def f(a, b = 1 + 1, *c, **d):\n    return a, b, c, d\nprint(f(*[1, 2, 3], **{'e': 4}), f(0), sorted(['b', 'aa'], key = len), type(len), (lambda x: x + 1)(1))",
	} {
		var want string
		plain := &starlark.Thread{Print: func(_ *starlark.Thread, line string) { want = line }}
		if _, err := starlark.ExecFileOptions(dialect, plain, "plain.star", lines, nil); err != nil {
			t.Fatal(err)
		}
		set := load(t, lines+"\n"+body("pass"))
		if set.Err() != nil || set.script.printed[0] != want {
			t.Errorf("%s\ngot %v, %+v\nwant %s", lines, set.Err(), set.script, want)
		}
	}
}

func TestHashingIsPaidFor(t *testing.T) {
	const nested = "t = (0,)\nfor i in range(40):\n    t = (t, t)\n"
	for _, use := range []string{"{t: 1}", "{k: 1 for k in [t]}", "{}[t]", "d = {}\nd[t] = 1", "t in {}", "{}.get(t)", "set().add(t)", "set([t])"} {
		wantFailure(t, body(nested+use), asItIs, "limit of 1000000 steps")
	}
}

func TestAStalledScriptLeavesTheMoveToTheMaster(t *testing.T) {
	release := make(chan struct{})
	starlark.Universe["stall"] = starlark.NewBuiltin("stall", func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error) {
		<-release
		return starlark.None, nil
	})
	defer delete(starlark.Universe, "stall")
	synctest.Test(t, func(t *testing.T) {
		release = make(chan struct{})
		set := load(t, body("stall()\nreturn play('c2c4')"))
		vote := func(left, wantTook time.Duration, wantLeader int, wantErr string) {
			t.Helper()
			round, voter, began := split(), set.Voter(Script, nil), time.Now()
			round.Deadline = began.Add(left)
			got := voter.Decide(round)
			if took := time.Since(began); took != wantTook || got.Leader != wantLeader || !strings.Contains(fmt.Sprint(voter.Err()), wantErr) {
				t.Errorf("got %+v after %v, with %v", got, took, voter.Err())
			}
		}
		vote(300*time.Millisecond, 300*time.Millisecond, split().Master, "mine.star:1: the script did not answer within 300ms")
		vote(time.Hour, 0, split().Master, "has still not returned")
		close(release)
		synctest.Wait()
		vote(time.Hour, 0, 2, "<nil>")
	})
}

func TestRandomFollowsTheVotesChance(t *testing.T) {
	set := load(t, body("return play('c2c4', str([random(), random()]))"))
	draws := func(chance uint64) string {
		round := split()
		round.Chance = chance
		return set.Voter(Script, nil).Decide(round).Reason.Text
	}
	source := voters.Round{Chance: 1}.Random()
	if want := fmt.Sprintf("[%v, %v]", source.Float64(), source.Float64()); draws(1) != want || draws(2) == want {
		t.Errorf("got %s and %s, want %s and another", draws(1), draws(2), want)
	}
}
