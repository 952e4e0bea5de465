package kind

import "github.com/zclconf/go-cty/cty"

// MayBeBlank reports whether the unmarked v is "", or could turn out to be.
func MayBeBlank(v cty.Value) bool {
	switch {
	case v.IsNull():
		return false
	case v.Type() != cty.String:
		return v.Type() == cty.DynamicPseudoType
	case v.IsKnown():
		return v.AsString() == ""
	}
	return v.Range().StringPrefix() == ""
}
