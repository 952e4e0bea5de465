package merge

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// place is the state of the fold at one path. Nothing is built until all the items
// there have met.
type place struct {
	policy    Policy
	parent    *container  // nil for the sources themselves
	state     paths.State // of the rules
	depth     int         // how many levels of objects lie above
	opens     bool        // objects here merge key by key
	inList    bool        // it is an element
	contested bool        // it has several items

	// The value so far.
	held            []item    // what it is made of
	uncertainCount  int       // how many of those an unknown may have cut off
	shapes          shape     // what it could be
	combined        bool      // it may be more than a choice among held
	marks           marks.Set // of the values that decided it, but are not held
	spelling        string    // of its key
	spellingUnknown bool      // an unknown could change that spelling
}

// isSure reports whether held[i] is certain to be part of the value.
func (p *place) isSure(i int) bool { return i >= p.uncertainCount && !p.held[i].maybe }

// outcome is what a place gives to its container.
type outcome struct {
	value  cty.Value
	key    string
	absent bool // it was deleted
	unsure bool // whether the key exists, or how it is spelled, is not known
}

// mergeAt merges the items that lie one step inside c. It overwrites items.
func (f *fold) mergeAt(c *container, step paths.Step, items []item) outcome {
	if only := &items[0]; len(items) == 1 && !only.maybe && only.directives != deletion && !f.mayPatch(c, only) {
		f.observer.passed(only.key, *only, marks.Set{})
		return outcome{value: only.value, key: only.key}
	}
	f.blame(&items[len(items)-1])
	for i := range items {
		step.Secret = step.Secret || items[i].secret
	}
	f.call.At.Enter(step)

	p := &c.child
	*p = place{policy: f.settings.base, parent: c, depth: c.depth, inList: step.IsIndex(), contested: len(items) > 1, held: items[:0], shapes: absent}
	if len(c.state) > 0 {
		c.childState = f.applyRules(&p.policy, c.childState, c.state, step)
		p.state = c.childState
	}
	p.opens = p.policy.Objects == Merge && p.depth < f.settings.MaxDepth
	for i := range items {
		f.meet(p, &items[i])
	}

	out := outcome{absent: p.shapes == absent, key: p.spelling, unsure: p.shapes != absent && (p.shapes&absent != 0 || p.spellingUnknown)}
	if !out.absent && !p.inList {
		f.call.At.Respell(p.spelling)
	}
	if p.contested {
		f.observer.decided(p)
	}
	if !out.absent {
		out.value = f.build(p)
	}
	f.call.At.Leave()
	return out
}

// mayPatch reports whether an item of c could delete something by itself.
func (f *fold) mayPatch(c *container, it *item) bool {
	if !it.patch || (f.settings.base.Nulls != Delete && len(c.state) == 0) {
		return false
	}
	return f.shapesOfValue(marks.Without(it.value))&(object|nullish) != 0
}

// meet folds in the next item.
func (f *fold) meet(p *place, next *item) {
	shapes := f.shapesOf(p, next)
	actions, after := p.possibilities(next, shapes, f.settings.EmptyAsNull)
	// An error that is only possible is left for when the values are known.
	// Until then the result need only be right if there is none.
	if actions&^failures == 0 || (actions == agree && f.differs(p, next)) {
		f.fail(p, actions, next)
	}
	if len(p.state) > 0 || next.directives != nil {
		f.checkReach(p, next, shapes, actions)
	}
	if p.policy.Lists.Keyed {
		f.checkKeyless(p, next, shapes, actions)
	}
	if p.contested {
		f.observer.met(p, next, shapes, actions)
	}
	// Where two nulls meet, that both are null decides which of them stays.
	bothNull := p.shapes&nullish != 0 && shapes&nullish != 0
	if actions&skip != 0 || (actions&fill != 0 && bothNull) {
		p.marks.Take(next.value)
	}
	if actions&skip != 0 && bothNull && len(p.held) == 1 {
		p.marks.Take(p.held[0].value)
	}
	if actions&remove != 0 {
		p.parent.marks.Take(next.value)
	}
	switch {
	case actions&(keep|skip|combine) == 0:
		f.release(p, actions)
	case actions&(take|fill|agree|remove) != 0:
		p.uncertainCount = len(p.held)
	}
	if actions&(take|fill|agree|combine) != 0 {
		if p.shapes == absent {
			p.spelling, p.spellingUnknown = next.key, false
		} else if p.shapes&absent != 0 && next.key != p.spelling {
			p.spellingUnknown = true
		}
		next.maybe = actions&(keep|skip|remove) != 0
		p.held = append(p.held, *next)
	}
	p.shapes, p.combined = after, p.combined || actions&combine != 0
}

// release lets go of the value so far, which one of the actions replaces.
func (f *fold) release(p *place, actions action) {
	if p.combined && f.settings.canFail() {
		// A fold would have merged these before it dropped them, and its
		// errors are ours.
		f.unobserved(func() { f.combine(p) })
	}
	switch {
	case actions&agree != 0:
		for i := range p.held {
			f.call.Read.Inspect(p.held[i].value, &p.marks)
		}
	case actions&fill != 0:
		for i := range p.held {
			p.marks.Take(p.held[i].value)
		}
	default:
		p.marks = marks.Set{}
	}
	p.held, p.uncertainCount, p.combined = p.held[:0], 0, false
}

// build returns the value so far.
func (f *fold) build(p *place) cty.Value {
	last := &p.held[len(p.held)-1]
	if len(p.held) == 1 {
		// A patch is applied even to nothing, which deletes the nulls in it.
		if !last.patch || !p.opens || p.shapes&object == 0 || (f.settings.base.Nulls != Delete && len(p.state) == 0) {
			f.observer.passed(p.spelling, *last, p.marks)
			return p.marks.Apply(last.value)
		}
		p.combined = true
	}
	f.observer.begin()
	v := p.marks.Apply(f.combine(p))
	source := last.source
	if p.uncertainCount > 0 || slices.ContainsFunc(p.held, func(it item) bool { return it.maybe }) {
		source = noSource
	}
	f.observer.built(p.spelling, v, source)
	return v
}

// combine makes one value of the held items.
func (f *fold) combine(p *place) cty.Value {
	switch shapes := p.shapes &^ absent; {
	case shapes == object && p.opens:
		return f.mergeObjects(p)
	case shapes == list:
		return f.mergeLists(p)
	}
	return f.unknown(p)
}
