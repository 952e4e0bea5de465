// Package kind says what a value is, in the few classes that the engines tell
// apart, and reads primitives.
package kind

import "github.com/zclconf/go-cty/cty"

// IsObject reports whether values of the type have keys.
func IsObject(ty cty.Type) bool { return ty.IsObjectType() || ty.IsMapType() }

// MayBeObject reports whether values of the type have keys, or could turn out to.
func MayBeObject(ty cty.Type) bool { return IsObject(ty) || ty == cty.DynamicPseudoType }

// IsList reports whether values of the type have elements.
func IsList(ty cty.Type) bool { return ty.IsTupleType() || ty.IsListType() || ty.IsSetType() }

// MayBeContainer reports whether values of the type have keys or elements, or
// could turn out to.
func MayBeContainer(ty cty.Type) bool { return !ty.IsPrimitiveType() && !ty.IsCapsuleType() }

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
