package voters

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// The rules by which no policy has a say.
const (
	OnlyMove        engine.Rule = "only_move"
	MateInOne       engine.Rule = "mate_in_one"
	Book            engine.Rule = "book"
	StandIn         engine.Rule = "stand_in"
	FirstSearchMove engine.Rule = "first_searchmove"
	NoMoves         engine.Rule = "no_moves"
)

// The rules of the policies.
const (
	OnlyMember    engine.Rule = "only_member"
	Unopposed     engine.Rule = "unopposed"
	AllDiffer     engine.Rule = "all_differ"
	VotesTied     engine.Rule = "votes_tied"
	MostVotes     engine.Rule = "most_votes"
	WeightsTied   engine.Rule = "weights_tied"
	MostWeight    engine.Rule = "most_weight"
	MasterDecides engine.Rule = "master"
	NextInRank    engine.Rule = "next_in_rank"
	ExpectsMost   engine.Rule = "expects_most"
	NoScores      engine.Rule = "no_scores"
	AllAgree      engine.Rule = "all_agree"
	Unchallenged  engine.Rule = "unchallenged"
	Stands        engine.Rule = "stands"
	Vetoed        engine.Rule = "vetoed"
	Unexamined    engine.Rule = "unexamined"
	Examined      engine.Rule = "examined"
	ShortestMate  engine.Rule = "shortest_mate"
	MostDepth     engine.Rule = "most_depth"
	TrustedMate   engine.Rule = "trusted_mate"
	Scripted      engine.Rule = "script"
)

// The rules of the policies that use a model of people.
const (
	Trap       engine.Rule = "trap"
	NoTrap     engine.Rule = "no_trap"
	Drawn      engine.Rule = "drawn"
	BelowFloor engine.Rule = "below_floor"
	NoModel    engine.Rule = "no_model"
	Computer   engine.Rule = "computer"
	Misfit     engine.Rule = "misfit"
)

// wordings say each rule in English, with the facts of [narrator.fact].
var wordings = map[engine.Rule]string{
	OnlyMove:        "the only legal move",
	MateInOne:       "mate in one",
	StandIn:         "no member has a move, so the built-in engine plays",
	FirstSearchMove: "nobody chose among the searchmoves, so the first is played",
	NoMoves:         "nobody has a move",
	OnlyMember:      "the only member",
	Unopposed:       "$member cannot be outvoted",
	AllDiffer:       "all differ, $member decides",
	VotesTied:       "$votes against $votes, $member decides",
	MostVotes:       "$votes of $of agree",
	WeightsTied:     "tied at weight $votes, $member decides",
	MostWeight:      "weight $votes of $of",
	MasterDecides:   "the master decides",
	NextInRank:      "the master has no move, $member decides",
	ExpectsMost:     "$member expects most, $expected",
	NoScores:        "nobody has a score, $member decides",
	AllAgree:        "all agree",
	Unchallenged:    "no verdicts in time, $member decides",
	Stands:          "$member's move stands, $gap",
	Vetoed:          "$member's $move is vetoed, $gap",
	Unexamined:      "no verdicts in time, the first ballots decide",
	Examined:        "examined, $expected against $rival for $move",
	ShortestMate:    "$member mates in $mate",
	MostDepth:       "$share of the votes",
	TrustedMate:     "a mate in $mate is trusted",
	Scripted:        "the script decides",
	Book:            "from the book, which gives it $share",
	Trap:            "${risked}hopes for $reply, which $share of people play and which $cost",
	NoTrap:          "no trap is worth it, $member decides",
	Drawn:           "$share of people play it$redrawn",
	BelowFloor:      "all that people play loses too much, $member decides",
	NoModel:         "the model has no answer, $member decides",
	Computer:        "the opponent is a computer, $member decides",
	Misfit:          "the model does not fit this opponent, $member decides",
}

var tableWordings = map[engine.TableResult]string{
	engine.TableFrailWin:      "win that the fifty-move rule may undo",
	engine.TableFiftyMoveDraw: "draw by the fifty-move rule",
	engine.TableFrailLoss:     "loss that the fifty-move rule may undo",
}

// uciMove finds the moves in a script's text.
var uciMove = regexp.MustCompile(`\b[a-h][1-8][a-h][1-8][qrbn]?\b`)

