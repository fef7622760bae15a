package page

// Game is all that the page shows of a game, or of a part of a suite. src/data.js has the same types.
// Scores are from White's side and moves are in SAN, unless the game is Unchecked.
type Game struct {
	Positions []Position `json:"positions"`
	Title     string     `json:"title,omitempty"`
	// Side is the user's, from which the board is to be seen: "White", "Black", or empty to leave it.
	Side string `json:"side,omitempty"`
	// Unrelated says that the positions do not follow from each other.
	Unrelated bool `json:"unrelated,omitempty"`
	// Unchecked says that the rules are unknown: there are no FENs, and scores are the mover's.
	Unchecked bool `json:"unchecked,omitempty"`
	// Comment stands before the first move.
	Comment string `json:"comment,omitempty"`
	// Levels label the chart's axis, from the bottom up.
	Levels  []Value  `json:"levels"`
	Players []Player `json:"players,omitempty"`
	// TurningPoints and Disagreements are indices of Positions.
	TurningPoints []int `json:"turningPoints,omitempty"`
	Disagreements []int `json:"disagreements,omitempty"`
}

// Player is the review of one side's moves.
type Player struct {
	Side string `json:"side"`
	Name string `json:"name"`
	// Accuracy is nil if only a part of the game was reviewed.
	Accuracy     *float64 `json:"accuracy,omitempty"`
	Inaccuracies int      `json:"inaccuracies"`
	Mistakes     int      `json:"mistakes"`
	Blunders     int      `json:"blunders"`
}

// Position is a position with the move that was played in it.
type Position struct {
	Name        string  `json:"name"`
	FEN         string  `json:"fen,omitempty"`
	BlackToMove bool    `json:"blackToMove,omitempty"`
	Played      *Played `json:"played,omitempty"`
	// Ending, if set, names a position from which no known move leads on.
	Ending string `json:"ending,omitempty"`
	Value  *Value `json:"value,omitempty"`
	// Judge names the member that gave Value, and Depth is that of the search behind it. A rule's value has neither.
	Judge string `json:"judge,omitempty"`
	Depth int    `json:"depth,omitempty"`
	// Playable are the moves that the board takes, in UCI notation. Only a server has any.
	Playable []string `json:"playable,omitempty"`
	// Notes are sentences about the position and its move, and Review has the lines behind them.
	Notes  []string `json:"notes,omitempty"`
	Review []Table  `json:"review,omitempty"`
	// Decision and Reason tell of the vote, and Proposals has a line for each member.
	Decision  string `json:"decision,omitempty"`
	Reason    string `json:"reason,omitempty"`
	Proposals []Line `json:"proposals,omitempty"`
	// Extras follow the vote.
	Extras []Table `json:"extras,omitempty"`
}

// Played is a move that was really played.
type Played struct {
	SAN string `json:"san"`
	// Move is in UCI notation. A null move has none.
	Move      string  `json:"move,omitempty"`
	Judgement string  `json:"judgement,omitempty"`
	Glyph     string  `json:"glyph,omitempty"`
	Loss      float64 `json:"loss,omitempty"`
	Disputed  bool    `json:"disputed,omitempty"`
	// Better is the move to have played instead, if this one is at fault.
	Better  *Step  `json:"better,omitempty"`
	Comment string `json:"comment,omitempty"`
}

// Value is a score.
type Value struct {
	Score string `json:"score"`
	// Height is where the chart draws it, from 0 to 100.
	Height float64 `json:"height"`
}

// Table is a list of lines. Head says what their names are.
type Table struct {
	Title string `json:"title,omitempty"`
	Head  string `json:"head"`
	Lines []Line `json:"lines"`
}

// Line is a row of a table, with moves that the user can play through.
type Line struct {
	Name string `json:"name"`
	// Member says that Name is a member's.
	Member bool `json:"member,omitempty"`
	// Tone colours a line that is no member's: "better", "played" or a judgement.
	Tone string `json:"tone,omitempty"`
	Note string `json:"note,omitempty"`
	// Chosen says that the committee chose the line's first move.
	Chosen bool `json:"chosen,omitempty"`
	// Solved is nil unless the position is a test.
	Solved *bool  `json:"solved,omitempty"`
	Value  *Value `json:"value,omitempty"`
	// Expected is the expected result, from 0 to 1, that policies compare.
	Expected *float64 `json:"expected,omitempty"`
	Depth    int      `json:"depth,omitempty"`
	Steps    []Step   `json:"steps,omitempty"`
	// Next, in an exported [Tree], is the key of the node that the first move leads to. It is empty if the page lacks that node.
	Next string `json:"next,omitempty"`
}

// Step is a move of a line, and the position after it.
type Step struct {
	// Number is empty for a move of Black's that follows White's.
	Number string `json:"number,omitempty"`
	SAN    string `json:"san"`
	Move   string `json:"move"`
	FEN    string `json:"fen,omitempty"`
}

// Facts are what the page says of the whole analysis, in sentences.
type Facts struct {
	Limit, Totals string
	// Warning says what is missing from the analysis, if anything is, and Causes say why.
	Warning string
	Causes  []string
	// Contents is nil unless the games are worth a list.
	Contents *Contents
}
