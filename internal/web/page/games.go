package page

// Contents are what a saved page has beside its games.
type Contents struct {
	List   List   `json:"list"`
	Totals Totals `json:"totals"`
}

// List is a list of games. src/list.js has the same types.
type List struct {
	// Player is the user's name, or empty if that is unknown.
	Player string `json:"player,omitempty"`
	Rows   []Row  `json:"rows,omitempty"`
}

// Row is a game in a list.
type Row struct {
	Number int    `json:"number"`
	White  string `json:"white"`
	Black  string `json:"black"`
	// Side is the user's, "White" or "Black", or empty if they did not play.
	Side    string `json:"side,omitempty"`
	Date    string `json:"date,omitempty"`
	Time    string `json:"time,omitempty"`
	Event   string `json:"event,omitempty"`
	Opening string `json:"opening,omitempty"`
	Result  string `json:"result,omitempty"`
	Moves   int    `json:"moves"`
	// Players has the review of the user's side, or of both if they did not play. It is empty until the game has been reviewed.
	Players []Play `json:"players,omitempty"`
}

// Play is the review of one side's moves, in brief.
type Play struct {
	Accuracy *float64 `json:"accuracy,omitempty"`
	// Marks counts the blunders, the mistakes and the inaccuracies.
	Marks [3]int `json:"marks"`
}

// Totals are how the user has played. src/totals.js has the same types.
type Totals struct {
	Charts   []Chart    `json:"charts,omitempty"`
	Repeated []Repeated `json:"repeated,omitempty"`
}

// Chart compares figures of one kind. If it is OverTime they stand side by side.
type Chart struct {
	Title    string   `json:"title"`
	OverTime bool     `json:"overTime,omitempty"`
	Figures  []Figure `json:"figures"`
}

// Figure is an accuracy, with the numbers of the games that it rests on.
type Figure struct {
	Name     string  `json:"name"`
	Accuracy float64 `json:"accuracy"`
	// Score is the share of the points, from 0 to 1, or nil.
	Score *float64 `json:"score,omitempty"`
	Games []int    `json:"games"`
}

// Repeated is a mistake that several games have, each at one of Plies.
type Repeated struct {
	Name      string  `json:"name"`
	Judgement string  `json:"judgement"`
	Loss      float64 `json:"loss"`
	Better    string  `json:"better"`
	Games     []int   `json:"games"`
	Plies     []int   `json:"plies"`
}

// AppStatus is what the application is at. src/application.js has the same types.
type AppStatus struct {
	Status
	// Version changes when the list or the totals may have.
	Version int     `json:"version"`
	Reviews Reviews `json:"reviews"`
}

// Reviews is the progress of the reviews in the background.
type Reviews struct {
	// Done counts the Games that have been reviewed, with a part for the Game that is under review.
	Done  float64 `json:"done"`
	Games int     `json:"games"`
	Game  int     `json:"game,omitempty"`
	// Text says so in words. It is empty if no game is left.
	Text    string `json:"text,omitempty"`
	Stopped bool   `json:"stopped,omitempty"`
}

// Report says what became of a file, and Faults what was wrong in it.
type Report struct {
	Text   string   `json:"text"`
	Faults []string `json:"faults,omitempty"`
}

// Exercise is an exercise as far as the user has come with it. src/sources/exercise.js has the same type.
type Exercise struct {
	// Start is the FEN from which Steps lead to Position. It is empty if there is no exercise, and then the notes say why.
	Start    string   `json:"start,omitempty"`
	Steps    []Step   `json:"steps,omitempty"`
	Position Position `json:"position"`
	// State is "set", "wrong", "right" or "shown". In the last two it is over.
	State string `json:"state,omitempty"`
	// Place is where a game has the position, as in "3.24", or empty.
	Place string `json:"place,omitempty"`
	// Counts says how many exercises of its kind there are.
	Counts string `json:"counts,omitempty"`
}
