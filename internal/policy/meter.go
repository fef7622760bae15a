package policy

import (
	"fmt"
	"math"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Starlark counts calls and turns of loops, but not the work inside one operation, so that
// "x" * 1000000000 or list(range(1000000000)) would take all memory in one step. This file has such
// operations pay in steps for the values that they handle, before they run.

// The costs of values, in steps. A byte of text costs one.
const (
	itemCost   = 8
	recordCost = 8 * itemCost
	// bitsPerWord divides a long integer, whose products take about the square of its words.
	bitsPerWord = 32
)

var errTooLarge = fmt.Errorf("the values are too large for the limit of %d steps: is a loop endless?", maxSteps)

// The functions that instrument puts into a script. No script can spell their names.
var (
	meterOperand = meter("operand", func(thread *starlark.Thread, v starlark.Value) (starlark.Value, error) {
		return &operand{Value: v, thread: thread}, nil
	})
	meterUpdate = meter("update", func(thread *starlark.Thread, v starlark.Value) (starlark.Value, error) {
		return &operand{Value: v, thread: thread, inPlace: true}, nil
	})
	meterScan = meter("scan", func(thread *starlark.Thread, v starlark.Value) (starlark.Value, error) {
		return v, pay(thread, size(v))
	})
	meterSearch = meter("search", func(thread *starlark.Thread, v starlark.Value) (starlark.Value, error) {
		if _, scanned := v.(starlark.Indexable); !scanned || v.Type() == "range" {
			return v, nil
		}
		return v, pay(thread, size(v)/itemCost)
	})
	meterCompare = meter("compare", func(thread *starlark.Thread, v starlark.Value) (starlark.Value, error) {
		return v, pay(thread, deepSize(v, maxSteps))
	})
	meterKey = meter("key", func(thread *starlark.Thread, v starlark.Value) (starlark.Value, error) {
		return v, pay(thread, hashCost(v))
	})
	meterCall = meter("call", func(_ *starlark.Thread, v starlark.Value) (starlark.Value, error) {
		if builtin, ok := v.(*starlark.Builtin); ok && !quick[builtin.Name()] {
			return meteredBuiltin{builtin}, nil
		}
		return v, nil
	})
	// meterLoop only gives a loop a line, which "while True: pass" would lack in an error.
	meterLoop = meter("loop", func(_ *starlark.Thread, v starlark.Value) (starlark.Value, error) { return v, nil })

	meters = []*starlark.Builtin{meterOperand, meterUpdate, meterScan, meterSearch, meterCompare, meterKey, meterCall, meterLoop}
)

// quick holds the built-in functions and methods whose work does not grow with their arguments.
var quick = map[string]bool{
	"append": true, "bool": true, "getattr": true, "hasattr": true, "len": true, "popitem": true, "range": true, "type": true,
}

// keyed holds the methods whose only work is to hash their first argument.
var keyed = map[string]bool{"add": true, "discard": true, "get": true, "pop": true, "setdefault": true}

// hashCost is the cost of using a value as a key. A tuple may hold one tuple many times over.
func hashCost(key starlark.Value) float64 {
	if _, nests := key.(starlark.Tuple); nests {
		return deepSize(key, maxSteps)
	}
	return 0
}

func meter(name string, wrap func(*starlark.Thread, starlark.Value) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin("<meter "+name+">", func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		return wrap(thread, args[0])
	})
}

// instrument passes the operands and callees of a parsed script through the meters.
func instrument(file *syntax.File) {
	// Nodes are changed as the walk leaves them, so that it does not meet the new ones.
	var path []syntax.Node
	syntax.Walk(file, func(node syntax.Node) bool {
		if node != nil {
			path = append(path, node)
			return true
		}
		node, path = path[len(path)-1], path[:len(path)-1]
		instrumentNode(node)
		return true
	})
}

func instrumentNode(node syntax.Node) {
	through := func(meter *starlark.Builtin, at syntax.Position, expr *syntax.Expr) {
		*expr = &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: meter.Name()}, Lparen: at, Args: []syntax.Expr{*expr}, Rparen: at}
	}
	switch n := node.(type) {
	case *syntax.BinaryExpr:
		switch n.Op {
		case syntax.PLUS, syntax.MINUS, syntax.STAR, syntax.PERCENT, syntax.PIPE, syntax.AMP, syntax.CIRCUMFLEX, syntax.LTLT:
			through(meterOperand, n.OpPos, &n.X)
		case syntax.IN, syntax.NOT_IN:
			through(meterKey, n.OpPos, &n.X)
			through(meterSearch, n.OpPos, &n.Y)
		case syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE:
			through(meterCompare, n.OpPos, &n.Y)
		}
	case *syntax.AssignStmt:
		switch n.Op {
		case syntax.PLUS_EQ, syntax.MINUS_EQ, syntax.STAR_EQ, syntax.PIPE_EQ, syntax.AMP_EQ, syntax.CIRCUMFLEX_EQ:
			through(meterUpdate, n.OpPos, &n.RHS)
		case syntax.PERCENT_EQ, syntax.LTLT_EQ:
			// These would not hand over to an operand on their right, so x %= y becomes x = x % y.
			if name, ok := n.LHS.(*syntax.Ident); ok {
				long := &syntax.BinaryExpr{X: new(*name), OpPos: n.OpPos, Op: n.Op - syntax.PLUS_EQ + syntax.PLUS, Y: n.RHS}
				instrumentNode(long)
				n.Op, n.RHS = syntax.EQ, long
			}
		}
	case *syntax.WhileStmt:
		through(meterLoop, n.While, &n.Cond)
	case *syntax.IndexExpr:
		through(meterKey, n.Lbrack, &n.Y)
	case *syntax.DictEntry:
		through(meterKey, n.Colon, &n.Key)
	case *syntax.SliceExpr:
		through(meterScan, n.Lbrack, &n.X)
	case *syntax.CallExpr:
		through(meterCall, n.Lparen, &n.Fn)
		for _, arg := range n.Args {
			if spread, ok := arg.(*syntax.UnaryExpr); ok && (spread.Op == syntax.STAR || spread.Op == syntax.STARSTAR) {
				through(meterScan, spread.OpPos, &spread.X)
			}
		}
	}
}

