package merge

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/pattern"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// place folds the items at one path. It builds nothing until all have met.
type place struct {
	*merger
	policy
	parent *container
	state  pattern.State
	depth  int  // how many levels of objects lie above
	opens  bool // objects here merge key by key
	inList bool

	// The value so far.
	held     []item      // what it is made of
	doubted  int         // how many of those an unknown may have cut off
	shapes   shape       // what it could be
	combined bool        // it may be more than a choice among held
	marks    value.Marks // of the values that decided it, but are not held
	spelling string      // of its key
	misspelt bool        // an unknown could change that spelling
}

// outcome is what a place gives to its container.
type outcome struct {
	value  cty.Value
	key    string
	absent bool // the key was deleted
	unsure bool // whether the key exists, or how it is spelled, is not known
}

// mergeAt merges the items that lie one step inside c. It overwrites items.
func (m *merger) mergeAt(c *container, step value.Step, items []item) outcome {
	if only := &items[0]; len(items) == 1 && (m.report != nil || !only.maybe && !only.patch) {
		return outcome{value: only.value, key: only.key}
	}
	m.blame(&items[len(items)-1])
	for i := range items {
		step.Secret = step.Secret || items[i].secret
	}
	m.w.Enter(step)
	defer m.w.Leave()

	p := &c.child
	*p = place{merger: m, parent: c, depth: c.depth, inList: step.IsIndex(), held: items[:0], shapes: absent}
	p.applyRules(c, step)
	p.opens = p.objects == merging && p.depth < m.maxDepth
	if m.report != nil {
		p.reportOn(items)
		return outcome{value: cty.EmptyObjectVal}
	}
	for i := range items {
		p.meet(items[i], p.shapesOf(&items[i]))
	}
	if p.shapes == absent {
		return outcome{absent: true}
	}
	v := p.build()
	return outcome{value: p.marks.Apply(v), key: p.spelling, unsure: p.shapes&absent != 0 || p.misspelt}
}

// meet folds in the next item, and returns what could have happened.
func (p *place) meet(next item, shapes shape) action {
	deletes := next.patch && p.nulls == deleting && !p.inList
	var actions action
	var after shape
	for haves := p.shapes; haves != 0; haves &^= haves.lowest() {
		for nexts := shapes; nexts != 0; nexts &^= nexts.lowest() {
			a := p.decide(haves.lowest(), nexts.lowest(), deletes)
			actions |= a
			after |= a.result(haves.lowest(), nexts.lowest())
		}
	}
	// An error that is only possible is left for when the values are known.
	// Until then the result need only be right if there is none.
	if actions&^failures == 0 || (actions == agree && p.differs(&next)) {
		p.fail(actions, &next)
	}
	if actions&skip != 0 {
		p.marks.Take(next.value)
	}
	if actions&remove != 0 {
		p.parent.marks.Take(next.value)
	}
	switch {
	case actions&(keep|skip|combine) == 0:
		p.release(actions)
	case actions&(take|fill|agree|remove) != 0:
		p.doubted = len(p.held)
	}
	if actions&(take|fill|agree|combine) != 0 {
		if p.shapes == absent {
			p.spelling, p.misspelt = next.key, false
		} else if p.shapes&absent != 0 && next.key != p.spelling {
			p.misspelt = true
		}
		next.maybe = actions&(keep|skip|remove) != 0
		p.held = append(p.held, next)
	}
	p.shapes, p.combined = after, p.combined || actions&combine != 0
	return actions
}

// release lets go of the value so far, which one of the actions replaces.
func (p *place) release(actions action) {
	if p.combined && p.canFail {
		// A fold would have merged these before it dropped them, and its
		// errors are ours.
		p.unreported(func() { p.build() })
	}
	switch {
	case actions&agree != 0:
		for i := range p.held {
			p.w.Inspect(p.held[i].value, &p.marks)
		}
	case actions&fill != 0:
		for i := range p.held {
			p.marks.Take(p.held[i].value)
		}
	default:
		p.marks = value.Marks{}
	}
	p.held, p.doubted, p.combined = p.held[:0], 0, false
}

// build returns the value so far.
func (p *place) build() cty.Value {
	shapes := p.shapes &^ absent
	if only := &p.held[0]; len(p.held) == 1 {
		// A patch is applied even to nothing, which deletes the nulls in it.
		if !only.patch || !p.opens || shapes&object == 0 || (p.base.nulls != deleting && len(p.state) == 0) {
			return only.value
		}
		p.combined = true
	}
	switch {
	case shapes == object && p.opens:
		return p.mergeObjects()
	case shapes == list:
		return p.mergeLists()
	}
	return p.unknown()
}

// isSure reports whether held[i] is certain to be part of the value.
func (p *place) isSure(i int) bool { return i >= p.doubted && !p.held[i].maybe }
