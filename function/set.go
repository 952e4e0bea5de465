package function

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/edit"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

var deepSet = declare(spec[noOptions]{
	name:        "deepset",
	description: "Puts values at paths in a nested value.",
	params:      []parameter{{RoleValue, "value", "Any value."}},
	rest:        &parameter{RoleSources, "changes", `Maps or objects whose keys are paths, such as "pods[*].image", or lists of them.`},
	run: func(a arguments, _ *noOptions) cty.Value {
		return edit.Set(a.Call, a.values[0], a.sources(source.Objects, 1))
	},
	sourceKinds: always(source.Objects),
})

// DeepSetFunc is [DeepSet] as a cty function: deepset(value, changes...).
var DeepSetFunc = deepSet.ordinary

// DeepSet takes sources whose keys are paths, and puts the value of each key at its path,
// whole. A later source sees the result of the earlier ones. What is not on a path is
// returned as it is.
//
// A plain step creates the objects that are missing or null. The step "*" stands for every
// key or element that is there, so nothing is created on the way to it.
//
// These are errors: "**", an index past the end, a step into a primitive or a set, and two
// paths of one source that reach one place, or one inside the other.
func DeepSet(value cty.Value, changes ...cty.Value) (cty.Value, error) {
	return deepSet.call(nil, slices.Concat([]cty.Value{value}, changes)...)
}
