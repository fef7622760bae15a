package voters

import "strings"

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
)

var registry = []struct {
	name  Name
	voter Voter
}{
	{Majority, majority{}},
	{Master, master{}},
	{Weighted, weighted{}},
}

// Names lists the policies.
func Names() []Name {
	names := make([]Name, len(registry))
	for i, policy := range registry {
		names[i] = policy.name
	}
	return names
}

// Lookup finds a policy by its name, in any case.
func Lookup(name string) (Name, bool) {
	for _, policy := range registry {
		if strings.EqualFold(string(policy.name), name) {
			return policy.name, true
		}
	}
	return "", false
}

// New returns a policy's voter. It panics if the name is not one of [Names].
func New(name Name) Voter {
	for _, policy := range registry {
		if policy.name == name {
			return policy.voter
		}
	}
	panic("voters: unknown policy " + string(name))
}
