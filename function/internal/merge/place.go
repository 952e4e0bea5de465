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
	policy       Policy
	parent       *container  // nil for the sources themselves
	state        paths.State // of the rules
	depth        int         // how many levels of objects lie above
	opensObjects bool        // objects here merge key by key
	inList       bool        // it is an element
	contested    bool        // it has several items
	ignored      bool        // the option ignore covers it

	// These describe the value so far.
	held            []item    // what it is made of
	uncertainCount  int       // how many of those, from the first, an unknown may have replaced
	shapes          shape     // what it could be
	combined        bool      // it may be more than a choice among held
	marks           marks.Set // of the values that decided it, but are not held
	spelling        string    // of its key
	spellingUnknown bool      // an unknown could change that spelling
}

// isSure reports whether held[i] is certain to be part of the value.
func (p *place) isSure(i int) bool { return i >= p.uncertainCount && !p.held[i].mayBeAbsent }

// allSure reports whether every held item is.
func (p *place) allSure() bool {
	return p.uncertainCount == 0 && !slices.ContainsFunc(p.held, func(it item) bool { return it.mayBeAbsent })
}

// isReported reports whether an observer is told of the decisions here.
func (p *place) isReported() bool { return p.contested && !p.ignored }

func (p *place) lastHeld() *item { return &p.held[len(p.held)-1] }

// outcome is what a place gives to its container.
type outcome struct {
	value   cty.Value
	key     string
	deleted bool
	unsure  bool // whether the key exists, or how it is spelled, is not known
}

// mergeAt merges the items that lie one step inside c. It overwrites items.
func (f *fold) mergeAt(c *container, step paths.Step, items []item) outcome {
	if len(items) == 1 && f.passesAlone(c, &items[0]) {
		f.observer.passed(items[0].key, items[0], marks.Set{})
		return outcome{value: items[0].value, key: items[0].key}
	}
	p := f.enter(c, step, items)
	for i := range items {
		f.meet(p, &items[i])
	}

	out := outcome{key: p.spelling, deleted: p.shapes == absent}
	if !out.deleted && !p.inList {
		f.call.At.Respell(p.spelling)
	}
	if p.isReported() {
		f.observer.decided(p)
	}
	if !out.deleted {
		out.unsure = p.shapes.has(absent) || p.spellingUnknown
		out.value = f.build(p)
	}
	f.call.At.Leave()
	return out
}

// passesAlone reports whether an item of c that meets no other is certain to enter the
// result as it is. Most do, and then they need no place.
func (f *fold) passesAlone(c *container, it *item) bool {
	if it.mayBeAbsent || it.directives == deletion {
		return false
	}
	if !it.isPatch || !f.nullsMayDelete(c.state) {
		return true
	}
	return !f.shapesOfValue(marks.Without(it.value)).has(object | nullish)
}

// nullsMayDelete reports whether a null could delete a key below a path, given the
// state of the rules there.
func (f *fold) nullsMayDelete(state paths.State) bool {
	return f.settings.base.Nulls == NullDeletes || len(state) > 0
}

// enter goes one step into c, and returns the place there, with no value so far.
func (f *fold) enter(c *container, step paths.Step, items []item) *place {
	f.blame(&items[len(items)-1])
	for i := range items {
		step.Secret = step.Secret || items[i].secret
	}
	f.call.At.Enter(step)

	p := &c.child
	*p = place{
		policy:    f.settings.base,
		parent:    c,
		depth:     c.depth,
		inList:    step.IsIndex(),
		contested: len(items) > 1,
		held:      items[:0], // it never holds more items than have met
		shapes:    absent,
	}
	if len(c.state) > 0 {
		c.childState = f.applyRules(&p.policy, c.childState, c.state, step)
		p.state = c.childState
	}
	p.opensObjects = f.opensObjects(&p.policy, p.depth)
	p.ignored = f.isIgnored()
	if p.ignored && p.policy.Conflicts == ConflictFails {
		p.policy.Conflicts = LaterWins
	}
	return p
}

// opensObjects reports whether objects merge key by key, below so many levels of others.
func (f *fold) opensObjects(policy *Policy, depth int) bool {
	return policy.Objects == ObjectsMerge && depth < f.settings.MaxDepth
}

