package value

import (
	"math/big"
	"strconv"

	"github.com/zclconf/go-cty/cty"
)

// NumberPrecision is the precision, in bits, at which go-cty parses numbers.
const NumberPrecision = 512

// IsPrintable reports whether n can be written in decimal at a bounded cost.
// go-cty takes minutes over a number such as 1e99999999.
func IsPrintable(n *big.Float) bool {
	const maxBinaryExponent = 1100 // a little beyond a float64
	exponent := n.MantExp(nil)
	return !n.IsInf() && -maxBinaryExponent <= exponent && exponent <= maxBinaryExponent
}

// ToString converts the unmarked v as HCL would. It returns false for a null,
// for anything but a primitive, and for a number that is not printable.
func ToString(v cty.Value) (cty.Value, bool) {
	switch ty := v.Type(); {
	case v.IsNull() || (!ty.IsPrimitiveType() && ty != cty.DynamicPseudoType):
		return cty.NilVal, false
	case ty == cty.String:
		return v, true
	case !v.IsKnown():
		return cty.UnknownVal(cty.String), true
	case ty == cty.Bool:
		return cty.StringVal(strconv.FormatBool(IsTrue(v))), true
	}
	n := v.AsBigFloat()
	if small, accuracy := n.Int64(); accuracy == big.Exact && (small != 0 || !n.Signbit()) {
		return cty.StringVal(strconv.FormatInt(small, 10)), true // far faster than Text
	}
	if !IsPrintable(n) {
		return cty.NilVal, false
	}
	return cty.StringVal(n.Text('f', -1)), true
}

// IsTrue is v.True() without its full comparison, which is many times slower.
func IsTrue(v cty.Value) bool { return v == cty.True }
