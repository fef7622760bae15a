// Package results is the record of a match: its conditions, its pairs of games, and the file
// that holds them.
//
// The file is JSON Lines: a header with the version and the conditions, then one line for each
// pair as it ends. Durations in it are in nanoseconds.
package results

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/stats"
)

// shortDigest is how many hexadecimal digits of a digest are shown to people.
const shortDigest = 12

// Conditions are all that must be equal for two games to belong to one match.
// They name things by content and hold no path, so that they are equal across machines.
type Conditions struct {
	A            Side         `json:"a"`
	B            Side         `json:"b"`
	Openings     Openings     `json:"openings"`
	Seed         uint64       `json:"seed"`
	Chess960     bool         `json:"chess960"`
	Odds         Odds         `json:"odds,omitzero"`
	Adjudication Adjudication `json:"adjudication"`
	Patience     Patience     `json:"patience"`
	SPRT         *stats.SPRT  `json:"sprt,omitempty"`
}

// Side is one player of a match.
type Side struct {
	Name string `json:"name"`
	// Engine is what the engine calls itself, or a committee's policy and members. It is a
	// label, and is not compared.
	Engine string `json:"engine"`
	// Digest is a SHA-256 of the executable, or of a committee's settings and executables.
	Digest  string  `json:"digest"`
	Options Options `json:"options,omitempty"`
	Limits  Limits  `json:"limits"`
	// Ponder says that it thinks on the opponent's time.
	Ponder bool `json:"ponder,omitzero"`
	// Weakened says that it plays at limited strength, so its scores adjudicate nothing. That
	// follows from its options and digest, and is not compared.
	Weakened bool `json:"limited_strength,omitzero"`
}

// Options are values of UCI options, by name.
type Options map[string]string

func (o Options) String() string {
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(o)) {
		settings = append(settings, name+"="+o[name])
	}
	return strings.Join(settings, " ")
}

// Openings identifies the suite that games start from.
type Openings struct {
	// Name is a label, and is not compared.
	Name   string `json:"name"`
	Count  int    `json:"count"`
	Digest string `json:"digest"`
}

// Adjudication says when the engines' scores or endgame tables end a game. Scores are in
// centipawns, and moves are full moves. A rule with no moves is off.
type Adjudication struct {
	// A game is drawn once it has reached move DrawAfter and both sides' scores have stayed
	// within DrawScore of zero for DrawMoves.
	DrawAfter int `json:"draw_after"`
	DrawMoves int `json:"draw_moves"`
	DrawScore int `json:"draw_score"`
	// A game is won once both sides have agreed on a lead of ResignScore for ResignMoves.
	ResignMoves int `json:"resign_moves"`
	ResignScore int `json:"resign_score"`
	// Syzygy is the most men with which endgame tables decide a game, or zero if they do not.
	Syzygy int `json:"syzygy,omitzero"`
}

func (a Adjudication) String() string {
	var rules []string
	if a.DrawMoves > 0 {
		rules = append(rules, fmt.Sprintf("draw from move %d after %d moves within %d cp", a.DrawAfter, a.DrawMoves, a.DrawScore))
	}
	if a.ResignMoves > 0 {
		rules = append(rules, fmt.Sprintf("resign after %d moves beyond %d cp", a.ResignMoves, a.ResignScore))
	}
	if a.Syzygy > 0 {
		rules = append(rules, fmt.Sprintf("tables of up to %d men", a.Syzygy))
	}
	return cmp.Or(strings.Join(rules, "; "), "off")
}

// AdjudicationInForce leaves out the rules on scores where scores do not foretell the result:
// at odds, and with a side at limited strength.
func (c Conditions) AdjudicationInForce() Adjudication {
	if c.Odds != "" || c.A.Weakened || c.B.Weakened {
		return Adjudication{Syzygy: c.Adjudication.Syzygy}
	}
	return c.Adjudication
}

// ID is a short name for the conditions.
func (c Conditions) ID() string {
	c.A.Engine, c.B.Engine, c.Openings.Name = "", "", ""
	c.A.Weakened, c.B.Weakened = false, false
	text, _ := json.Marshal(c) //nolint:errchkjson // Only a bound that is not finite could fail.
	return Short(fmt.Sprintf("%x", sha256.Sum256(text)))
}

// Short abbreviates a digest.
func Short(digest string) string {
	return digest[:min(len(digest), shortDigest)]
}

// Compare returns an error that names each difference from other, or nil if there is none.
func (c Conditions) Compare(other Conditions) error {
	var d differences
	d.sides("side A", c.A, other.A)
	d.sides("side B", c.B, other.B)
	d.rules(c, other)
	d.add("the seed", fmt.Sprint(c.Seed), fmt.Sprint(other.Seed))
	d.add("the SPRT", bounds(c.SPRT), bounds(other.SPRT))
	return d.err()
}

// CompareSelfPlay is Compare for an engine that plays itself, whatever it is called.
func (c Conditions) CompareSelfPlay(other Conditions) error {
	var d differences
	other.A.Name = c.A.Name
	d.sides("the engine", c.A, other.A)
	d.rules(c, other)
	d.add("the seed", fmt.Sprint(c.Seed), fmt.Sprint(other.Seed))
	return d.err()
}

// compareInTable is Compare for two pairings of one cross-table. They share the rules,
// and a name stands for the same player in both.
func (c Conditions) compareInTable(other Conditions) error {
	var d differences
	d.rules(c, other)
	for _, mine := range []Side{c.A, c.B} {
		for _, theirs := range []Side{other.A, other.B} {
			if mine.Name == theirs.Name {
				d.sides(mine.Name, mine, theirs)
			}
		}
	}
	return d.err()
}

type differences []string

func (d *differences) add(what, got, want string) {
	if got != want {
		*d = append(*d, fmt.Sprintf("%s: %s, not %s", what, cmp.Or(got, "none"), cmp.Or(want, "none")))
	}
}

func (d *differences) sides(who string, got, want Side) {
	d.add("the name of "+who, got.Name, want.Name)
	d.add("the executable or config of "+who, Short(got.Digest), Short(want.Digest))
	d.add("the options of "+who, got.Options.String(), want.Options.String())
	d.add("the limits of "+who, got.Limits.String(), want.Limits.String())
	d.add("pondering by "+who, fmt.Sprint(got.Ponder), fmt.Sprint(want.Ponder))
}

func (d *differences) rules(got, want Conditions) {
	d.add("the openings", Short(got.Openings.Digest), Short(want.Openings.Digest))
	d.add("Chess960", fmt.Sprint(got.Chess960), fmt.Sprint(want.Chess960))
	d.add("the odds", string(got.Odds), string(want.Odds))
	d.add("adjudication", got.Adjudication.String(), want.Adjudication.String())
	d.add("patience", got.Patience.String(), want.Patience.String())
}

func (d *differences) err() error {
	if len(*d) == 0 {
		return nil
	}
	return fmt.Errorf("other conditions:\n  %s", strings.Join(*d, "\n  "))
}

func bounds(test *stats.SPRT) string {
	if test == nil {
		return ""
	}
	return fmt.Sprintf("[%g, %g]", test.Elo0, test.Elo1)
}
