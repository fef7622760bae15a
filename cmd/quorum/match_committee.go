package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/match"
	"github.com/quorum/quorum/proxy"
)

// committeePlayer is a committee as a side of a match.
type committeePlayer struct {
	*proxy.Committee
}

var _ match.Committee = committeePlayer{}

func (c committeePlayer) CPU() (total time.Duration) {
	for _, used := range c.MemberCPU() {
		total += used
	}
	return total
}

func (c committeePlayer) MemberCPU() map[string]time.Duration {
	used := map[string]time.Duration{}
	for _, member := range c.Committee.CPU() {
		used[member.Name] = member.CPU
	}
	return used
}

func findCommitteeSide(path string) (*matchSide, error) {
	cfg, err := config.Load(path)
	if err != nil {
		return nil, err
	}
	return committeeSide(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), cfg)
}

func committeeSide(name string, cfg config.Config) (_ *matchSide, err error) {
	cfg.Strict = true
	side := &matchSide{
		Side: results.Side{Name: name, Engine: describeCommittee(cfg)},
		launch: func(context.Context) (match.Player, error) {
			return committeePlayer{proxy.New(cfg, newEnvironment())}, nil
		},
	}
	for _, member := range cfg.Engines {
		program, err := identifyMember(cfg, member)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", cfg.Path, member.Name, err)
		}
		side.programs = append(side.programs, program)
		for _, option := range member.Options {
			side.inConfig = append(side.inConfig, optionFlag{member.Name + "." + option.Name, option.Value})
		}
	}
	side.Digest, err = committeeDigest(cfg, side.programs)
	return side, err
}

func identifyMember(cfg config.Config, member config.Engine) (matchProgram, error) {
	path, err := cfg.Executable(member)
	if err != nil {
		return matchProgram{}, err
	}
	return identifyProgram(path)
}

// committeeDigest covers all that decides a committee's moves, and not where it is installed:
// its settings, its members' executables, and this executable, which counts the votes.
func committeeDigest(cfg config.Config, members []matchProgram) (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	self, err := identifyProgram(path)
	if err != nil {
		return "", err
	}
	cfg.Path, cfg.Log, cfg.Engines = "", "", slices.Clone(cfg.Engines)
	for i := range cfg.Engines {
		member := &cfg.Engines[i]
		member.Command, member.Plugin, member.Dir = members[i].digest, "", ""
	}
	settings, err := json.Marshal(cfg)
	return fmt.Sprintf("%x", sha256.Sum256(append(settings, self.digest...))), err
}

func describeCommittee(cfg config.Config) string {
	names := make([]string, len(cfg.Engines))
	for i, member := range cfg.Engines {
		if names[i] = member.Name; member.Name == cfg.Master {
			names[i] += " (master)"
		}
	}
	description := fmt.Sprintf("%s of %s", cfg.Policy, strings.Join(names, ", "))
	if cfg.Parallel > 0 && cfg.Parallel < len(names) {
		description += fmt.Sprintf(", %d at a time", cfg.Parallel)
	}
	return description
}
