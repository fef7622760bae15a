package wire

import (
	"strings"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

// EncodeSearch puts a request on the wire.
func EncodeSearch(req engine.Request) *Search {
	limits := req.Limits
	return &Search{
		Position: &Position{
			Fen:      encodeText(req.Position.FEN),
			Notation: encodeText(req.Position.Notation),
			Moves:    convertAll(req.Position.Moves, encodeText),
		},
		Limits: &Limits{
			WhiteTimeUs: convertOptional(limits.WhiteTime, time.Duration.Microseconds),
			BlackTimeUs: convertOptional(limits.BlackTime, time.Duration.Microseconds),
			WhiteIncUs:  convertOptional(limits.WhiteInc, time.Duration.Microseconds),
			BlackIncUs:  convertOptional(limits.BlackInc, time.Duration.Microseconds),
			MovesToGo:   convertOptional(limits.MovesToGo, encodeInt),
			MoveTimeUs:  convertOptional(limits.MoveTime, time.Duration.Microseconds),
			Depth:       convertOptional(limits.Depth, encodeInt),
			Nodes:       limits.Nodes,
			Mate:        convertOptional(limits.Mate, encodeInt),
			Infinite:    limits.Infinite,
			Ponder:      limits.Ponder,
			SearchMoves: convertAll(limits.SearchMoves, encodeText),
			Extra:       convertAll(limits.Extra, encodeText),
		},
	}
}

// EncodeIdentity puts an identity on the wire.
func EncodeIdentity(identity engine.Identity) *Identity {
	return &Identity{
		Name:    encodeText(identity.Name),
		Author:  encodeText(identity.Author),
		Options: convertAll(identity.Options, encodeOption),
	}
}

func encodeOption(option engine.Option) *Option {
	return &Option{
		Name:         encodeText(option.Name),
		Type:         encodeText(option.Type),
		DefaultValue: []byte(option.Default),
		Min:          option.Min,
		Max:          option.Max,
		Choices:      convertAll(option.Choices, encodeText),
	}
}

// EncodeInfo puts progress on the wire.
func EncodeInfo(info engine.Info) *Info {
	encoded := &Info{
		Depth:    int64(info.Depth),
		SelDepth: int64(info.SelDepth),
		MultiPv:  int64(info.MultiPV),
		Nodes:    info.Nodes,
		Nps:      info.NPS,
		HashFull: int64(info.HashFull),
		TbHits:   info.TBHits,
		TimeUs:   info.Time.Microseconds(),
		Pv:       convertAll(info.PV, encodeText),
		Text:     []byte(info.Text),
		Likely:   convertAll(info.Likely, encodeShare),
	}
	if score := info.Score; score != nil {
		encoded.Score = &Score{Value: int64(score.Value), Mate: score.Mate, Bound: Bound(score.Bound)}
	}
	if wdl := info.WDL; wdl != nil {
		encoded.Wdl = &Wdl{Win: int64(wdl.Win), Draw: int64(wdl.Draw), Loss: int64(wdl.Loss)}
	}
	return encoded
}

func encodeShare(likely engine.MoveShare) *MoveShare {
	return &MoveShare{Move: encodeText(likely.Move), Share: likely.Share}
}

// EncodeResult puts a result on the wire. A vote does not travel.
func EncodeResult(result engine.Result) *Result {
	return &Result{Move: encodeText(result.Move), Ponder: encodeText(result.Ponder), Declined: result.Declined}
}

// encodeText mends text that is not UTF-8, which would break the whole stream.
func encodeText[S ~string](text S) string {
	return strings.ToValidUTF8(string(text), "?")
}

func encodeInt(n int) int64 {
	return int64(n)
}

func convertOptional[From, To any](value *From, convert func(From) To) *To {
	if value == nil {
		return nil
	}
	return new(convert(*value))
}

func convertAll[From, To any](values []From, convert func(From) To) []To {
	if len(values) == 0 {
		return nil
	}
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}
