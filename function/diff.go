package function

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/merge"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

var deepDiff = declare(spec[MergeOptions]{
	name:        "deepdiff",
	description: "Lists the topmost places where two values are not the same data.",
	params: []parameter{
		mergeOptionsParam,
		{RoleValue, "before", "Any value, or a text if the options say to decode."},
		{RoleValue, "after", "The value to compare it with."},
	},
	readOptions: readMergeOptions,
	run: func(a arguments, options *MergeOptions) cty.Value {
		a.blame(0)
		checked := options.check(a.Call)
		sides := checked.prepare(a, a.sources(source.Anything, 1))
		return merge.Diff(a.Call, checked.settings, sides)
	},
})

// DeepDiffFunc is [DeepDiff] as a cty function: deepdiff(options, before, after).
var DeepDiffFunc = deepDiff.ordinary

// DeepDiff returns a tuple with an entry for each topmost place where two values are not
// the same data, sorted by path. It opens objects and lists where [DeepMergeWith] would
// pair their children, and compares the rest whole. An entry has four attributes:
//
//   - path, a list of strings. An index is that in after, or for a removed element
//     that in before;
//   - change, which is "added", "removed" or "changed", or "reordered" for a list whose
//     keyed elements stand in another order;
//   - before and after, of which one that is absent is null.
//
// A marked value that is compared marks the whole result, and an unknown one makes it
// unknown. One that is only added, removed or ignored does neither.
func DeepDiff(options MergeOptions, before, after cty.Value) (cty.Value, error) {
	return deepDiff.call(&options, afterOptions([]cty.Value{before, after})...)
}
