package flat

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// result builds a flat object, and sees to it that no value is lost to another
// with the same key.
type result struct {
	*syntax
	w     *value.Walk
	attrs map[string]cty.Value
	text  strings.Builder // holds many keys, so that each needs no allocation

	// The marks of everything that was opened: all of it shapes the keys.
	marks value.Marks
	// unknown is set once a value is met that hides some of the keys.
	unknown bool
}

// add stores v under the key that was written for path.
func (r *result) add(written []byte, path value.Path, v cty.Value) {
	r.w.SpendBytes(len(written))
	key, readable := r.finish(r.keep(written), path)
	if !readable {
		r.w.Failf("the key %s would be read as another path, even with escaping: choose another separator",
			r.w.Quote(key, r.marks.Any()))
	}
	before := len(r.attrs)
	if r.attrs[key] = v; len(r.attrs) == before {
		r.w.Failf("the key %s repeats: expected a key of its own for each value", r.w.Quote(key, r.marks.Any()))
	}
}

// keep copies text into a string.
func (r *result) keep(text []byte) string {
	if r.text.Cap()-r.text.Len() < len(text) {
		const smallest, largest = 256, 32 << 10
		size := min(max(2*r.text.Cap(), smallest), largest)
		r.text.Reset()
		r.text.Grow(max(size, len(text)))
	}
	r.text.Write(text)
	return r.text.String()[r.text.Len()-len(text):]
}

// giveUp notes a value that hides some of the keys.
func (r *result) giveUp(v cty.Value) {
	r.unknown = true
	r.w.Inspect(v, &r.marks)
}

func (r *result) build() cty.Value {
	object := cty.ObjectVal(r.attrs)
	if r.unknown {
		r.giveUp(object)
		return r.marks.Apply(cty.DynamicVal)
	}
	return r.marks.Apply(object)
}
