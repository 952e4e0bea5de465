package function

import (
	"cmp"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/flat"
	"github.com/ctymerge/go-cty-merge/function/internal/merge"
	"github.com/ctymerge/go-cty-merge/function/internal/option"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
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
	parameter{RoleSources, "source", "A map or an object, or a list of them to deep merge first."},
	func(a arguments, syntax *flat.Syntax) cty.Value {
		a.StableTypes = false // a map and an object have the same leaves
		merged := merge.Deep(a.Call, merge.Default, source.NewList(a.Call, source.Objects, a.values[:1], 0))
		a.Budget.NextStage()
		a.At.Root = merged
		return flat.Flatten(a.Call, syntax, merged)
	})

// FlattenObjectsFunc is [FlattenObjects] as a cty function:
// flattenobjects(source, options?).
var FlattenObjectsFunc = flattenObjects.ordinary

// FlattenObjects turns a nested object into one flat object that is keyed by
// path. Given a list of sources, it flattens their [DeepMerge]. Nulls, sets,
// and empty objects and lists are leaves.
func FlattenObjects(source cty.Value, options FlattenOptions) (cty.Value, error) {
	return flattenObjects.call(&options, source)
}

var unflattenObjects = declareWithFlattenOptions("unflattenobjects",
	"Turns a flat object that is keyed by path into a nested one.",
	parameter{RoleValue, "flat", "A map or an object whose keys are paths."},
	func(a arguments, syntax *flat.Syntax) cty.Value { return flat.Unflatten(a.Call, syntax, a.use(0)) })

// UnflattenObjectsFunc is [UnflattenObjects] as a cty function:
// unflattenobjects(flat, options?).
var UnflattenObjectsFunc = unflattenObjects.ordinary

// UnflattenObjects undoes [FlattenObjects] with the same options, building
// objects and tuples. With [FlattenListsIndex], keys from 0 to n-1 become a
// tuple even if they were an object's. A gap in bracket indices is an error,
// and so is a key that is both a leaf and a parent.
func UnflattenObjects(flatObject cty.Value, options FlattenOptions) (cty.Value, error) {
	return unflattenObjects.call(&options, flatObject)
}

var flattenListsOption = option.NewChoice[FlattenLists, flat.Lists]("lists").
	Add(FlattenListsKeep, flat.Keep).Add(FlattenListsIndex, flat.Index).Add(FlattenListsBrackets, flat.Brackets)

func (o *FlattenOptions) syntax() *flat.Syntax {
	maxSteps := option.MaxDepth(o.Depth)
	return flat.NewSyntax(cmp.Or(o.Separator, "."), flattenListsOption.Setting(o.Lists), maxSteps, !o.NoEscape)
}

func declareWithFlattenOptions(name, description string, input parameter, engine func(arguments, *flat.Syntax) cty.Value) *spec[FlattenOptions] {
	return declare(spec[FlattenOptions]{
		name:        name,
		description: description,
		params:      []parameter{input},
		rest:        optionsParam("At most one object, with any of separator, lists, depth and escape."),
		readOptions: func(r option.Reader, v cty.Value, o *FlattenOptions) {
			r.Object(v, option.TextField("separator", &o.Separator), flattenListsOption.Field(&o.Lists),
				option.DepthField(&o.Depth), option.NotField("escape", &o.NoEscape))
		},
		run: func(a arguments, o *FlattenOptions) cty.Value {
			a.blame(1)
			return engine(a, o.syntax())
		},
	})
}
