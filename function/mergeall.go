package function

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/merge"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

var mergeAll = declare(spec{
	name:        "mergeall",
	description: "Merges maps or objects, or lists of them, into one. Where keys repeat, the last source wins.",
	rest:        &sourcesParam,
	call:        func(args []cty.Value) (cty.Value, error) { return MergeAll(args...) },
})

// MergeAllFunc is [MergeAll] as a cty function: mergeall(sources...).
var MergeAllFunc = mergeAll.Func

// MergeAll returns the shallow merge of its sources, in which the last wins.
//
// The result is a map if every source has one map type, and an object
// otherwise. Wherever go-cty's merge succeeds on known input, MergeAll returns
// the same value with the same type.
func MergeAll(sources ...cty.Value) (cty.Value, error) {
	return value.Run(func(w *value.Walk) cty.Value { return merge.Shallow(w, sources) })
}