// An operand stands in for one side of an operator, and so is asked to carry it out.
type operand struct {
	starlark.Value
	thread  *starlark.Thread
	inPlace bool
}

func (o *operand) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	x, y := o.Value, other
	if side == starlark.Right {
		x, y = y, x
	}
	if method := inPlaceMethod(op, x, y); o.inPlace && method != "" {
		change, _ := x.(starlark.HasAttrs).Attr(method)
		if err := pay(o.thread, size(y)); err != nil {
			return nil, err
		}
		_, err := starlark.Call(o.thread, change, starlark.Tuple{y}, nil)
		return x, err
	}
	cost := size(x) + size(y)
	if format, ok := x.(starlark.String); ok && op == syntax.PERCENT {
		cost += (1 + float64(strings.Count(string(format), "%("))) * deepSize(y, maxSteps)
	} else if op == syntax.STAR {
		cost += repeated(x, y) + repeated(y, x)
	}
	if err := pay(o.thread, cost); err != nil {
		return nil, err
	}
	return starlark.Binary(op, x, y)
}

// inPlaceMethod names the method by which += changes a list, and |= a dict.
func inPlaceMethod(op syntax.Token, x, y starlark.Value) string {
	switch _, iterable := y.(starlark.Iterable); {
	case op == syntax.PLUS && x.Type() == "list" && iterable:
		return "extend"
	case op == syntax.PIPE && x.Type() == "dict" && y.Type() == "dict":
		return "update"
	default:
		return ""
	}
}

// repeated is the size of a sequence times a count, or zero if they are not that.
func repeated(sequence, count starlark.Value) float64 {
	times, ok := count.(starlark.Int)
	if !ok || starlark.Len(sequence) <= 0 {
		return 0
	}
	return size(sequence) * max(0, float64(times.Float()))
}

// A meteredBuiltin pays for its arguments, and for the value whose method it is.
type meteredBuiltin struct{ *starlark.Builtin }

func (b meteredBuiltin) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if err := pay(thread, b.cost(args, kwargs)); err != nil {
		return nil, err
	}
	return b.Builtin.CallInternal(thread, args, kwargs)
}

func (b meteredBuiltin) cost(args starlark.Tuple, kwargs []starlark.Tuple) float64 {
	if keyed[b.Name()] && len(args) > 0 {
		return hashCost(args[0])
	}
	cost := deepSize(args, maxSteps)
	for _, pair := range kwargs {
		cost += deepSize(pair[1], maxSteps-cost)
	}
	text, _ := b.Receiver().(starlark.String)
	switch name := b.Name(); {
	case name == "extend" || name == "update":
	case name == "format":
		cost = size(text) + cost*float64(strings.Count(string(text), "{"))
	case name == "join" && len(args) > 0:
		cost += size(text) * size(args[0]) / itemCost
	case name == "replace" && len(args) > 1:
		old, _ := starlark.AsString(args[0])
		cost += size(text) + float64(strings.Count(string(text), old))*size(args[1])
	case b.Receiver() != nil:
		cost += size(b.Receiver())
	}
	return cost
}

// pay adds to the steps that a thread has taken. Costs are floats, whose products cannot wrap round.
func pay(thread *starlark.Thread, cost float64) error {
	if float64(thread.Steps)+cost > maxSteps {
		return errTooLarge
	}
	thread.Steps += uint64(cost)
	return nil
}

// size is the cost of copying a value.
func size(value starlark.Value) float64 {
	switch v := value.(type) {
	case starlark.String, starlark.Bytes:
		return float64(starlark.Len(v))
	case starlark.Int:
		if _, short := v.Int64(); short {
			return 0
		}
		return math.Pow(float64(v.BigInt().BitLen())/bitsPerWord, 2)
	case *record:
		return recordCost
	default:
		return itemCost * float64(max(0, starlark.Len(v)))
	}
}

// deepSize is the cost of a value with all that it holds. It stops counting beyond most.
func deepSize(value starlark.Value, most float64) float64 {
	total := size(value)
	items, ok := value.(starlark.Iterable)
	if !ok {
		return total
	}
	dict, _ := value.(*starlark.Dict)
	for item := range starlark.Elements(items) {
		if total > most {
			break
		}
		if total += deepSize(item, most-total); dict != nil {
			entry, _, _ := dict.Get(item)
			total += deepSize(entry, most-total)
		}
	}
	return total
}
