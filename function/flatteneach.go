package function

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/function/internal/flat"
	"github.com/ctymerge/go-cty-merge/function/internal/option"
	"github.com/ctymerge/go-cty-merge/function/internal/pattern"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// EachOptions say how [FlattenEach] makes its keys. The zero value joins with
// dots, escapes, and names the elements of a list by index.
type EachOptions struct {
	// Separator goes between the matched strings. If it is empty, "." does.
	Separator string
	// NoEscape leaves out the backslash before whatever would be misread.
	NoEscape bool
	// Key is the attribute that names an object in a list or a set.
	Key string
}

var flattenEach = declare(spec{
	name:        "flatteneach",
	description: "Builds the map that for_each needs from parents and their children.",
	params: []function.Parameter{
		param("source", "An object, a map, a list or a set."),
		param("pattern", `Steps joined by dots, or a list of steps. "*" matches any key or element.`),
	},
	rest: new(param("options", "At most one object, with any of separator, escape and key.")),
	call: func(args []cty.Value) (cty.Value, error) {
		return runEach(args, func(r *option.Reader) (o EachOptions) {
			r.Object(r.LastArg(2), r.Text("separator", &o.Separator), r.Not("escape", &o.NoEscape), r.Text("key", &o.Key))
			return o
		})
	},
})

// FlattenEachFunc is [FlattenEach] as a cty function:
// flatteneach(source, pattern, options?).
var FlattenEachFunc = flattenEach.Func

// FlattenEach builds the map that for_each needs from parents and children.
//
// The pattern is a string of steps joined by dots, or a list of steps. The step
// "*" matches an object's key, a list's index, or a string in a set. Each match
// gives an object with two attributes: keys, the strings that the stars
// matched, and value, the value whole. Its key is those strings, joined.
//
// Missing and null branches give nothing. A star that meets a primitive is an
// error, and so is a repeated key.
func FlattenEach(source, pattern cty.Value, options EachOptions) (cty.Value, error) {
	return runEach([]cty.Value{source, pattern}, func(*option.Reader) EachOptions { return options })
}

func runEach(args []cty.Value, readOptions func(*option.Reader) EachOptions) (cty.Value, error) {
	return option.Run(args, func(r *option.Reader) func(*value.Walk) cty.Value {
		o := readOptions(r)
		steps := r.Pattern(r.Arg(1))
		return func(w *value.Walk) cty.Value {
			if slices.Contains(steps, pattern.AnySteps) || !slices.Contains(steps, pattern.AnyStep) {
				w.Failf(`expected a pattern with at least one "*", and no "**"`)
			}
			return flat.Each(w, &flat.Options{Separator: o.Separator, NoEscape: o.NoEscape}, o.Key, steps, args[0])
		}
	})
}
