package function

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function/internal/edit"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
)

var deepDefaults = declare(spec[noOptions]{
	name:        "deepdefaults",
	description: "Fills what is missing or null in a value, at every level, and never overrides.",
	params: []function.Parameter{
		param("value", "Any value."),
		param("defaults", `What to fill in. The key "*" applies to every attribute or element.`),
	},
	run: func(a arguments, _ *noOptions) cty.Value {
		given := a.use(1)
		if v := a.values[0]; v.IsKnown() && !v.IsNull() && kind.IsObject(v.Type()) && given.IsKnown() && !given.IsNull() && !kind.IsObject(given.Type()) {
			fault.Raise(fault.Argument, "expected an object as the defaults of an object, but found %s", kind.Describe(given))
		}
		defaults := edit.ReadDefaults(a.Call, given)
		return edit.Fill(a.Call, a.use(0), defaults)
	},
})

// DeepDefaultsFunc is [DeepDefaults] as a cty function: deepdefaults(value, defaults).
var DeepDefaultsFunc = deepDefaults.ordinary

// DeepDefaults fills what is missing or null in value, at every level, and never
// overrides.
//
// In defaults, the key "*" applies to every attribute or element that is there once
// the named keys are filled. An object with nothing but "*" beneath it creates
// nothing. What needs no change is returned as it is.
func DeepDefaults(value, defaults cty.Value) (cty.Value, error) {
	return deepDefaults.call(nil, value, defaults)
}
