package kind

import (
	"math"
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
	if !IsPrintable(n) {
		return cty.NilVal, false
	}
	return cty.StringVal(string(AppendDecimal(nil, n))), true
}

// AppendDecimal adds n as go-cty writes it: in the fewest digits that identify it at
// its precision. At go-cty's own precision, package big is very slow to find those.
func AppendDecimal(dst []byte, n *big.Float) []byte {
	// Beyond its precision, an integer may be identified by fewer digits than it has.
	small, accuracy := n.Int64()
	isNegativeZero := small == 0 && n.Signbit()
	if accuracy == big.Exact && !isNegativeZero && n.MantExp(nil) <= int(n.Prec()) {
		return strconv.AppendInt(dst, small, 10)
	}
	// Most fractions were written with few digits. Those of the nearest float64 are
	// quick to find, and are right if they parse back to n.
	short, _ := n.Float64()
	if n.Prec() == NumberPrecision && !math.IsInf(short, 0) {
		text := strconv.FormatFloat(short, 'f', -1, 64)
		if cty.MustParseNumberVal(text).AsBigFloat().Cmp(n) == 0 {
			return append(dst, text...)
		}
	}
	return n.Append(dst, 'f', -1)
}

// WholeNumber returns n at the precision that go-cty would parse it at, which
// decides the precision of arithmetic on it.
func WholeNumber(n int64) cty.Value {
	return cty.NumberVal(new(big.Float).SetPrec(NumberPrecision).SetInt64(n))
}

// IsTrue is v.True() without its full comparison, which is many times slower.
func IsTrue(v cty.Value) bool { return v == cty.True }
