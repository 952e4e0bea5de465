package function

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/merge"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

var mergeAll = declare(spec[noOptions]{
	name:         "mergeall",
	description:  "Merges maps or objects, or lists of them, into one. Where keys repeat, the last source wins.",
	rest:         &sourcesParam,
	run:          func(a arguments, _ *noOptions) cty.Value { return merge.Shallow(a.Call, a.sources(source.Objects, 0)) },
	sourceKinds:  always(source.Objects),
	keepsMapType: cty.Type.IsMapType,
})

// MergeAllFunc is [MergeAll] as a cty function: mergeall(sources...).
var MergeAllFunc = mergeAll.ordinary

// MergeAll returns the shallow merge of its sources, in which the last wins.
//
// The result is a map if every source has one map type, and an object
// otherwise. Wherever go-cty's merge succeeds on known input, MergeAll returns
// the same value with the same type.
func MergeAll(sources ...cty.Value) (cty.Value, error) { return mergeAll.call(nil, sources...) }
