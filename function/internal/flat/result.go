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
	w *value.Walk

	// The entries wait in chunks until their number is known, because a map
	// that grows as it fills takes twice the time and memory.
	chunks [][]entry
	count  int
	text   strings.Builder // holds many keys, so that each needs no allocation
	seen   map[string]bool // only when w is careful

	// The marks of everything that was opened: all of it shapes the keys.
	marks value.Marks
	// unknown is set once a value is met that hides some of the keys.
	unknown bool
}

type entry struct {
	key   string
	value cty.Value
}

// add stores v under the key that was written for path.
func (r *result) add(written []byte, path value.Path, v cty.Value) {
	r.w.SpendBytes(len(written))
	key, readable := r.finish(r.keep(written), path)
	if !readable {
		r.w.Failf("the key %s would be read as another path, even with escaping: choose another separator",
			r.w.Quote(key, r.marks.Any()))
	}
	if r.w.Careful() {
		r.checkNew(key)
	}
	last := len(r.chunks) - 1
	if last < 0 || len(r.chunks[last]) == cap(r.chunks[last]) {
		const smallest, largest = 16, 512
		r.chunks, last = append(r.chunks, make([]entry, 0, min(max(r.count, smallest), largest))), last+1
	}
	r.chunks[last] = append(r.chunks[last], entry{key, v})
	r.count++
}

// checkNew finds a repeated key while its path is still at hand.
func (r *result) checkNew(key string) {
	if r.seen[key] {
		// The other path may be under a mark, and this one spells it out.
		r.w.Secret = r.w.Secret || r.marks.Any()
		r.w.Failf("the key %s repeats: expected a key of its own for each value", r.w.Quote(key, false))
	}
	if r.seen == nil {
		r.seen = map[string]bool{}
	}
	r.seen[key] = true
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
	attrs := make(map[string]cty.Value, r.count)
	for _, chunk := range r.chunks {
		for _, e := range chunk {
			attrs[e.key] = e.value
		}
	}
	if len(attrs) < r.count {
		r.w.Failf("a key repeats") // the careful attempt will say which
	}
	object := cty.ObjectVal(attrs)
	if r.unknown {
		r.giveUp(object)
		return r.marks.Apply(cty.DynamicVal)
	}
	return r.marks.Apply(object)
}
