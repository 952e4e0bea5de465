// Package option reads options and patterns from cty values, which may be
// null, marked or unknown like any other argument.
package option

import (
	"errors"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/pattern"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// Reader reads the arguments that steer a call.
type Reader struct {
	w       *value.Walk
	args    []cty.Value
	marks   value.Marks
	unknown bool
}

// Run calls read, and then the engine that read returns. Options decide
// everything, so their marks go on the whole result, and if any part of them is
// unknown then so is the result.
func Run(args []cty.Value, read func(*Reader) (engine func(*value.Walk) cty.Value)) (cty.Value, error) {
	return value.Run(func(w *value.Walk) cty.Value {
		r := Reader{w: w, args: args}
		engine := read(&r)
		if !r.unknown {
			return r.marks.Apply(engine(w))
		}
		for i, arg := range args {
			w.Arg = i
			w.Inspect(arg, &r.marks)
		}
		return r.marks.Apply(cty.DynamicVal)
	})
}

// Arg returns an argument for reading. Errors are blamed on it from then on.
func (r *Reader) Arg(index int) cty.Value {
	r.w.Arg = index
	r.unknown = !r.w.Inspect(r.args[index], &r.marks) || r.unknown
	r.w.Secret = r.marks.Any()
	return value.Unmarked(r.args[index])
}

// LastArg is Arg for a final, optional argument. It returns null if there is none.
func (r *Reader) LastArg(index int) cty.Value {
	if len(r.args) <= index {
		return cty.NullVal(cty.DynamicPseudoType)
	}
	if len(r.args) > index+1 {
		r.w.Arg = index + 1
		r.w.Failf("expected at most one object of options")
	}
	return r.Arg(index)
}

// Field is one attribute of an object of options.
type Field struct {
	Name string
	// Read receives the value, which is unmarked, known and not null.
	Read func(cty.Value)
}

// Object reads an object of options. A null, in its place or in one of its
// attributes, leaves the defaults.
func (r *Reader) Object(v cty.Value, fields ...Field) {
	if v.IsNull() || !v.IsKnown() {
		return
	}
	if !value.IsObject(v.Type()) {
		r.expected("an object of options", v)
	}
	names := make([]string, len(fields))
	for i := range fields {
		names[i] = fields[i].Name
	}
	for name, attr := range r.w.Attrs(v) {
		field := fields[r.w.Choose("an option", name, names)]
		if attr = value.Unmarked(attr); attr.IsKnown() && !attr.IsNull() {
			r.w.Enter(value.Key(name, false))
			field.Read(attr)
			r.w.Leave()
		}
	}
}

// List calls read for each known element of a list, unmarked.
func (r *Reader) List(v cty.Value, expected string, read func(cty.Value)) {
	if v.IsNull() || !value.IsList(v.Type()) {
		r.expected(expected, v)
	}
	list, _ := r.w.List(v)
	for i := range list.Len() {
		if element := value.Unmarked(list.At(i)); element.IsKnown() {
			r.w.Enter(value.Index(i))
			read(element)
			r.w.Leave()
		}
	}
}

// Pattern reads a string of steps joined by dots, or a list of steps.
func (r *Reader) Pattern(v cty.Value) []string {
	if !v.IsKnown() {
		return nil
	}
	if v.IsNull() || v.Type() != cty.String {
		return r.texts(v, "a pattern, which is a string or a list of steps")
	}
	steps, ok := pattern.Split(v.AsString())
	if !ok {
		r.w.Failf("the pattern %s has an empty step: to match an empty key, give a list of steps", r.w.Quote(v.AsString(), false))
	}
	r.w.Spend(len(steps))
	return steps
}

// Text is a field that holds a string other than "".
func (r *Reader) Text(name string, into *string) Field {
	return Field{name, func(v cty.Value) {
		if *into = r.text(v, "a string"); *into == "" {
			r.w.Failf("expected a string that is not empty")
		}
	}}
}

// Choice is a field that holds one of some names. The engine checks which, as it
// does for a Go caller. Here it must only be a string that the engine will not
// take for an option that is not set.
func (r *Reader) Choice(name string, into *string, names []string) Field {
	return Field{name, func(v cty.Value) {
		if v.Type() != cty.String || v.AsString() == "" {
			r.w.Failf("expected %s", value.Alternatives(names))
		}
		*into = v.AsString()
	}}
}

// Names is a field that holds a string or a list of them.
func (r *Reader) Names(name string, into *[]string) Field {
	return Field{name, func(v cty.Value) {
		if v.Type() == cty.String {
			*into = []string{v.AsString()}
		} else {
			*into = r.texts(v, "a name or a list of names")
		}
	}}
}

// Bool is a field that holds true or false.
func (r *Reader) Bool(name string, into *bool) Field {
	return Field{name, func(v cty.Value) { *into = r.bool(v) }}
}

// Not is like Bool, but stores the opposite.
func (r *Reader) Not(name string, into *bool) Field {
	return Field{name, func(v cty.Value) { *into = !r.bool(v) }}
}

// Count is a field that holds a whole number, 1 or more.
func (r *Reader) Count(name string, into *int) Field {
	const expected = "a whole number, 1 or more"
	return Field{name, func(v cty.Value) {
		n, err := strconv.Atoi(r.text(v, expected))
		if (err != nil && !errors.Is(err, strconv.ErrRange)) || n < 1 {
			r.w.Failf("expected " + expected)
		}
		*into = n
	}}
}

// bool also takes "true" and "false", since a map of options holds only strings.
func (r *Reader) bool(v cty.Value) bool {
	const expected = "true or false"
	text := r.text(v, expected)
	if text != "true" && text != "false" {
		r.expected(expected, v)
	}
	return text == "true"
}

func (r *Reader) text(v cty.Value, expected string) string {
	text, ok := value.ToString(v)
	if !ok {
		r.expected(expected, v)
	}
	return text.AsString()
}

func (r *Reader) texts(v cty.Value, expected string) (texts []string) {
	r.List(v, expected, func(element cty.Value) { texts = append(texts, r.text(element, "a string")) })
	return texts
}

func (r *Reader) expected(expected string, found cty.Value) {
	r.w.Failf("expected %s, but found %s", expected, value.Describe(found))
}
