package voters

import "slices"

// Name is a policy's name, as the config file and the Policy option spell it.
type Name string

// The policies.
const (
	// Majority plays the move with most votes.
	Majority Name = "majority"
	// Master plays the master's move. If the master fails, the next in file order decides.
	Master Name = "master"
	// Weighted plays the move with the greatest sum of weights.
	Weighted Name = "weighted"
	// Optimistic plays the move whose proposer rates it best.
	Optimistic Name = "optimistic"
	// Veto plays the master's move, unless the others find it clearly worse than their own.
	Veto Name = "veto"
	// Cross has every member score every proposal, and plays the one with the best verdicts.
	Cross Name = "cross"
	// Deepest plays the move with most depth and score behind it. It suits threads of one search.
	Deepest Name = "deepest"
	// Practical plays, among the master's best moves, the one that does best against the replies that people make.
	Practical Name = "practical"
	// Sparring plays as people do, but for their worst mistakes.
	Sparring Name = "sparring"
)

type policy struct {
	name     Name
	settings []Setting
	new      func(Settings) Voter
}

var registry = []policy{
	plain(Majority, majority{}),
	plain(Master, master{}),
	plain(Weighted, weighted{}),
	plain(Optimistic, optimistic{}),
	{Veto, []Setting{vetoMargin}, newVeto},
	plain(Cross, cross{}),
	{Deepest, []Setting{deepestBase}, newDeepest},
	{Practical, []Setting{practicalRisk}, newPractical},
	{Sparring, []Setting{sparringFloor}, newSparring},
}

// plain describes a policy without settings.
func plain(name Name, voter Voter) policy {
	return policy{name: name, new: func(Settings) Voter { return voter }}
}

// Setting describes a number that tunes a policy.
type Setting struct {
	Key               string
	Default, Min, Max float64
}

// Settings holds values for one policy's settings, by key. One that is absent has its default.
type Settings map[string]float64

func (s Settings) value(setting Setting) float64 {
	if value, given := s[setting.Key]; given {
		return value
	}
	return setting.Default
}

// Names lists the policies that any committee can use.
func Names() []Name { return names(false) }

// HumanNames lists the policies that need a model of people.
func HumanNames() []Name { return names(true) }

func names(human bool) (names []Name) {
	for _, policy := range registry {
		if pace := policy.new(nil).Pace(); (pace.Likely || pace.Predicts) == human {
			names = append(names, policy.name)
		}
	}
	return names
}

// Settings describes the policy's settings. It panics if there is no such policy.
func (n Name) Settings() []Setting {
	return slices.Clone(n.policy().settings)
}

// New returns a policy's voter. It panics if there is no such policy.
func New(name Name, settings Settings) Voter {
	return name.policy().new(settings)
}

func (n Name) policy() policy {
	for _, policy := range registry {
		if policy.name == n {
			return policy
		}
	}
	panic("voters: unknown policy " + string(n))
}