// Words says a reason as the vote line does: with moves in UCI notation, from the mover's side.
func Words(reason engine.Reason) string {
	return narrator{Reason: reason}.say()
}

// Explain says a reason to a reader: with moves in SAN, from White's side. The position is nil if its rules are unknown.
func Explain(reason engine.Reason, at *board.Position) string {
	if at == nil {
		return narrator{Reason: reason, whose: "the mover's chances "}.say()
	}
	return narrator{Reason: reason, at: at, whose: "White's chances "}.say()
}

// narrator is a reason, and how it is to be said.
type narrator struct {
	engine.Reason
	at    *board.Position
	whose string // introduces an expected result
}

func (n narrator) say() string {
	text := os.Expand(cmp.Or(wordings[n.Rule], string(n.Rule)), n.fact)
	if n.Text != "" {
		text = uciMove.ReplaceAllStringFunc(n.Text, func(move string) string { return n.spell(engine.Move(move)) })
	}
	if n.ScriptFailed {
		text = "the script failed, so " + text
	}
	var ruledOut []string
	for _, move := range n.RuledOut {
		ruledOut = append(ruledOut, n.spell(move))
	}
	// The policy takes a ballot that a proof has removed for an abstention, so its own account may mislead.
	switch tables, moves := "the tables give a "+cmp.Or(tableWordings[n.Tables], string(n.Tables)), strings.Join(ruledOut, " and "); {
	case n.Rule == "" && n.Text != "": // It is all that an old log says.
		return text
	case n.Tables != "" && moves != "":
		return tables + ", and rule out " + moves
	case moves != "":
		return moves + " would allow mate in one"
	case n.Tables != "":
		return strings.TrimSuffix(tables+"; "+text, "; ")
	default:
		return text
	}
}

func (n narrator) fact(name string) string {
	switch name {
	case "member":
		return cmp.Or(n.Member, "the master")
	case "move":
		return n.spell(n.Move)
	case "votes":
		return strconv.FormatFloat(n.Votes, 'f', -1, 64)
	case "of":
		return strconv.FormatFloat(n.Of, 'f', -1, 64)
	case "expected":
		return n.whose + n.chances(n.Expected)
	case "rival":
		return n.chances(n.Rival)
	case "mate":
		return strconv.Itoa(n.Mate)
	case "share":
		return fmt.Sprintf("%.0f%%", 100*n.Share)
	case "reply":
		return n.spellReply()
	case "risked":
		return unlessZero(n.Risked, "risks %d cp and ")
	case "redrawn":
		return unlessZero(int(n.Of), "; %d drawn before it lost too much")
	case "cost":
		return n.cost()
	default:
		return n.gap()
	}
}

func unlessZero(number int, format string) string {
	if number == 0 {
		return ""
	}
	return fmt.Sprintf(format, number)
}

// cost is what a reply does to the one who plays it.
func (n narrator) cost() string {
	switch {
	case n.Mate > 0:
		return fmt.Sprintf("allows mate in %d", n.Mate-1) // The move before it is not counted.
	case n.Mate < 0:
		return "misses a mate"
	default:
		return fmt.Sprintf("loses %d cp", n.Centipawns)
	}
}

func (n narrator) spellReply() string {
	if n.at != nil {
		if move, err := n.at.ParseUCI(string(n.Move)); err == nil {
			n.at = new(n.at.After(move))
		}
	}
	return n.spell(n.Reply)
}

// gap is the objection to a move, of so many members.
func (n narrator) gap() string {
	switch {
	case n.Mate != 0:
		return "worse by a mate to the others"
	case n.Of > 1:
		return fmt.Sprintf("%d cp worse to the others on average", n.Centipawns)
	default:
		return fmt.Sprintf("%d cp worse to the others", n.Centipawns)
	}
}

func (n narrator) chances(expected float64) string {
	if n.at != nil && n.at.SideToMove() == board.Black {
		expected = 1 - expected
	}
	return fmt.Sprintf("%.1f%%", 100*expected)
}

func (n narrator) spell(text engine.Move) string {
	if n.at != nil {
		if move, err := n.at.ParseUCI(string(text)); err == nil {
			return n.at.SAN(move)
		}
	}
	return string(text)
}
