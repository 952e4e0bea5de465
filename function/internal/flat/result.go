package flat

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/build"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// result builds a flat object, and sees to it that no value is lost to another
// with the same key.
type result struct {
	*Syntax
	call *call.Call

	// The entries wait in chunks until their number is known, because a map
	// that grows as it fills takes twice the time and memory.
	chunks [][]entry
	count  int
	keys   build.Strings
	seen   map[string]bool // only in a careful run

	// The marks of everything that was opened: all of it shapes the keys.
	marks marks.Set
	// unknown is set once a value is met that hides some of the keys.
	unknown bool
}

type entry struct {
	key   string
	value cty.Value
}

// add stores v under the key that was written for path.
func (r *result) add(written []byte, path paths.Path, v cty.Value) {
	r.call.Budget.SpendBytes(len(written))
	key, readable := r.finish(r.keys.Copy(written), path)
	if !readable {
		fault.Raise(fault.Option, "the key %s would be read as another path, even with escaping: choose another separator",
			fault.Text{Text: key, Secret: r.marks.Any()})
	}
	if r.seen != nil {
		r.checkNew(key)
	}
	if len(r.chunks) == 0 || isFull(r.chunks[len(r.chunks)-1]) {
		const smallest, largest = 16, 512
		size := min(max(r.count, smallest), largest)
		r.chunks = append(r.chunks, make([]entry, 0, size))
	}
	last := &r.chunks[len(r.chunks)-1]
	*last = append(*last, entry{key, v})
	r.count++
}

func isFull(chunk []entry) bool { return len(chunk) == cap(chunk) }

// checkNew finds a repeated key while its path is still at hand.
func (r *result) checkNew(key string) {
	if r.seen[key] {
		// The other path may be under a mark, and this one spells it out.
		r.call.At.Secret = r.call.At.Secret || r.marks.Any()
		fault.Raise(fault.Conflict, "the key %s repeats: expected a key of its own for each value", fault.Quote(key))
	}
	r.seen[key] = true
}

// giveUp notes a value that hides some of the keys.
func (r *result) giveUp(v cty.Value) {
	r.unknown = true
	r.call.Read.Inspect(v, &r.marks)
}

// build calls addAll, and returns the entries that it added.
func (r *result) build(addAll func()) cty.Value {
	// Watching for a repeated key as keys are added would cost every call a second map.
	if r.call.Careful {
		r.seen = map[string]bool{}
	}
	addAll()
	attrs := make(map[string]cty.Value, r.count)
	for _, chunk := range r.chunks {
		for _, e := range chunk {
			attrs[e.key] = e.value
		}
	}
	if len(attrs) < r.count {
		fault.Raise(fault.Conflict, "a key repeats") // the careful run will say which
	}
	return cty.ObjectVal(attrs)
}

// finishWith returns the flat object, or an unknown with the marks of all that
// could reach it.
func (r *result) finishWith(flat, reachable cty.Value) cty.Value {
	if r.unknown {
		r.giveUp(reachable)
		flat = cty.DynamicVal
	}
	return r.marks.Apply(flat)
}
