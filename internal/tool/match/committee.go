package match

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/policy"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/proxy"
	"github.com/quorum/quorum/voters"
)

// committeeStartLimit is beyond the limits to which a committee holds its members, so that a
// slow one is named.
const committeeStartLimit = 15 * time.Minute

// Alone is the config in which one of cfg's members plays by itself, with its own options and
// limits, and with the committee's threads and tables.
func Alone(cfg config.Config, entry config.Engine) config.Config {
	entry.Weight, entry.Scale, entry.Standby = 1, voters.Scale{}, false
	return config.Config{
		Path: cfg.Path, Threads: cfg.Threads, Syzygy: cfg.Syzygy,
		Policy: voters.Master, Master: entry.Name, Rules: cfg.Rules, Engines: []config.Engine{entry},
	}
}

// MemberSide prepares one of cfg's members to play [Alone]. The caller sets the side's Limits.
func MemberSide(env proxy.Environment, cfg config.Config, entry config.Engine) (*Side, error) {
	return CommitteeSide(env, entry.Name, Alone(cfg, entry))
}

// CommitteeSide prepares a committee to play. A failure of a member or of the script forfeits the game.
// The caller sets the side's Limits.
func CommitteeSide(env proxy.Environment, name string, cfg config.Config) (_ *Side, err error) {
	if cfg.Rules == config.Unchecked {
		return nil, fmt.Errorf("%s has rules = %q, and Quorum can referee only chess and Chess960", cfg.Path, cfg.Rules)
	}
	side := &Side{
		Side:  results.Side{Name: name, Engine: describeCommittee(cfg)},
		cfg:   cfg,
		spec:  CommitteeSpec(env, cfg),
		files: []string{cfg.Path, cfg.Log},
	}
	side.Weakened = policy.Uses(cfg, voters.Sparring)
	for _, entry := range cfg.Members() {
		executable, err := identifyMember(cfg, entry)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", cfg.Path, entry.Name, err)
		}
		side.programs = append(side.programs, executable)
		if strings.EqualFold(strings.TrimSuffix(filepath.Base(executable.path), ".exe"), "ssh") {
			side.remoteMembers = append(side.remoteMembers, entry.Name)
		}
		if entry.Standby || entry.Role == config.Human {
			continue
		}
		side.Weakened = side.Weakened || limitsStrength(roster.Settings(entry.Options))
		if cfg.Parallel == 0 || side.threads < cfg.Parallel {
			side.threads++
		}
	}
	if cfg.Script != "" {
		script, err := identifyScript(cfg)
		if err != nil {
			return nil, err
		}
		side.programs, cfg.Script = append(side.programs, script), script.digest
	}
	if cfg.Book != "" {
		book, err := identifyProgram(cfg.Book)
		if err != nil {
			return nil, err
		}
		side.programs, cfg.Book = append(side.programs, book), book.digest
	}
	side.Digest, err = committeeDigest(cfg, side.programs)
	return side, err
}

// CommitteeSpec runs a committee as one strict member.
func CommitteeSpec(env proxy.Environment, cfg config.Config) member.Spec {
	cfg.Strict = true
	start := func(ctx context.Context) (member.Process, error) {
		committee := proxy.New(cfg, env)
		// Its identity waits for its members too, but cannot be interrupted.
		if err := cmp.Or(committee.Ready(ctx), context.Cause(ctx)); err != nil {
			return nil, errors.Join(err, committee.Close())
		}
		return committee, nil
	}
	return member.Spec{Start: start, StartLimit: committeeStartLimit, Strict: true, KeepsLimits: true}
}

func identifyMember(cfg config.Config, entry config.Engine) (program, error) {
	path, err := cfg.Executable(entry)
	if err != nil {
		return program{}, err
	}
	return identifyProgram(path)
}

// identifyScript refuses a script that does not load, which would forfeit every game.
func identifyScript(cfg config.Config) (program, error) {
	if err := policy.Load(cfg).Err(); err != nil {
		return program{}, err
	}
	return identifyProgram(cfg.Script)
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
	cfg.Path, cfg.Log, cfg.Strict, cfg.Engines, cfg.Human = "", "", true, slices.Clone(cfg.Members()), nil
	cfg.Syzygy = make([]string, len(cfg.Syzygy))
	for i := range cfg.Engines {
		entry := &cfg.Engines[i]
		entry.Command, entry.Plugin, entry.Dir = members[i].digest, "", ""
	}
	settings, err := json.Marshal(cfg)
	return fmt.Sprintf("%x", sha256.Sum256(append(settings, self.digest...))), err
}

func describeCommittee(cfg config.Config) string {
	names := make([]string, len(cfg.Members()))
	for i, entry := range cfg.Members() {
		switch names[i] = entry.Name; {
		case entry.Name == cfg.Master:
			names[i] += " (master)"
		case entry.Standby:
			names[i] += " (standby)"
		case entry.Role == config.Human:
			names[i] += " (human)"
		}
	}
	description := fmt.Sprintf("%s of %s", cfg.Policy, strings.Join(names, ", "))
	if cfg.Parallel > 0 && cfg.Parallel < len(cfg.Engines) {
		description += fmt.Sprintf(", %d at a time", cfg.Parallel)
	}
	return description
}
