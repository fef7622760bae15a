# Builds the native engine as OpenBench asks: make -j EXE=name CC=go [EVALFILE=path]
# Started with no arguments, that file speaks UCI as the native engine, not as the committee.
# It offers the search's numbers as options, since OpenBench passes no build tags for an SPSA run.
# For Quorum itself, use: go build ./cmd/quorum

EXE ?= quorum-lmr

NETWORK := plugins/lmr/internal/nnue/default.nnue
OVERLAY := $(EXE).overlay.json

export CGO_ENABLED := 0

ifeq ($(OS),Windows_NT)
SUFFIX := $(if $(filter %.exe,$(EXE)),,.exe)
endif

# The overlay embeds EVALFILE in place of the built-in network, and leaves the tree as it is.
.PHONY: engine
engine:
	echo '{"Replace": {"$(NETWORK)": "$(subst \,/,$(or $(EVALFILE),$(NETWORK)))"}}' > "$(OVERLAY)"
	go build -tags standalone,tune -overlay "$(OVERLAY)" -buildvcs=false -o "$(EXE)$(SUFFIX)" ./cmd/quorum; \
	status=$$?; rm -f "$(OVERLAY)"; exit $$status

# Records the search for profile-guided optimisation.
.PHONY: profile
profile:
	go test -trimpath ./plugins/lmr/internal/search -run '^$$' -bench '^BenchmarkSearch$$' -benchtime 4x -o search.test -cpuprofile cmd/quorum/default.pgo
	rm -f search.test
