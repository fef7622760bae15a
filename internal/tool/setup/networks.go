package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/config"
)

const (
	// weightsOption names the network of Lc0 and its kin.
	weightsOption = "WeightsFile"
	// usualRating is the rating of the Maia network that is chosen from several.
	usualRating = 1500
)

var maiaRating = regexp.MustCompile(`(?i)maia\D?(\d{4})`)

func isNetwork(path string) bool {
	name := strings.ToLower(path)
	return strings.HasSuffix(name, ".pb.gz") || strings.HasSuffix(name, ".pb")
}

func isMaia(path string) bool {
	return strings.Contains(strings.ToLower(filepath.Base(path)), "maia")
}

// chooseNetworks picks a network to play with and a model of people, each from the first list that
// has one. Of several it takes the largest, and the Maia nearest to the usual rating. Either may be "".
func chooseNetworks(lists ...[]string) (player, maia string) {
	size := func(path string) int64 {
		if info, err := os.Stat(path); err == nil {
			return info.Size()
		}
		return 0
	}
	distance := func(path string) int {
		rating := 0
		if digits := maiaRating.FindStringSubmatch(filepath.Base(path)); digits != nil {
			rating, _ = strconv.Atoi(digits[1])
		}
		return max(rating-usualRating, usualRating-rating)
	}
	for _, list := range lists {
		players := slices.DeleteFunc(slices.Clone(list), isMaia)
		if player == "" && len(players) > 0 {
			player = slices.MaxFunc(players, func(a, b string) int { return cmp.Compare(size(a), size(b)) })
		}
		maias := slices.DeleteFunc(slices.Clone(list), func(path string) bool { return !isMaia(path) })
		if maia == "" && len(maias) > 0 {
			maia = slices.MinFunc(maias, func(a, b string) int { return distance(a) - distance(b) })
		}
	}
	return player, maia
}

// giveNetworks replaces each candidate that takes a network by what it can be with those at hand:
// a player, a model of people, or both. The first such candidate is enough for the model.
func (i Init) giveNetworks(ctx context.Context, found search) (candidates []candidate, err error) {
	for _, c := range found.candidates {
		if !c.trial.takesNetwork {
			candidates = append(candidates, c)
			continue
		}
		player, maia := chooseNetworks(found.namedNetworks, found.networks, filesIn(filepath.Dir(c.path), 1, isNetwork))
		if player == "" && maia == "" && c.failed() && i.Ask != nil {
			if player, maia, err = i.askForNetwork(ctx, c); err != nil {
				return nil, err
			}
		}
		switch {
		case player != "":
			candidates = append(candidates, i.tryWithNetwork(ctx, c, player))
		case maia == "" && c.failed():
			c.trial.Faults[0] += fmt.Sprintf("; if it lacks a network, name that file too: quorum init %q NETWORK.pb.gz", c.path)
			fallthrough
		case maia == "":
			candidates = append(candidates, c)
		}
		if maia != "" && !slices.ContainsFunc(candidates, candidate.isHuman) {
			c.role = config.Human
			candidates = append(candidates, i.tryWithNetwork(ctx, c, maia))
		}
	}
	if len(found.namedNetworks) > 0 && !slices.ContainsFunc(candidates, func(c candidate) bool { return c.network != "" }) {
		return nil, fmt.Errorf("%s is a network for Lc0, which was not found: name that program too", found.namedNetworks[0])
	}
	return candidates, context.Cause(ctx)
}

func (i Init) askForNetwork(ctx context.Context, c candidate) (player, maia string, err error) {
	answer, err := i.Ask(ctx, fmt.Sprintf("%s needs a network, such as a .pb.gz file. Its path, or Enter to go without: ", c.path))
	// A terminal quotes the path of a file that is dropped on it.
	if answer = strings.Trim(strings.TrimSpace(answer), `"'`); err != nil || answer == "" {
		return "", "", err
	}
	path, err := filepath.Abs(answer)
	_, missing := os.Stat(path)
	player, maia = chooseNetworks([]string{path})
	return player, maia, errors.Join(err, missing)
}

func (m Machine) tryWithNetwork(ctx context.Context, c candidate, network string) candidate {
	c.network = network
	c.try(ctx, m)
	return c
}
