package runner

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/plugins/engine"
)

// neutral matches the options that change how fast an engine answers or what it prints, but not what it thinks.
var neutral = regexp.MustCompile(`(?i)^(threads|hash|multipv|ponder|ownbook|uci_chess960|uci_showwdl|nncachesize|syzygypath|.*overhead.*|.*log ?file)$`)

// identify looks up which engine the member is, once it has started.
func (w *worker) identify() error {
	identity, known := w.member.Identity()
	if !known || w.engine.Load() != 0 {
		return nil
	}
	options := w.fingerprint()
	for _, other := range w.runner.all() {
		// Two members are two opinions, even if they cannot be told apart.
		if same, _ := other.member.Identity(); other != w && other.engine.Load() != 0 && same.Name == identity.Name && other.fingerprint() == w.fingerprint() {
			options = strings.TrimPrefix(w.fingerprint()+"; as member "+w.entry.Name, "; ")
		}
	}
	id, err := w.runner.Store.Engine(identity.Name, options, w.entry.Name)
	w.engine.Store(int64(id))
	return err
}

func (w *worker) fingerprint() string {
	identity, _ := w.member.Identity()
	return Fingerprint(w.entry, identity)
}

// Fingerprint lists the settings that change a member's answers. Arguments and environments may hold secrets, so they are hashed.
func Fingerprint(entry config.Engine, identity engine.Identity) string {
	resolved, _ := member.Options{}.Resolve(identity, roster.Settings(entry.Options))
	var settings []string
	for _, setting := range slices.Concat(resolved, roster.Settings(entry.UnlistedOptions)) {
		if option, declared := identity.Option(setting.Name); !neutral.MatchString(setting.Name) && (!declared || setting.Value != option.Default) {
			settings = append(settings, setting.Name+"="+setting.Value)
		}
	}
	slices.Sort(settings)
	if len(entry.Args)+len(entry.Env) > 0 {
		settings = append(settings, fmt.Sprintf("arguments %.4x", sha256.Sum256(fmt.Appendf(nil, "%q%q", entry.Args, entry.Env))))
	}
	return strings.Join(settings, "; ")
}
