package page

// View is what the page of a tree shows at one moment. src/sources/tree.js has the same types.
type View struct {
	// Start is the FEN from which Steps lead. Ply counts those that are on the board.
	Start string `json:"start"`
	Steps []Step `json:"steps,omitempty"`
	Ply   int    `json:"ply"`
	Node  Node   `json:"node"`
	// Removed says what was last taken out of the user's lines, if that can be undone.
	Removed string `json:"removed,omitempty"`
	// Refusal says why the user's last request was not followed.
	Refusal string `json:"refusal,omitempty"`
	Status
}

// Status is what the server is at. src/server.js has the same type.
type Status struct {
	// Search is nil unless there are members to steer.
	Search *Search `json:"search,omitempty"`
	// Busy names other work that is under way.
	Busy string `json:"busy,omitempty"`
	// Warnings say what is wrong now, and Notices what has happened, until they are dismissed.
	Warnings []string `json:"warnings,omitempty"`
	Notices  []string `json:"notices,omitempty"`
}

// Node is what is known of one position of a tree.
type Node struct {
	// Ending says how the game has ended, if it has.
	Ending string `json:"ending,omitempty"`
	// Playable are the moves that the board takes, in UCI notation.
	Playable []string `json:"playable,omitempty"`
	// Judge names the engine whose values Moves have.
	Judge string `json:"judge,omitempty"`
	// Decision and Reason tell of the vote.
	Decision string `json:"decision,omitempty"`
	Reason   string `json:"reason,omitempty"`
	// Members has a line for each member, and Moves one for each move in the tree, best first.
	Members []Line      `json:"members,omitempty"`
	Moves   []Line      `json:"moves,omitempty"`
	Words   []Paragraph `json:"words,omitempty"`
}

// Paragraph is a statement, and the details that support it.
type Paragraph struct {
	Lead    string   `json:"lead"`
	Details []string `json:"details,omitempty"`
}

// Search is what the members are doing.
type Search struct {
	// Doing is "resting", "following" or "settling", and Status says more in a sentence.
	Doing  string `json:"doing"`
	Status string `json:"status"`
	// Elsewhere says that the position being settled is not the one shown.
	Elsewhere bool `json:"elsewhere,omitempty"`
}

// Tree is all that the page of an exported tree holds.
type Tree struct {
	Start string `json:"start"`
	// Steps lead to the root.
	Steps []Step `json:"steps,omitempty"`
	// Root is a key of Nodes, as is the Next of each move. The page reads no meaning into a key.
	Root    string          `json:"root"`
	Nodes   map[string]Node `json:"nodes"`
	Warning string          `json:"-"`
}
