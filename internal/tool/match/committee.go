package match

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
	"github.com/quorum/quorum/proxy"
	"github.com/quorum/quorum/voters"
)

// committeePlayer is a committee as a side of a match.
type committeePlayer struct {
	*proxy.Committee
}

var _ Committee = committeePlayer{}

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

func findCommittee(env proxy.Environment, path string) (*Side, error) {
	cfg, err := config.Load(path)
	if err != nil {
		return nil, err
	}
	return CommitteeSide(env, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), cfg)
}

// MemberSide prepares one of a config's members to play alone, with its own options and limits.
// The caller sets the side's Limits.
func MemberSide(env proxy.Environment, cfg config.Config, member config.Engine) (*Side, error) {
	member.Weight, member.Scale = 1, voters.Scale{}
	alone := config.Config{Path: cfg.Path, Policy: voters.Master, Master: member.Name, Rules: config.Chess, Engines: []config.Engine{member}}
	return CommitteeSide(env, member.Name, alone)
}

// CommitteeSide prepares a committee to play. It is strict, so a member's failure forfeits the
// game. The caller sets the side's Limits.
func CommitteeSide(env proxy.Environment, name string, cfg config.Config) (_ *Side, err error) {
	cfg.Strict = true
	side := &Side{
		Side: results.Side{Name: name, Engine: describeCommittee(cfg)},
		launch: func(context.Context) (Player, error) {
			return committeePlayer{proxy.New(cfg, env)}, nil
		},
	}
	for _, member := range cfg.Engines {
		executable, err := identifyMember(cfg, member)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", cfg.Path, member.Name, err)
		}
		side.programs = append(side.programs, executable)
		for _, option := range member.Options {
			side.inConfig = append(side.inConfig, config.Option{Name: member.Name + "." + option.Name, Value: option.Value})
		}
	}
	side.Digest, err = committeeDigest(cfg, side.programs)
	return side, err
}

func identifyMember(cfg config.Config, member config.Engine) (program, error) {
	path, err := cfg.Executable(member)
	if err != nil {
		return program{}, err
	}
	return identifyProgram(path)
}

// committeeDigest covers all that decides a committee's moves, and not where it is installed:
// its settings, its members' executables, and this executable, which counts the votes.
func committeeDigest(cfg config.Config, members []program) (string, error) {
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
