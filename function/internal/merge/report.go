package merge

import (
	"bytes"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/source"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

var reportType = cty.List(cty.Object(map[string]cty.Type{
	"path":       cty.List(cty.String),
	"winner":     cty.Number,
	"overridden": cty.List(cty.Number),
}))

// report collects the places where a merge drops a value for a different one.
// Whatever is compared decides how long the report is, so there is one set of
// marks for all of it, and it is either known or unknown as a whole.
type report struct {
	findings []finding
	marks    value.Marks
	unknown  bool
}

type finding struct {
	path       value.Path
	winner     int32
	overridden []int32
}

// Conflicts returns the report for the merge that Deep would make.
func Conflicts(w *value.Walk, options *Options, args []cty.Value, firstArg int) cty.Value {
	settings := options.compile(w)
	m := newMerger(w, settings, source.Objects(w, args, firstArg))
	m.report, m.looksBack = &report{}, true
	m.report.marks.Add(m.sources.Marks)
	m.run()
	if m.report.unknown {
		return m.report.marks.Apply(value.Unknown(reportType, false))
	}
	return m.report.marks.Apply(m.report.build())
}

func (r *report) giveUp(marks value.Marks) {
	r.unknown = true
	r.marks.Add(marks)
}

// reportOn folds the items as mergeAt does, noting which of them are dropped.
func (p *place) reportOn(items []item) {
	if p.conflicts == failing {
		p.conflicts = last
	}
	shapes := make([]shape, len(items))
	for i := range items {
		p.report.marks.Take(items[i].value)
		if shapes[i] = p.shapesOf(&items[i]); shapes[i] != shapes[i].lowest() {
			p.held = items
			p.unknown()
			return
		}
	}

	var winner item
	var dropped, standing []item
	for i, next := range items {
		// A null that is skipped was never a value in the running.
		counts := p.nulls != skipping || shapes[i]&nullish == 0
		switch action := p.meet(next, shapes[i]); {
		case action&(keep|skip) != 0 && counts:
			dropped = append(dropped, next)
		case action == combine:
			standing = append(standing, next)
		case action&(take|fill) != 0 || (action == remove && len(standing) > 0):
			winner, dropped, standing = next, append(dropped, standing...), standing[:0]
			if action != remove && counts {
				standing = append(standing, next)
			}
		}
	}
	if path := p.w.Path(); p.shapes != absent && !p.inList {
		path[len(path)-1].Key = p.spelling
	}
	p.record(&winner, dropped)
	if p.combined {
		p.build()
	}
}

// record adds a finding if any of the dropped items differs from the winner.
func (p *place) record(winner *item, dropped []item) {
	if len(dropped) == 0 {
		return
	}
	r := p.report
	var allKnown, known bool
	var overridden []int32
	p.left, allKnown = p.prints.Append(p.left[:0], winner.value, &r.marks)
	for i := range dropped {
		p.right, known = p.prints.Append(p.right[:0], dropped[i].value, &r.marks)
		allKnown = allKnown && known
		if !bytes.Equal(p.left, p.right) {
			overridden = append(overridden, dropped[i].source)
		}
	}
	if r.unknown = r.unknown || !allKnown; allKnown && len(overridden) > 0 {
		slices.Sort(overridden)
		p.w.Spend(len(p.w.Path()))
		r.findings = append(r.findings, finding{slices.Clone(p.w.Path()), winner.source, overridden})
	}
}

// unreported runs a merge whose result is dropped, and drops its findings too.
func (m *merger) unreported(merge func()) {
	if m.report == nil {
		merge()
		return
	}
	before := len(m.report.findings)
	merge()
	m.report.findings = m.report.findings[:before]
}

func (r *report) build() cty.Value {
	if len(r.findings) == 0 {
		return cty.ListValEmpty(reportType.ElementType())
	}
	slices.SortFunc(r.findings, func(a, b finding) int { return slices.CompareFunc(a.path, b.path, value.Step.Compare) })
	entries := make([]cty.Value, len(r.findings))
	for i, f := range r.findings {
		entries[i] = cty.ObjectVal(map[string]cty.Value{
			"path":       listOf(f.path, func(step value.Step) cty.Value { return cty.StringVal(step.Text()) }),
			"winner":     sourceNumber(f.winner),
			"overridden": listOf(f.overridden, sourceNumber),
		})
	}
	return cty.ListVal(entries)
}

func sourceNumber(n int32) cty.Value { return cty.NumberIntVal(int64(n)) }

func listOf[T any](from []T, convert func(T) cty.Value) cty.Value {
	elements := make([]cty.Value, len(from))
	for i := range from {
		elements[i] = convert(from[i])
	}
	return cty.ListVal(elements)
}
