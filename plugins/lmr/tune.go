//go:build tune

package lmr

import "github.com/quorum/quorum/plugins/lmr/internal/search"

// tuningSettings offers the search's bundles and numbers as options, for experiments.
// They are no part of the product, and change whenever the search does.
func tuningSettings() []setting {
	all := []setting{
		check("HashCutoffs", true, func(e *Engine, on bool) { e.searcher.Options.HashCutoffs = on }),
		check("NodePruning", true, func(e *Engine, on bool) { e.searcher.Options.NodePruning = on }),
		check("MovePruning", true, func(e *Engine, on bool) { e.searcher.Options.MovePruning = on }),
		check("Extensions", true, func(e *Engine, on bool) { e.searcher.Options.Extensions = on }),
		check("Correction", true, func(e *Engine, on bool) { e.searcher.Options.Correction = on }),
	}
	for _, row := range search.Tunables() {
		all = append(all, spin(row.Name, int(row.Default), int(row.Min), int(row.Max),
			func(e *Engine, n int) { e.searcher.Options.Set(row, int64(n)) }))
	}
	return all
}
