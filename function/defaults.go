package function

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/edit"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/option"
)

// DefaultsOptions say what [DeepDefaults] may add. The zero value adds all that is missing.
type DefaultsOptions struct {
	// NoCreate fills only the objects that are there, and never makes one.
	NoCreate bool
}

var deepDefaults = declare(spec[DefaultsOptions]{
	name:        "deepdefaults",
	description: "Fills what is missing or null in a value, at every level, and never overrides.",
	params: []parameter{
		{RoleValue, "value", "Any value."},
		{RoleValue, "defaults", `What to fill in. The key "*" applies to every attribute or element.`},
	},
	rest: optionsParam("At most one object. With create = false, no object is made where there is none."),
	readOptions: func(r option.Reader, v cty.Value, o *DefaultsOptions) {
		r.Object(v, option.NotField("create", &o.NoCreate))
	},
	run: func(a arguments, o *DefaultsOptions) cty.Value {
		value, given := a.values[0], a.use(1)
		if isPresent(value) && isPresent(given) && kind.IsObject(value.Type()) && !kind.IsObject(given.Type()) {
			fault.Raise(fault.Argument, "expected an object as the defaults of an object, but found %s", kind.Describe(given))
		}
		defaults := edit.ReadDefaults(a.Call, given)
		return edit.Fill(a.Call, a.use(0), defaults, !o.NoCreate)
	},
})

func isPresent(v cty.Value) bool { return v.IsKnown() && !v.IsNull() }

// DeepDefaultsFunc is [DeepDefaults] as a cty function:
// deepdefaults(value, defaults, options?).
var DeepDefaultsFunc = deepDefaults.ordinary

// DeepDefaults fills what is missing or null in value, at every level, and never
// overrides. It takes at most one [DefaultsOptions].
//
// Where an object of defaults meets a list, it applies to each object in the list. The
// key "*" applies to every attribute or element that is there once the named keys are
// filled, and the key `\*` is a plain star. An object with nothing but "*" beneath it
// creates nothing. What needs no change is returned as it is.
func DeepDefaults(value, defaults cty.Value, options ...DefaultsOptions) (cty.Value, error) {
	return deepDefaults.callWithOptional(options, value, defaults)
}
