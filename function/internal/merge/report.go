package merge

import (
	"bytes"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/build"
	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
)

// report collects the places where a merge drops a value for a different one.
// Whatever is compared decides how long the report is, so there is one set of
// marks for all of it, and it is either known or unknown as a whole.
type report struct {
	noopObserver
	fold     *fold
	findings []finding
	marks    marks.Set
	unknown  bool

	// These describe the place that is being decided.
	winner    item
	standing  []item // they make up the value so far
	dropped   []item // they have lost
	skipped   []item // they were never a value in the running
	uncertain bool   // an unknown value could change who wins
}

type finding struct {
	path       paths.Path
	winner     int32
	overridden []int32
}

// Conflicts returns the report for the merge that Deep would make.
func Conflicts(c *call.Call, settings *Settings, sources *source.List) cty.Value {
	r := &report{}
	r.fold = newFold(c, settings.withoutConflictErrors(), sources, r)
	r.fold.dropsLosers = false // they are what a report is about
	r.fold.run()
	r.marks.Add(sources.Marks)

	label := cty.Number
	if sources.HasNames() {
		label = cty.String
	}
	entry := cty.Object(map[string]cty.Type{"path": cty.List(cty.String), "winner": label, "overridden": cty.List(label)})
	if r.unknown {
		return r.marks.Apply(build.Unknown(cty.List(entry), false))
	}
	return r.marks.Apply(r.build(entry))
}

func (r *report) met(p *place, next *item, shapes shape, actions action) {
	r.marks.Take(next.value)
	if !shapes.isCertain() {
		r.uncertain = true
	}
	isValue := p.policy.Nulls != NullIsSkipped || !shapes.has(nullish)
	deletesSomething := actions == deleteKey && len(r.standing) > 0
	switch {
	case actions.has(earlierWins) && isValue:
		r.dropped = append(r.dropped, *next)
	case actions == combine:
		r.standing = append(r.standing, *next)
	case actions.has(laterWins) || deletesSomething:
		r.winner = *next
		r.dropped = append(r.dropped, r.standing...)
		r.standing = r.standing[:0]
		if isValue && !deletesSomething {
			r.standing = append(r.standing, *next)
		} else {
			r.skipped = append(r.skipped, *next)
		}
	default:
		r.skipped = append(r.skipped, *next)
	}
}

func (r *report) decided(*place) {
	if r.uncertain {
		r.unknown = true
		for _, it := range slices.Concat(r.dropped, r.standing, r.skipped) {
			r.fold.call.Read.Inspect(it.value, &r.marks)
		}
	} else {
		r.record(&r.winner, r.dropped)
	}
	r.standing = r.standing[:0]
	r.dropped = r.dropped[:0]
	r.skipped = r.skipped[:0]
	r.uncertain = false
}

func (r *report) replacedSources(earlier []item, by *item) { r.record(by, earlier) }

func (r *report) paired(decidedBy marks.Set) { r.marks.Add(decidedBy) }

func (r *report) hidden(p *place, reachable marks.Set) {
	// Elements that are only picked never meet, so none of them can conflict.
	onlyPicks := p.shapes == list && p.policy.Lists.pair == nil
	if p.isReported() && !onlyPicks {
		r.unknown = true
		r.marks.Add(reachable)
	}
}

// record adds a finding if any of the dropped items differs from the winner.
func (r *report) record(winner *item, dropped []item) {
	if len(dropped) == 0 {
		return
	}
	f := r.fold
	var allKnown, known bool
	var overridden []int32
	filter := f.filterHere()
	f.left, allKnown = f.fingerprints.AppendFiltered(f.left[:0], winner.value, filter, &r.marks)
	for i := range dropped {
		f.right, known = f.fingerprints.AppendFiltered(f.right[:0], dropped[i].value, filter, &r.marks)
		allKnown = allKnown && known
		if !bytes.Equal(f.left, f.right) {
			overridden = append(overridden, dropped[i].source)
		}
	}
	switch {
	case !allKnown:
		r.unknown = true
	case len(overridden) > 0:
		slices.Sort(overridden)
		r.findings = append(r.findings, finding{f.copyPath(), winner.source, overridden})
	}
}

func (r *report) build(entry cty.Type) cty.Value {
	slices.SortStableFunc(r.findings, func(a, b finding) int { return comparePaths(a.path, b.path) })
	label := func(source int32) cty.Value { return r.fold.sources.Label(int(source)) }
	return listOf(entry, r.findings, func(f finding) cty.Value {
		return cty.ObjectVal(map[string]cty.Value{
			"path":       pathValue(f.path),
			"winner":     label(f.winner),
			"overridden": listOf(cty.NilType, f.overridden, label),
		})
	})
}

// copyPath returns the current path, to keep.
func (f *fold) copyPath() paths.Path {
	path := f.call.At.Path()
	f.call.Budget.SpendSteps(len(path))
	return slices.Clone(path)
}

func comparePaths(a, b paths.Path) int { return slices.CompareFunc(a, b, paths.Step.Compare) }

// pathValue returns a path as a list of strings.
func pathValue(path paths.Path) cty.Value {
	return listOf(cty.String, path, func(step paths.Step) cty.Value { return cty.StringVal(step.Text()) })
}

// listOf converts a slice into a list. It needs the type only if there is nothing in it.
func listOf[T any](element cty.Type, from []T, convert func(T) cty.Value) cty.Value {
	elements := make([]cty.Value, len(from))
	for i := range from {
		elements[i] = convert(from[i])
	}
	return build.List(element, elements)
}
