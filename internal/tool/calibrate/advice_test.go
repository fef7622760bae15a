package calibrate

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/voters"
)

const trio = `
[[engine]]
name = "a"
plugin = "lmr"
[[engine]]
name = "b"
plugin = "lmr"
[[engine]]
name = "c"
plugin = "lmr"
`

func parse(t *testing.T, text string) config.Config {
	t.Helper()
	cfg, err := config.Parse([]byte(text), "engines.toml")
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

// seats gives a config in a few words.
func seats(cfg config.Config) string {
	var names []string
	for _, entry := range voting(cfg) {
		names = append(names, entry.Name)
	}
	return fmt.Sprintf("%s of %s, threads %d/%d", cfg.Policy, strings.Join(names, " "), cfg.Threads, threadsOf(cfg.Engines[0]))
}

func TestTheAdviceFollowsFromBothComparisons(t *testing.T) {
	var (
		won, lost     = stats.Pairs{5, 10, 30, 40, 15}, stats.Pairs{15, 40, 30, 10, 5}
		ahead, behind = stats.Pairs{5, 10, 30, 14, 5}, stats.Pairs{5, 14, 30, 10, 5}
		fewWon        = stats.Pairs{0, 0, 0, 2, 1}
	)
	const phase = "[[phase]]\nmax_pieces = 6\nmaster = 'c'\n"
	ownThreads := strings.Replace(trio, `"a"`, `"a"`+"\noptions = { threads = 1 }", 1)
	for _, c := range []struct {
		name, text   string
		alone, whole stats.Pairs
		mostThreads  int
		weak         []int
		advice, want string
	}{
		{"beats both", trio, won, won, 64, nil, "stronger, even when a", "cross of a b c, threads 0/1"},
		{"beats only one core", trio, won, behind, 64, nil, "gains only by its cores", "cross of a b c, threads 0/1"},
		{"loses to all cores", trio, won, lost, 64, nil, "it gets the cores", "master of a, threads 3/1"},
		{"the master's own threads", ownThreads, won, lost, 64, nil, "it gets the cores", "master of a, threads 0/3"},
		{"a phase keeps its master", trio + phase, won, lost, 64, nil, "it gets the cores", "master of a c, threads 3/1"},
		{"the master has no threads", trio, won, lost, 1, nil, "a cannot use more threads", "cross of a b c, threads 0/1"},
		{"within the error", trio, ahead, behind, 64, nil, "No gain is proven", "cross of a b c, threads 0/1"},
		{"too few games", trio, fewWon, fewWon, 64, nil, "No gain is proven", "cross of a b c, threads 0/1"},
		{"behind", trio, behind, reversed(fewWon), 64, nil, "the others only advise", "master of a b c, threads 0/1"},
		{"behind, with a standby", trio + "standby = true", behind, behind, 64, nil, "only advise", "master of a b, threads 0/1"},
		{"a standby that helps", trio + "standby = true", won, won, 64, nil, "the stronger", "cross of a b c, threads 0/1"},
		{"one too weak", trio, won, won, 64, []int{1}, "b is on standby", "cross of a c, threads 0/1"},
		{"the weak help", trio, won, won, 64, []int{1, 2}, "the stronger", "cross of a b c, threads 0/1"},
		{"the weak do not help", trio, behind, behind, 64, []int{1, 2}, "c is on standby", "master of a, threads 0/1"},
	} {
		original := parse(t, c.text)
		f := &findings{
			config: allVoting(original), members: make([]rating, 3), mostThreads: c.mostThreads, grant: grant{cores: 3, threads: 3},
			againstAlone: trial{policy: voters.Cross, pairs: c.alone}, againstWhole: trial{pairs: c.whole},
		}
		for _, i := range c.weak {
			f.members[i].tooWeak = true
		}
		f.seatVoters()
		f.followAdvice(original)
		text, err := f.marshal("engines.toml")
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		written := parse(t, string(text))
		if got := seats(written); got != c.want || !strings.Contains(string(text), c.advice) {
			t.Errorf("%s: got %s, want %s and %q in\n%s", c.name, got, c.want, c.advice, text)
		}
		if diff := cmp.Diff(f.config, written); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
	}
}

func TestTheMasterIsGivenWhatTheCommitteeUses(t *testing.T) {
	for _, c := range []struct {
		more               string
		cores, mostThreads int
		threads            int
		moveTime           time.Duration
		lack               string
	}{
		{"", 4, 64, 3, 10 * time.Millisecond, ""},
		{"standby = true", 2, 64, 2, 10 * time.Millisecond, ""},
		{"options = { Threads = 2 }", 4, 64, 4, 10 * time.Millisecond, ""},
		{"", 2, 64, 1, 30 * time.Millisecond, "this machine lacks 3 cores"},
		{"", 4, 1, 1, 30 * time.Millisecond, "it cannot use 3 threads"},
	} {
		plan := Plan{Config: parse(t, trio+c.more), MoveTime: 10 * time.Millisecond, Cores: c.cores}
		whole, given := plan.wholeMaster(plan.Config, plan.Config.Engines[0], c.mostThreads)
		if threadsOf(whole.config.Engines[0]) != c.threads || whole.moveTime != c.moveTime || given.lack != c.lack {
			t.Errorf("%+v gives %+v and %+v", c, whole, given)
		}
	}
}

func TestAStandbyPlaysAloneAndTakesNoTimeInTheCommittee(t *testing.T) {
	plan := Plan{Config: parse(t, trio+"standby = true"), MoveTime: 10 * time.Millisecond}
	if alone := plan.alone(plan.Config.Engines[2]); len(voting(alone.config)) != 1 {
		t.Errorf("it plays as %+v", alone.config)
	}
	if got := plan.committee(plan.Config, voters.Majority).moveTime; got != 20*time.Millisecond {
		t.Errorf("two voters have %v", got)
	}
}

func TestMembersThatShareATableSearchAtOnceIfThereAreTheCores(t *testing.T) {
	isolated := strings.ReplaceAll(trio, "plugin", "isolated = true\nplugin")
	for _, c := range []struct {
		text            string
		cores, parallel int
		moveTime        time.Duration
	}{
		{trio, 3, 0, 10 * time.Millisecond},
		{trio, 2, 1, 30 * time.Millisecond},
		{isolated, 3, 1, 30 * time.Millisecond},
	} {
		plan := Plan{Config: parse(t, c.text), MoveTime: 10 * time.Millisecond, Cores: c.cores}
		if got := plan.committee(plan.Config, voters.Majority); got.config.Parallel != c.parallel || got.moveTime != c.moveTime {
			t.Errorf("on %d cores, %d search at once for %v:%s", c.cores, got.config.Parallel, got.moveTime, c.text)
		}
	}
}
