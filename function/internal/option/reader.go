// Package option reads options and patterns from cty values, which may be
// null, marked or unknown like any other argument.
package option

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// Reader reads the arguments that steer a call. It passes over their unknown
// parts, and takes no care of their marks: the caller has seen to both.
type Reader struct{ Call *call.Call }

// Field is one attribute of an object of options.
type Field struct {
	Name string
	// Read receives the value, which is unmarked, known and not null.
	Read func(cty.Value)
}

// Object reads an object of options. A null, in its place or in one of its
// attributes, leaves the defaults.
func (r Reader) Object(v cty.Value, fields ...Field) {
	v = marks.Without(v)
	if v.IsNull() || !v.IsKnown() {
		return
	}
	if !kind.IsObject(v.Type()) {
		failExpected("an object of options", v)
	}
	for name, attr := range r.Call.Read.Attrs(v) {
		at := slices.IndexFunc(fields, func(f Field) bool { return f.Name == name })
		if at < 0 {
			var names []string
			for _, field := range fields {
				names = append(names, field.Name)
			}
			failChoice("an option", name, names)
		}
		attr = marks.Without(attr)
		if attr.IsKnown() && !attr.IsNull() {
			r.Call.At.Enter(paths.Key(name, false))
			fields[at].Read(attr)
			r.Call.At.Leave()
		}
	}
}

// List calls read for each known element of a list, unmarked.
func (r Reader) List(v cty.Value, expected string, read func(cty.Value)) {
	if v.IsNull() || !kind.IsList(v.Type()) {
		failExpected(expected, v)
	}
	list, _ := r.Call.Read.List(v)
	for i := range list.Len() {
		if element := marks.Without(list.At(i)); element.IsKnown() {
			r.Call.At.Enter(paths.Index(i, false))
			read(element)
			r.Call.At.Leave()
		}
	}
}

// Strings reads a list of strings. The result is not nil.
func (r Reader) Strings(v cty.Value, expected string) []string {
	texts := []string{}
	r.List(v, expected, func(element cty.Value) {
		texts = append(texts, readString(element, "a string"))
	})
	return texts
}

// Pattern reads a pattern, which is either one string or a list of steps.
func (r Reader) Pattern(v cty.Value) (written string, steps []string) {
	v = marks.Without(v)
	if v.Type() == cty.String && !v.IsNull() {
		return v.AsString(), nil
	}
	return "", r.Strings(v, "a pattern, which is a string or a list of steps")
}

// Text reads a string other than "".
func Text(v cty.Value) string {
	s := readString(v, "a string")
	if s == "" {
		fault.Raise(fault.Option, "expected a string that is not empty")
	}
	return s
}

// TextField is a field that holds a string other than "".
func TextField(name string, into *string) Field {
	return Field{name, func(v cty.Value) { *into = Text(v) }}
}

// BoolField is a field that holds true or false.
func BoolField(name string, into *bool) Field {
	return Field{name, func(v cty.Value) { *into = readBool(v) }}
}

// NotField is like BoolField, but stores the opposite.
func NotField(name string, into *bool) Field {
	return Field{name, func(v cty.Value) { *into = !readBool(v) }}
}

// DepthField is the field depth, which holds a whole number, 1 or more.
func DepthField(into *int) Field {
	const expected = "a whole number, 1 or more"
	return Field{"depth", func(v cty.Value) {
		n, err := strconv.Atoi(readString(v, expected))
		// For a number that is out of range, Atoi returns the nearest int, which will do.
		isWhole := err == nil || errors.Is(err, strconv.ErrRange)
		if !isWhole || n < 1 {
			fault.Raise(fault.Option, "expected "+expected)
		}
		*into = n
	}}
}

// MaxDepth checks the option depth, and returns the most levels that it allows.
// For 0, which is no limit, that is more than any call can reach.
func MaxDepth(depth int) int {
	if depth < 0 {
		fault.Raise(fault.Option, "depth must be 1 or more")
	}
	return cmp.Or(depth, budget.MaxDepth+1)
}

// readBool also takes "true" and "false", since a map of options holds only strings.
func readBool(v cty.Value) bool {
	const expected = "true or false"
	s := readString(v, expected)
	if s != "true" && s != "false" {
		failExpected(expected, v)
	}
	return s == "true"
}

// readString converts a primitive to a string, or fails by saying what was expected.
func readString(v cty.Value, expected string) string {
	s, ok := kind.ToString(v)
	if !ok {
		failExpected(expected, v)
	}
	return s.AsString()
}

func failExpected(expected string, found cty.Value) {
	fault.Raise(fault.Option, "expected %s, but found %s", expected, kind.Describe(found))
}
