package function

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function/internal/merge"
	"github.com/ctymerge/go-cty-merge/function/internal/option"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

var deepMerge = declareDeepMerge(MergeOptions{})

// DeepMergeFunc is [DeepMerge] as a cty function: deepmerge(sources...).
var DeepMergeFunc = deepMerge.Func

// DeepMerge merges its sources at every level. Two objects or maps merge key
// by key. Anywhere else, lists and nulls included, the later value wins whole.
//
// A value that only one source supplies keeps its type and marks. Merged maps
// of one primitive element type stay a map, and other merged values are
// objects. Nothing is ever converted.
func DeepMerge(sources ...cty.Value) (cty.Value, error) { return deepMerge.Call(sources) }

// MakeDeepMergeFunc returns a function like [DeepMergeFunc] that merges with
// the given options. If they are not valid, every call returns the error.
func MakeDeepMergeFunc(options MergeOptions) function.Function {
	return declareDeepMerge(options).Func
}

func declareDeepMerge(options MergeOptions) Declaration {
	fixed := options.internal()
	return declare(spec{
		name:        "deepmerge",
		description: "Merges maps or objects, or lists of them, at every level.",
		rest:        &sourcesParam,
		call: func(args []cty.Value) (cty.Value, error) {
			return value.Run(func(w *value.Walk) cty.Value {
				w.Arg = value.NoArg
				return merge.Deep(w, fixed, args, 0)
			})
		},
	})
}

var deepMergeWith = declareWithMergeOptions("deepmergewith",
	"Merges maps or objects, or lists of them, at every level, as the options say.", merge.Deep)

// DeepMergeWithFunc is [DeepMergeWith] as a cty function:
// deepmergewith(options, sources...).
var DeepMergeWithFunc = deepMergeWith.Func

// DeepMergeWith is [DeepMerge] with options. It means a left fold of this rule
// over an earlier and a later value:
//
//  1. A null does what [MergeOptions.Nulls] says.
//  2. Two objects or maps merge key by key.
//  3. Two lists combine as [MergeOptions.Lists] says.
//  4. Otherwise [MergeOptions.Conflicts] picks one of the two, whole.
//
// In an error, the options are argument 0 and the sources follow.
func DeepMergeWith(options MergeOptions, sources ...cty.Value) (cty.Value, error) {
	return value.Run(func(w *value.Walk) cty.Value { return merge.Deep(w, options.internal(), sources, 1) })
}

var mergeConflicts = declareWithMergeOptions("mergeconflicts",
	"Lists the places where a deep merge with the same options drops a value for a different one.", merge.Conflicts)

// MergeConflictsFunc is [MergeConflicts] as a cty function:
// mergeconflicts(options, sources...).
var MergeConflictsFunc = mergeConflicts.Func

// MergeConflicts lists the places where [DeepMergeWith] drops a value for a
// different one, sorted by path. Each is an object with three attributes:
//
//   - path, a list of strings;
//   - winner, the number of the source that won, or that deleted the key;
//   - overridden, the numbers of the sources whose value lost and differs from
//     the winner's.
//
// It never fails on a conflict: [ConflictsError] counts as [ConflictsLast].
func MergeConflicts(options MergeOptions, sources ...cty.Value) (cty.Value, error) {
	return value.Run(func(w *value.Walk) cty.Value { return merge.Conflicts(w, options.internal(), sources, 1) })
}

func declareWithMergeOptions(name, description string, engine func(*value.Walk, *merge.Options, []cty.Value, int) cty.Value) Declaration {
	return declare(spec{
		name:        name,
		description: description,
		params: []function.Parameter{
			param("options", "An object with any of conflicts, lists, key, nulls, empty_as_null, mismatches, ignore_case, depth and rules."),
		},
		rest: &sourcesParam,
		call: func(args []cty.Value) (cty.Value, error) {
			return option.Run(args, func(r *option.Reader) func(*value.Walk) cty.Value {
				options := readMergeOptions(r, r.Arg(0))
				return func(w *value.Walk) cty.Value { return engine(w, options, args[1:], 1) }
			})
		},
	})
}
