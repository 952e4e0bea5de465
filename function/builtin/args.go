package builtin

import (
	"math"
	"math/big"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/marks"
)

// openArg returns an argument without its own marks, which it adds to found. It
// reports whether the argument is known, not null, and of a wanted type.
func openArg(arg cty.Value, wanted func(cty.Type) bool, found *marks.Set) (cty.Value, bool) {
	v := found.Take(arg)
	return v, wanted(v.Type()) && v.IsKnown() && !v.IsNull()
}

// openSoleArg is openArg for the argument of a function that takes just one.
func openSoleArg(args []cty.Value, wanted func(cty.Type) bool, found *marks.Set) (cty.Value, bool) {
	if len(args) != 1 {
		return cty.NilVal, false
	}
	return openArg(args[0], wanted, found)
}

// openIndex is openArg for a whole number that is not negative. Releases of go-cty
// differ on negative indices, so those are left to the host.
func openIndex(arg cty.Value, found *marks.Set) (int, bool) {
	number, ok := openArg(arg, isNumber, found)
	if !ok {
		return 0, false
	}
	index, accuracy := number.AsBigFloat().Int64()
	return int(index), accuracy == big.Exact && 0 <= index && index <= math.MaxInt32
}

// noneMarked reports whether no argument is marked itself. It does not look inside them.
func noneMarked(args []cty.Value) bool { return !slices.ContainsFunc(args, cty.Value.IsMarked) }

func isString(ty cty.Type) bool  { return ty == cty.String }
func isNumber(ty cty.Type) bool  { return ty == cty.Number }
func isIndexed(ty cty.Type) bool { return ty.IsTupleType() || ty.IsListType() }
