package merge

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fingerprint"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// origins builds a value in the shape of the result as the merge puts that
// together, with a source in place of each leaf.
type origins struct {
	nobody
	call    *call.Call
	sources *source.List
	counted bool

	// The children of the values that are being built, and where each one's start.
	stack  []origin
	starts []int
	labels map[int32]cty.Value
}

type origin struct {
	key    string
	value  cty.Value // in the result
	origin cty.Value
}

// Origins returns the shape of the merge that Deep would make, with each leaf
// replaced by the source that supplied it.
func Origins(c *call.Call, settings *Settings, sources *source.List) cty.Value {
	c.StableTypes = false // a map and an object have the same origins
	o := &origins{call: c, sources: sources, labels: map[int32]cty.Value{}, counted: sources.IsCounted()}
	if result := marks.Without(deep(c, settings, sources, o)); result.IsKnown() && result.LengthInt() == 0 {
		return sources.Marks.Apply(cty.EmptyObjectVal.WithSameMarks(o.stack[0].origin)) // the top is never a leaf
	}
	return sources.Marks.Apply(o.stack[0].origin)
}

func (o *origins) label(source int32) cty.Value {
	label, ok := o.labels[source]
	if !ok {
		if label = cty.DynamicVal; o.counted && source != noSource {
			label = o.sources.Label(int(source))
		}
		o.labels[source] = label
	}
	return label
}

func (o *origins) passed(key string, it item, decidedBy marks.Set) {
	o.stack = append(o.stack, origin{key, it.value, decidedBy.Apply(o.relabel(it.value, it.directives, o.label(it.source), len(o.starts)))})
}

// relabel returns the shape of v with one label for all its leaves.
func (o *origins) relabel(v cty.Value, d *directives, label cty.Value, depth int) cty.Value {
	switch ty := v.Type(); {
	case !kind.MayBeContainer(ty) || v.IsNull():
		return label
	case !v.IsKnown():
		// It is a leaf only for now, and its marks may be those of a part.
		return o.call.Read.Unknown(v)
	case v.IsMarked() && d != nil: // a marked directive may be why it is marked
		return label.WithSameMarks(v)
	case v.IsMarked() || v.LengthInt() == 0:
		return label
	case kind.IsObject(ty):
		budget.CheckDepth(depth)
		attrs := make(map[string]cty.Value, v.LengthInt())
		for key, attr := range o.call.Read.Attrs(v) {
			attrs[key] = o.relabel(attr, d.ofAttr(key), label, depth+1)
		}
		return o.call.Build.Object(cty.NilType, attrs)
	}
	budget.CheckDepth(depth)
	list, known := o.call.Read.List(v)
	if !known {
		return o.call.Read.Unknown(v)
	}
	elements := make([]cty.Value, list.Len())
	for i := range elements {
		elements[i] = o.relabel(list.At(i), d.ofElement(i), label, depth+1)
	}
	return cty.TupleVal(elements)
}

func (o *origins) begin() { o.starts = append(o.starts, len(o.stack)) }

func (o *origins) built(key string, v cty.Value, source int32) {
	start := o.starts[len(o.starts)-1]
	var own marks.Set
	shape := o.assemble(own.Take(v), o.stack[start:], source)
	if source == noSource && own.Any() && len(o.starts) > 1 { // it may yet pass through whole, as a leaf
		shape = o.call.Read.Unknown(shape)
	}
	o.starts, o.stack = o.starts[:len(o.starts)-1], append(o.stack[:start], origin{key, v, own.Apply(shape)})
}

// assemble returns the origins of the unmarked v, given those of its children.
func (o *origins) assemble(v cty.Value, children []origin, source int32) cty.Value {
	switch {
	case !v.IsKnown():
		return o.call.Read.Unknown(v)
	case len(children) == 0:
		return o.label(source)
	case kind.IsObject(v.Type()):
		attrs := make(map[string]cty.Value, len(children))
		for _, child := range children {
			attrs[child.key] = child.origin
		}
		return cty.ObjectVal(attrs)
	}
	elements := make([]cty.Value, len(children))
	for i, child := range children {
		elements[i] = child.origin
	}
	if !v.Type().IsSetType() {
		return cty.TupleVal(elements)
	}

	// A set has an order of its own, and each value only once.
	set, known := o.call.Read.List(v)
	if !known {
		return cty.DynamicVal
	}
	for i, child := range children {
		elements[i] = child.value
	}
	positions := fingerprint.Positions(&o.call.Read, &set, elements)
	for i, at := range positions {
		elements[i] = children[at].origin
	}
	return cty.TupleVal(elements[:len(positions)])
}
