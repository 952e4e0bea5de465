package function

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function/internal/flat"
	"github.com/ctymerge/go-cty-merge/function/internal/option"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// FlattenOptions say how a path is written as a flat key. The zero value joins
// keys with dots, keeps lists whole, and escapes.
type FlattenOptions struct {
	// Separator goes between the steps of a path. If it is empty, "." does.
	Separator string
	// Lists says whether lists are opened, and how their indices are written.
	Lists FlattenLists
	// Depth is the most steps in a key, or 0 for any number. What lies deeper
	// stays whole.
	Depth int
	// NoEscape leaves out the backslash before whatever in a key would be
	// misread. Two paths with one key are then an error.
	NoEscape bool
}

// FlattenLists says how a flat key goes into a list.
type FlattenLists string

// The values of [FlattenLists].
const (
	FlattenListsKeep     FlattenLists = "keep"     // It does not: a list is a leaf. This is the default.
	FlattenListsIndex    FlattenLists = "index"    // a.0.b, as in SSM and .NET.
	FlattenListsBrackets FlattenLists = "brackets" // a[0].b, as in Helm and Spring.
)

var flattenObjects = declareWithFlattenOptions("flattenobjects",
	"Turns a nested object into one flat object that is keyed by path.",
	param("source", "A map or an object, or a list of them to deep merge first."), flat.Flatten)

// FlattenObjectsFunc is [FlattenObjects] as a cty function:
// flattenobjects(source, options?).
var FlattenObjectsFunc = flattenObjects.Func

// FlattenObjects turns a nested object into one flat object that is keyed by
// path. Given a list of sources, it flattens their [DeepMerge]. Nulls, sets,
// and empty objects and lists are leaves.
func FlattenObjects(source cty.Value, options FlattenOptions) (cty.Value, error) {
	return options.run(flat.Flatten, source)
}

var unflattenObjects = declareWithFlattenOptions("unflattenobjects",
	"Turns a flat object that is keyed by path into a nested one.",
	param("flat", "A map or an object whose keys are paths."), flat.Unflatten)

// UnflattenObjectsFunc is [UnflattenObjects] as a cty function:
// unflattenobjects(flat, options?).
var UnflattenObjectsFunc = unflattenObjects.Func

// UnflattenObjects undoes [FlattenObjects] with the same options, building
// objects and tuples. With [FlattenListsIndex], keys from 0 to n-1 become a
// tuple even if they were an object's. A gap in bracket indices is an error,
// and so is a key that is both a leaf and a parent.
func UnflattenObjects(flatObject cty.Value, options FlattenOptions) (cty.Value, error) {
	return options.run(flat.Unflatten, flatObject)
}

type flatEngine func(*value.Walk, *flat.Options, cty.Value) cty.Value

func (o *FlattenOptions) run(engine flatEngine, v cty.Value) (cty.Value, error) {
	return value.Run(func(w *value.Walk) cty.Value {
		w.Arg = 1
		return engine(w, &flat.Options{Separator: o.Separator, Lists: string(o.Lists), Depth: o.Depth, NoEscape: o.NoEscape}, v)
	})
}

func declareWithFlattenOptions(name, description string, input function.Parameter, engine flatEngine) Declaration {
	return declare(spec{
		name:        name,
		description: description,
		params:      []function.Parameter{input},
		rest:        new(param("options", "At most one object, with any of separator, lists, depth and escape.")),
		call: func(args []cty.Value) (cty.Value, error) {
			return option.Run(args, func(r *option.Reader) func(*value.Walk) cty.Value {
				var o flat.Options
				r.Object(r.LastArg(1), r.Text("separator", &o.Separator), r.Choice("lists", &o.Lists, flat.ListsNames),
					r.Count("depth", &o.Depth), r.Not("escape", &o.NoEscape))
				return func(w *value.Walk) cty.Value { return engine(w, &o, args[0]) }
			})
		},
	})
}
