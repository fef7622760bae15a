package wire

import (
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

// Decode returns the position and limits of the request.
func (x *Search) Decode() engine.Request {
	position, limits := x.GetPosition(), x.GetLimits()
	if limits == nil {
		limits = &Limits{}
	}
	return engine.Request{
		Position: engine.Position{
			FEN:      position.GetFen(),
			Notation: position.GetNotation(),
			Moves:    convertAll(position.GetMoves(), decodeMove),
		},
		Limits: engine.Limits{
			WhiteTime:   convertOptional(limits.WhiteTimeUs, decodeTime),
			BlackTime:   convertOptional(limits.BlackTimeUs, decodeTime),
			WhiteInc:    convertOptional(limits.WhiteIncUs, decodeTime),
			BlackInc:    convertOptional(limits.BlackIncUs, decodeTime),
			MovesToGo:   convertOptional(limits.MovesToGo, decodeInt),
			MoveTime:    convertOptional(limits.MoveTimeUs, decodeTime),
			Depth:       convertOptional(limits.Depth, decodeInt),
			Nodes:       limits.Nodes,
			Mate:        convertOptional(limits.Mate, decodeInt),
			Infinite:    limits.GetInfinite(),
			Ponder:      limits.GetPonder(),
			SearchMoves: convertAll(limits.GetSearchMoves(), decodeMove),
			Extra:       limits.GetExtra(),
		},
	}
}

// Decode returns the identity.
func (x *Identity) Decode() engine.Identity {
	return engine.Identity{Name: x.GetName(), Author: x.GetAuthor(), Options: convertAll(x.GetOptions(), decodeOption)}
}

func decodeOption(x *Option) engine.Option {
	return engine.Option{
		Name:    x.GetName(),
		Type:    engine.OptionType(x.GetType()),
		Default: string(x.GetDefaultValue()),
		Min:     x.GetMin(),
		Max:     x.GetMax(),
		Choices: x.GetChoices(),
	}
}

// Decode returns the progress.
func (x *Info) Decode() engine.Info {
	info := engine.Info{
		Depth:    int(x.GetDepth()),
		SelDepth: int(x.GetSelDepth()),
		MultiPV:  int(x.GetMultiPv()),
		Nodes:    x.GetNodes(),
		NPS:      x.GetNps(),
		HashFull: int(x.GetHashFull()),
		TBHits:   x.GetTbHits(),
		Time:     decodeTime(x.GetTimeUs()),
		PV:       convertAll(x.GetPv(), decodeMove),
		Text:     string(x.GetText()),
		Likely:   convertAll(x.GetLikely(), decodeShare),
	}
	if score := x.GetScore(); score != nil {
		info.Score = &engine.Score{Value: int(score.GetValue()), Mate: score.GetMate(), Bound: engine.Bound(score.GetBound())}
	}
	if wdl := x.GetWdl(); wdl != nil {
		info.WDL = &engine.WDL{Win: int(wdl.GetWin()), Draw: int(wdl.GetDraw()), Loss: int(wdl.GetLoss())}
	}
	return info
}

func decodeShare(x *MoveShare) engine.MoveShare {
	return engine.MoveShare{Move: decodeMove(x.GetMove()), Share: x.GetShare()}
}

// Decode returns the result.
func (x *Result) Decode() engine.Result {
	return engine.Result{Move: decodeMove(x.GetMove()), Ponder: decodeMove(x.GetPonder()), Declined: x.GetDeclined()}
}

func decodeMove(text string) engine.Move {
	return engine.Move(text)
}

func decodeTime(microseconds int64) time.Duration {
	return time.Duration(microseconds) * time.Microsecond
}

func decodeInt(n int64) int {
	return int(n)
}
