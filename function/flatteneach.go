package function

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/flat"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/option"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// EachOptions say how [FlattenEach] makes its keys. The zero value joins with
// dots, escapes, and names the elements of a list by index.
type EachOptions struct {
	// Separator goes between the matched strings. If it is empty, "." does.
	Separator string
	// NoEscape leaves out the backslash before whatever would be misread.
	NoEscape bool
	// Key is the path, such as "name", of the value that names an object in a list
	// or a set.
	Key string
	// Keys may be set instead of Key. It has one such path for each star of the
	// pattern, or "" for none, and names whatever that star matches.
	Keys []string
	// Parents adds to each match the values that the earlier stars matched.
	Parents bool
}

var flattenEach = declare(spec[EachOptions]{
	name:        "flatteneach",
	description: "Builds the map that for_each needs from parents and their children.",
	params: []parameter{
		{RoleValue, "source", "An object, a map, a list or a set."},
		{RolePattern, "pattern", `A path such as "*.subnets.*", or a list of steps. "*" matches any key or element.`},
	},
	rest:        optionsParam("At most one object, with any of separator, escape, key and parents."),
	readOptions: readEachOptions,
	run: func(a arguments, o *EachOptions) cty.Value {
		pattern := parsePattern(option.Reader{Call: a.Call}.Pattern(a.use(1)))
		a.Budget.SpendSteps(len(pattern))
		if pattern.Count(paths.AnyStep) == 0 || pattern.Count(paths.AnySteps) > 0 {
			fault.Raise(fault.Option, `expected a pattern with at least one "*", and no "**"`)
		}
		a.blame(2)
		syntax := (&FlattenOptions{Separator: o.Separator, NoEscape: o.NoEscape}).syntax()
		naming := o.naming(pattern.Count(paths.AnyStep))
		return flat.Each(a.Call, syntax, pattern, naming, o.Parents, a.use(0))
	},
})

// FlattenEachFunc is [FlattenEach] as a cty function:
// flatteneach(source, pattern, options?).
var FlattenEachFunc = flattenEach.ordinary

// FlattenEach builds the map that for_each needs from parents and children.
//
// The pattern is a path such as "*.subnets.*", or a list of steps. The step
// "*" matches an object's key, a list's index, or a string in a set. Each match
// gives an object with two attributes: keys, the strings that the stars
// matched, and value, the value whole. Its key is those strings, joined.
//
// Missing and null branches give nothing. A star that meets a primitive is an
// error, and so is a repeated key.
func FlattenEach(source, pattern cty.Value, options EachOptions) (cty.Value, error) {
	return flattenEach.call(&options, source, pattern)
}

func readEachOptions(r option.Reader, v cty.Value, o *EachOptions) {
	readKey := func(v cty.Value) {
		if !kind.IsList(v.Type()) {
			o.Key = option.Text(v)
			return
		}
		o.Keys = []string{}
		r.List(v, "a list", func(key cty.Value) {
			path := ""
			if !key.IsNull() {
				path = option.Text(key)
			}
			o.Keys = append(o.Keys, path)
		})
	}
	r.Object(v, option.TextField("separator", &o.Separator), option.NotField("escape", &o.NoEscape),
		option.Field{Name: "key", Read: readKey}, option.BoolField("parents", &o.Parents))
}

func (o *EachOptions) naming(stars int) (naming flat.Naming) {
	parse := func(key string) *paths.KeyPath {
		if key == "" {
			return nil
		}
		return new(paths.ParseKey(key))
	}
	switch {
	case o.Keys == nil:
		return flat.Naming{Any: parse(o.Key)}
	case o.Key != "":
		fault.Raise(fault.Option, "expected a Key or Keys, not both")
	case len(o.Keys) != stars:
		fault.Raise(fault.Option, "expected one key for each star, with null for none, but there are %d keys and %d stars", len(o.Keys), stars)
	}
	for _, key := range o.Keys {
		naming.ByStar = append(naming.ByStar, parse(key))
	}
	return naming
}
