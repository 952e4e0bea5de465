package function

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function/internal/merge"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

var deepMerge = declareDeepMerge(checkedMerge{settings: merge.Default})

// DeepMergeFunc is [DeepMerge] as a cty function: deepmerge(sources...).
var DeepMergeFunc = deepMerge.ordinary

// DeepMerge merges its sources at every level. Two objects or maps merge key
// by key. Anywhere else, lists and nulls included, the later value wins whole.
//
// A value that only one source supplies keeps its type and marks. Merged maps
// of one primitive element type stay a map, and other merged values are
// objects. Nothing is ever converted.
func DeepMerge(sources ...cty.Value) (cty.Value, error) { return deepMerge.call(nil, sources...) }

// NewDeepMerge declares a deepmerge(sources...) that merges with the given options,
// for a host that has defaults of its own. It fails with an [*Error] if the options
// are not valid. Set the Name of the result to offer it beside the usual one.
func NewDeepMerge(options MergeOptions) (Declaration, error) { return Config{}.NewDeepMerge(options) }

// MakeDeepMergeFunc is [NewDeepMerge] for a table of ordinary cty functions. If the
// options are not valid, every call returns the error.
func MakeDeepMergeFunc(options MergeOptions) function.Function {
	declaration, err := NewDeepMerge(options)
	if err != nil {
		return function.New(&function.Spec{
			VarParam: new(sourcesParam.ordinary()),
			Type:     func([]cty.Value) (cty.Type, error) { return cty.NilType, err },
		})
	}
	return declaration.Func
}

func declareDeepMerge(options checkedMerge) *spec[noOptions] {
	return declare(spec[noOptions]{
		name:        "deepmerge",
		description: "Merges maps or objects, or lists of them, at every level.",
		rest:        &sourcesParam,
		run: func(a arguments, _ *noOptions) cty.Value {
			return merge.Deep(a.Call, options.settings, options.sources(a, 0))
		},
		sourceKinds: always(options.kinds()),
		keepsMapType: func(ty cty.Type) bool {
			return merge.IsPlainMap(ty) && options.decoder == nil && !options.settings.Directives
		},
	})
}

var deepMergeWith = declareWithMergeOptions("deepmergewith",
	"Merges maps or objects, or lists of them, at every level, as the options say.", mergeWith)

// DeepMergeWithFunc is [DeepMergeWith] as a cty function:
// deepmergewith(options, sources...).
var DeepMergeWithFunc = deepMergeWith.ordinary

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
	return deepMergeWith.call(&options, afterOptions(sources)...)
}

var mergeConflicts = declareWithMergeOptions("mergeconflicts",
	"Lists the places where a deep merge with the same options drops a value for a different one.", conflictsOf)

// MergeConflictsFunc is [MergeConflicts] as a cty function:
// mergeconflicts(options, sources...).
var MergeConflictsFunc = mergeConflicts.ordinary

// MergeConflicts lists the places where [DeepMergeWith] drops a value for a
// different one, sorted by path. Each is an object with three attributes:
//
//   - path, a list of strings;
//   - winner, the number of the source that won, or that deleted the key;
//   - overridden, the numbers of the sources whose value lost and differs from
//     the winner's.
//
// With [MergeOptions.Names], it gives names instead of numbers.
//
// It never fails on a conflict: [ConflictsError] counts as [ConflictsLast].
func MergeConflicts(options MergeOptions, sources ...cty.Value) (cty.Value, error) {
	return mergeConflicts.call(&options, afterOptions(sources)...)
}

var mergeOrigins = declareWithMergeOptions("mergeorigins",
	"Has the shape of a deep merge with the same options, with each leaf replaced by the source that supplied it.", originsOf)

// MergeOriginsFunc is [MergeOrigins] as a cty function: mergeorigins(options, sources...).
var MergeOriginsFunc = mergeOrigins.ordinary

// MergeOrigins returns the shape of what [DeepMergeWith] returns, with each leaf
// replaced by the number or the name of the source that supplied it. Maps become
// objects, and lists and sets tuples.
//
// Leaves are primitives, nulls, empty objects and lists, and marked values that
// pass through whole: a secret has a visible origin. An unknown primitive has one
// too. The origins of any other unknown are unknown, because their shape is.
func MergeOrigins(options MergeOptions, sources ...cty.Value) (cty.Value, error) {
	return mergeOrigins.call(&options, afterOptions(sources)...)
}

var mergeOptionsParam = *optionsParam("An object of options, such as conflicts, lists, key, nulls, rules and decode.")

func mergeWith(a arguments, options *MergeOptions) cty.Value {
	checked := options.check(a.Call)
	return merge.Deep(a.Call, checked.settings, checked.sources(a, 1))
}

func conflictsOf(a arguments, options *MergeOptions) cty.Value {
	checked := options.check(a.Call)
	return merge.Conflicts(a.Call, checked.settings, checked.sources(a, 1))
}

func originsOf(a arguments, options *MergeOptions) cty.Value {
	checked := options.check(a.Call)
	checked.lines = options.Lines // the others have no use for positions
	return merge.Origins(a.Call, checked.settings, checked.sources(a, 1))
}

func declareWithMergeOptions(name, description string, run func(arguments, *MergeOptions) cty.Value) *spec[MergeOptions] {
	return declare(spec[MergeOptions]{
		name:        name,
		description: description,
		params:      []parameter{mergeOptionsParam},
		rest:        &sourcesParam,
		readOptions: readMergeOptions,
		sourceKinds: func(args []cty.Value) source.Kinds {
			if ty := args[0].Type(); ty.IsObjectType() && !ty.HasAttribute("decode") {
				return source.Objects
			}
			return source.Objects | source.Texts
		},
		run: func(a arguments, options *MergeOptions) cty.Value {
			a.blame(0)
			return run(a, options)
		},
	})
}

// afterOptions returns the arguments of a direct call, with a null where HCL has the
// options, so that errors count them alike.
func afterOptions(sources []cty.Value) []cty.Value {
	return slices.Concat([]cty.Value{cty.NullVal(cty.DynamicPseudoType)}, sources)
}
