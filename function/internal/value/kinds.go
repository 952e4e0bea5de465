package value

import (
	"math/big"
	"strconv"

	"github.com/zclconf/go-cty/cty"
)

// IsObject reports whether values of the type have keys.
func IsObject(ty cty.Type) bool { return ty.IsObjectType() || ty.IsMapType() }

// IsList reports whether values of the type have elements.
func IsList(ty cty.Type) bool { return ty.IsTupleType() || ty.IsListType() || ty.IsSetType() }

// MayBeNull reports whether the unmarked v is null or could turn out to be.
func MayBeNull(v cty.Value) bool {
	if v.IsKnown() {
		return v.IsNull()
	}
	return v.Type() == cty.DynamicPseudoType || v.Range().CouldBeNull()
}

// HasKnownKeys reports whether the unmarked v, unless it is null, is an object
// or a map whose keys are known. The type of an unknown object gives its keys.
func HasKnownKeys(v cty.Value) bool {
	ty := v.Type()
	return ty.IsObjectType() || (ty.IsMapType() && v.IsKnown())
}

// Describe names what v is for an error, without showing any of its content.
func Describe(v cty.Value) string {
	switch ty := v.Type(); {
	case v.IsNull():
		return "null"
	case ty.IsObjectType():
		return "an object"
	case ty.IsMapType():
		return "a map"
	case ty.IsSetType():
		return "a set"
	case IsList(ty):
		return "a list"
	case ty == cty.Number && v.IsKnown() && !v.IsMarked() && !IsPrintable(v.AsBigFloat()):
		return "a number that is too long to write out"
	case ty.IsPrimitiveType():
		return "a " + ty.FriendlyName()
	default:
		return "a value of type " + ty.FriendlyName()
	}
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
