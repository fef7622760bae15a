package proxy

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/policy"
	"github.com/quorum/quorum/proxy/internal/options"
)

// optionPatience is how long after the members' start an option waits to be checked against theirs.
// With loadPatience it must leave an "isready" that follows it an answer within eight seconds.
const optionPatience = time.Second

// SetOption implements engine.Engine. It takes one of the committee's own options, a member's as
// "<member>.<option>", or a member's by its plain name, for every member that declares it.
// Members get the new value as soon as they are up and idle. A strict committee waits for that,
// so that it fails at the option that a member refuses and not at the next search.
func (c *Committee) SetOption(ctx context.Context, name, value string) error {
	if strings.EqualFold(name, options.ConfigFile) {
		return c.reload(value)
	}
	c.awaitIntroductions(optionPatience)
	if strings.HasSuffix(strings.ToLower(name), "path") {
		value = anchor(value)
	}
	effect, err := c.options.Set(c.describe(), name, value)
	if err != nil {
		return err
	}
	sound := !slices.ContainsFunc(c.seats, func(s *seat) bool { return s.Status().Fault != nil })
	c.configure()
	for _, s := range c.seats {
		if slices.Contains(effect.Press, s.entry.Name) {
			s.Press(effect.Button)
		}
	}
	for _, message := range effect.Messages {
		c.env.say("%s", message)
	}
	switch {
	case effect.Changed == member.SyzygyPath:
		c.openTables()
	case effect.Changed == member.Variant || c.game.Chess960 != c.options.Chess960():
		c.resetGame()
	case effect.Changed == member.OwnBook || effect.Changed == options.BookFile:
		c.openBook()
	case effect.Changed == member.Opponent:
		c.opponent = opponent{}
	case effect.Changed == options.DebugLog && c.env.DebugLog != nil:
		c.env.DebugLog.SetPath(value)
	}
	if c.config.Strict && sound {
		return c.awaitMembers(ctx)
	}
	return nil
}

// reload reads a config, and switches to it unless it is the present one as it was.
// The config's script is read again in any case.
func (c *Committee) reload(path string) error {
	if path == "" && !c.fromFile {
		return nil
	}
	cfg, err := c.env.Load(cmp.Or(path, c.source))
	policies := policy.Load(cfg)
	if err == nil && c.broken == nil {
		err = policies.Err()
	}
	if err != nil {
		return fmt.Errorf("%w; the committee stays as it was", err)
	}
	if c.fromFile = true; reflect.DeepEqual(cfg, c.config) {
		c.policies = policies
		return nil
	}
	c.load(cfg, policies)
	c.env.say("the committee is now that of %s", cmp.Or(cfg.Path, "the built-in config"))
	if chosen := c.options.Policy(); chosen != c.chosenPolicy() {
		c.env.say("it has no policy %s, so Policy follows the config file", chosen)
	}
	return nil
}

// anchor makes the folders of a list absolute where they are found from here, since members run
// in other folders. Any other text stays as it is.
func anchor(list string) string {
	separator := string(os.PathListSeparator)
	folders := strings.Split(list, separator)
	for i, folder := range folders {
		if _, err := os.Stat(folder); err == nil && !filepath.IsAbs(folder) {
			absolute, _ := filepath.Abs(folder)
			folders[i] = cmp.Or(absolute, folder)
		}
	}
	return strings.Join(folders, separator)
}
