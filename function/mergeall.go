package function

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/merge"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

var mergeAll = declare(spec[noOptions]{
	name:        "mergeall",
	description: "Merges maps or objects, or lists of them, into one. Where keys repeat, the last source wins.",
	rest:        &sourcesParam,
	run:         func(a arguments, _ *noOptions) cty.Value { return merge.Shallow(a.Call, a.sources(source.Objects, 0)) },
	returns: func(args []cty.Value) (cty.Type, bool) {
		if ty := commonMapType(args); ty != cty.NilType {
			return ty, true
		}
		return takesSources(source.Objects)(args)
	},
})

// commonMapType returns the exact map type that all the arguments have, or cty.NilType.
func commonMapType(args []cty.Value) (common cty.Type) {
	if len(args) == 0 || !args[0].Type().IsMapType() {
		return cty.NilType
	}
	fault.Catch(func() { // if the type is past the limits, the call will say so
		types := call.New(budget.MaxValues).Build.Types
		if types.IsExact(args[0].Type()) {
			common = types.Common(len(args), func(i int) cty.Type { return args[i].Type() })
		}
	})
	return common
}

// MergeAllFunc is [MergeAll] as a cty function: mergeall(sources...).
var MergeAllFunc = mergeAll.ordinary

// MergeAll returns the shallow merge of its sources, in which the last wins.
//
// The result is a map if every source has one map type, and an object
// otherwise. Wherever go-cty's merge succeeds on known input, MergeAll returns
// the same value with the same type.
func MergeAll(sources ...cty.Value) (cty.Value, error) { return mergeAll.call(nil, sources...) }
