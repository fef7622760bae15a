package proxy

import (
	"testing"
	"time"
)

func TestVariants(t *testing.T) {
	const (
		threads = "Threads type spin default 1 min 1 max 9"
		fairy   = "UCI_Variant type combo default chess var chess var crazyhouse var atomic"
		drop    = "position startpos moves e2e4 d7d5 e4d5 d8d5;"
	)
	orthodox := plays("e2e4", 0).with("", threads)
	dropper := does(act{move: "P@e4"}, act{move: "d2d4"})
	perform(t, map[string]scene{
		"every member's variants are offered, and a refused one changes nothing": {
			cast: []role{orthodox, dropper.with("", fairy), dropper.with("", "UCI_Variant type combo default Atomic var Atomic var horde")},
			steps: []step{
				{send: "uci;isready", until: "readyok", shows: "name UCI_Variant type combo default chess var chess var crazyhouse var atomic var horde\n"},
				set("UCI_Variant value shogi", "takes one of chess, crazyhouse", heard{"b": ""}),
				set("uci_variant value ATOMIC", "atomic is played by b, c", heard{"a": "", "b": "UCI_Variant=atomic", "c": "UCI_Variant=Atomic"}),
				set("UCI_Variant value horde", "horde is played by c", heard{"b": "UCI_Variant=chess", "c": "UCI_Variant=horde"}),
			},
		},
		"without variants there is no option, but chess is accepted": {
			cast: []role{orthodox},
			steps: []step{
				{send: "uci;isready", until: "readyok", hides: "UCI_Variant"},
				set("UCI_Variant value chess", "^readyok$", heard{"a": ""}),
				set("UCI_Variant value atomic", `takes one of chess, not "atomic"`, heard{"a": ""}),
			},
		},
		"the master sits out and leaves its threads, until it is chess again": {
			top: "policy = 'master'\nthreads = 4\nstrict = true", cast: []role{orthodox, dropper.with("", threads, fairy)},
			steps: []step{
				ready,
				{
					send: "setoption name UCI_Variant value crazyhouse;" + drop + "go depth 1", until: "bestmove P@e4",
					shows: `the master decides\): a abstains \(sits out: does not play crazyhouse\)`,
					heard: heard{"a": "Threads=1", "b": "Threads=4;UCI_Variant=crazyhouse;position .*"},
				},
				set("UCI_Variant value chess", "", heard{"a": "Threads=2", "b": "UCI_Variant=chess;Threads=2"}),
				{send: "position startpos moves P@e4;go depth 1", until: "bestmove 0000", heard: heard{"a": "", "b": ""}},
				{send: "position startpos;go depth 1", until: "bestmove e2e4"},
			},
		},
		"one on standby plays what no voter can, on the mover's clock": {
			cast: []role{orthodox, does(act{info: "depth 1 pv P@e4", move: "P@e4", after: time.Second}).with("standby = true", fairy)},
			steps: []step{
				ready,
				set("UCI_Variant value crazyhouse", "played by b", nil),
				{send: drop + "go wtime 60020 btime 120", until: "bestmove P@e4", at: time.Second, heard: heard{"a": "", "b": ".*;go wtime 60000 btime 100"}},
				{send: "position fen 8/8[P] b - - 0 1 moves a1a2;go wtime 60020 btime 120", until: "bestmove P@e4", at: time.Second},
				set("UCI_Variant value chess", "", nil),
				{send: "position startpos;go depth 1", until: "bestmove e2e4", shows: `b abstains \(on standby\)`},
			},
		},
		"in chess, a member is set to chess or sits out": {
			cast: []role{
				dropper.with("", "UCI_Variant type combo default crazyhouse var crazyhouse"),
				orthodox.with("", "UCI_Variant type combo default atomic var atomic var standard"),
			},
			steps: []step{
				ready,
				{send: "go depth 1", until: "bestmove e2e4", shows: "does not play chess", heard: heard{"a": ""}},
				set("UCI_Variant value atomic", "", heard{"b": "UCI_Variant=atomic"}),
				set("UCI_Variant value chess", "", heard{"b": "UCI_Variant=standard"}),
			},
		},
		"nobody who knows only chess stands in": {
			cast: []role{orthodox, does(act{crash: true}).with("", fairy)},
			steps: []step{ready, {
				send: "setoption name UCI_Variant value atomic;go movetime 100", until: "bestmove 0000", heard: heard{"a": "", "fallback": ""},
			}},
		},
		"a slow member is waited for if the variant may be its own": {
			cast: []role{orthodox, {options: []string{fairy}, starting: 3 * time.Second, acts: dropper.acts}},
			steps: []step{
				{send: "setoption name UCI_Variant value crazyhouse;" + drop + "go depth 1", until: "bestmove P@e4", shows: "kept for those"},
			},
		},
		"a variant that turns out to be nobody's is named": {
			cast:  []role{{starting: 3 * time.Second, acts: orthodox.acts}},
			steps: []step{{send: "setoption name UCI_Variant value shogi;go depth 1", until: "bestmove 0000", shows: "no member plays shogi"}},
		},
		"under unchecked rules the file's variant holds until the GUI has another": {
			top: "rules = 'unchecked'", cast: []role{dropper.with("options = {UCI_Variant = 'crazyhouse'}", fairy)},
			steps: []step{
				ready,
				set("UCI_Variant value chess", "", heard{"a": ""}),
				set("UCI_Variant value atomic", "", heard{"a": "UCI_Variant=atomic"}),
				set("UCI_Variant value chess", "", heard{"a": "UCI_Variant=crazyhouse"}),
			},
		},
	})
}