// meet folds in the next item. If both it and the value so far are known, there is
// exactly one action. Otherwise the place keeps all that any of the actions could need.
func (f *fold) meet(p *place, next *item) {
	shapes := f.shapesOf(&p.policy, next)
	actions, after := p.possibilities(next, shapes, f.settings.EmptyAsNull)
	f.check(p, next, shapes, actions)
	if p.isReported() {
		f.observer.met(p, next, shapes, actions)
	}
	p.takeDecidingMarks(next, shapes, actions)

	earlierMayStay := actions.has(earlierWins | combine)
	earlierMayGo := actions.has(laterWins | deleteKey)
	switch {
	case !earlierMayStay:
		f.dropHeld(p, actions)
	case earlierMayGo:
		p.uncertainCount = len(p.held)
	}

	if actions.has(laterWins | combine) {
		next.mayBeAbsent = actions.has(earlierWins | deleteKey)
		p.hold(next)
	}
	if actions.has(combine) {
		p.combined = true
	}
	p.shapes = after
}

// takeDecidingMarks collects the marks of a value that decides something by being
// null, or by deleting. It may not be held, and then nothing else would keep them.
func (p *place) takeDecidingMarks(next *item, shapes shape, actions action) {
	// Where two nulls meet, that both are null decides which of them stays.
	bothMayBeNull := p.shapes.has(nullish) && shapes.has(nullish)
	if actions.has(skipNull) || (actions.has(replaceNull) && bothMayBeNull) {
		p.marks.Take(next.value)
	}
	if actions.has(skipNull) && bothMayBeNull && len(p.held) == 1 {
		p.marks.Take(p.held[0].value)
	}
	if actions.has(deleteKey) {
		p.parent.marks.Take(next.value)
	}
}

// hold makes an item a part of the value so far.
func (p *place) hold(next *item) {
	// A key is spelled as the item spells it that brings it into being.
	switch {
	case p.shapes == absent:
		p.spelling = next.key
		p.spellingUnknown = false
	case p.shapes.has(absent) && next.key != p.spelling:
		p.spellingUnknown = true
	}
	p.held = append(p.held, *next)
}

// dropHeld lets go of the value so far, which one of the actions replaces.
func (f *fold) dropHeld(p *place, actions action) {
	// A plain fold would have merged the held items before it dropped them. If that
	// fails, so must we, or a later source could hide a conflict between earlier ones.
	if p.combined && f.settings.canFail() {
		f.unobserved(func() { f.combine(p) })
	}
	switch {
	case actions.has(requireSame): // all of it was compared
		for i := range p.held {
			f.call.Read.Inspect(p.held[i].value, &p.marks)
		}
	case actions.has(replaceNull): // its being null let the later value in
		for i := range p.held {
			p.marks.Take(p.held[i].value)
		}
	default: // it had no say, and nor had whatever decided it
		p.marks = marks.Set{}
	}
	p.held = p.held[:0]
	p.uncertainCount = 0
	p.combined = false
}

// build returns the value so far.
func (f *fold) build(p *place) cty.Value {
	last := p.lastHeld()
	if len(p.held) == 1 {
		// A patch is applied even to nothing, which deletes the nulls in it.
		mayLoseNulls := last.isPatch && p.opensObjects && p.shapes.has(object) && f.nullsMayDelete(p.state)
		if !mayLoseNulls {
			f.observer.passed(p.spelling, *last, p.marks)
			return p.marks.Apply(last.value)
		}
		p.combined = true
	}
	f.observer.begin()
	v := p.marks.Apply(f.combine(p))
	from := origin{source: noSource}
	if p.allSure() {
		from = last.origin()
	}
	f.observer.built(p.spelling, v, from)
	return v
}

// combine makes one value of the held items.
func (f *fold) combine(p *place) cty.Value {
	shapes := p.shapes &^ absent
	switch {
	case shapes == object && p.opensObjects:
		return f.mergeObjects(p)
	case shapes == list:
		return f.mergeLists(p)
	}
	return f.unknown(p)
}
