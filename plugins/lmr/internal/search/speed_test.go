package search

import "testing"

// BenchmarkSearch reports the speed, and the allocations for each node, which must round to 0.
func BenchmarkSearch(b *testing.B) {
	const nodes = 1_000_000
	s, game := newSearcher(b), replay(b, middlegame, "")
	if err := s.Prepare(); err != nil {
		b.Fatal(err)
	}
	var allocations float64
	for b.Loop() {
		allocations = testing.AllocsPerRun(1, func() { // runs twice
			s.Clear()
			run(b, s, game, Limits{Nodes: nodes}, nil)
		})
	}
	b.ReportMetric(2*nodes*float64(b.N)/b.Elapsed().Seconds(), "nodes/s")
	b.ReportMetric(allocations/nodes, "allocs/node")
}

// BenchmarkSwitches shows what each switch is worth over the bench positions: the nodes with it
// as a share of those without, at two depths, and the mean depth that 20,000 nodes reach.
// "full" is the engine as it plays. "plain" has none of the other selective techniques.
func BenchmarkSwitches(b *testing.B) {
	for _, base := range []struct {
		name        string
		selectivity Selectivity
	}{{"full", DefaultOptions().Selectivity}, {"plain", Selectivity{HashCutoffs: true}}} {
		for _, c := range []struct {
			name    string
			turnOff func(*Options)
		}{
			{"LMR", func(o *Options) { o.LMR = false }},
			{"History", func(o *Options) { o.History = false }},
			{"PVS", func(o *Options) { o.PVS = false }},
		} {
			b.Run(base.name+"/"+c.name, func(b *testing.B) {
				on := func(o *Options) { o.Selectivity = base.selectivity }
				for b.Loop() {
					compare(b, on, func(o *Options) { on(o); c.turnOff(o) })
				}
			})
		}
	}
}

func compare(b *testing.B, on, off func(*Options)) {
	b.Helper()
	for unit, depth := range map[string]int{"%nodes-depth5": 5, "%nodes-depth9": 9} {
		with, _ := benchTotals(b, Limits{Depth: depth}, on)
		without, _ := benchTotals(b, Limits{Depth: depth}, off)
		b.ReportMetric(100*float64(with)/float64(without), unit)
	}
	for unit, change := range map[string]func(*Options){"depth-on": on, "depth-off": off} {
		_, depth := benchTotals(b, Limits{Nodes: 20_000}, change)
		b.ReportMetric(depth, unit)
	}
}
