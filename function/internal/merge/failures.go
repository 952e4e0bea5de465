package merge

import (
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/fingerprint"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// check fails if next is certain to be unable to join the value so far. An error that is
// only possible is left for when the values are known. Until then the result need only
// be right if there is none.
func (f *fold) check(p *place, next *item, shapes shape, actions action) {
	if actions.only(failures) || (actions == requireSame && f.differs(p, next, f.filterHere())) {
		f.fail(p, actions, next)
	}
	if len(p.state) > 0 || next.directives != nil {
		f.checkReach(p, next, shapes, actions)
	}
	if p.policy.Lists.Keyed {
		f.checkKeyless(p, next, shapes, actions)
	}
}

// differs reports whether next is known to differ from the value so far.
func (f *fold) differs(p *place, next *item, filter fingerprint.Filter) bool {
	if len(p.held) > 1 {
		return false
	}
	same, known := f.compare(p.held[0].value, next.value, filter, &marks.Set{})
	return known && !same
}

// fail reports why next cannot join the value so far.
func (f *fold) fail(p *place, actions action, next *item) {
	earlier := p.lastHeld()
	if actions == failLists {
		f.refuseLists(&p.policy, append(p.held, *next))
	}
	f.blame(next)
	if actions == requireSame || actions.has(failConflict) {
		fault.Raise(fault.Conflict, "sources %s and %s conflict: expected the same value in both", f.mention(earlier), f.mention(next))
	}
	fault.Raise(fault.Mismatch, "expected values of one kind, but source %s has %s and source %s has %s",
		f.mention(earlier), kind.Describe(earlier.value), f.mention(next), kind.Describe(next.value))
}

// refuseLists fails on the first of some items that the list strategy cannot take.
func (f *fold) refuseLists(policy *Policy, items []item) {
	for i := range items {
		if it := &items[i]; kind.IsList(it.value.Type()) && !it.value.IsNull() {
			f.blame(it)
			policy.Lists.refuse(f, policy, it)
		}
	}
}

// checkReach fails where two containers meet, and a rule or a directive is meant for
// what is in them but cannot get there. Otherwise one would silently replace the other.
func (f *fold) checkReach(p *place, next *item, shapes shape, actions action) {
	both := p.shapes | shapes
	areLists := both.only(anyList)
	haveContent := (areLists && both != emptyList) || both == object
	if !haveContent || next.orders() != merging {
		return
	}
	childrenMeet := actions.has(combine) && (!areLists || p.policy.Lists.pair != nil)
	beneath := f.settings.matcher.Beneath(p.state)
	var problem string
	switch {
	case areLists && beneath&paths.ByName != 0:
		problem = `a rule goes on with a key, but these are lists: expected "*" before that key`
	case areLists && beneath != 0 && !childrenMeet:
		problem = `a rule goes into these lists, but their elements do not merge: expected "by_key" or "by_index" here`
	case beneath != 0 && !childrenMeet:
		problem = `a rule goes into these objects, but depth or another rule keeps them whole`
	case areLists && p.policy.KeyRequired && !p.policy.Lists.Keyed:
		problem = `a rule gives these lists a key: expected lists = "by_key" with it`
	case !actions.has(combine) && next.directives != nil && next.directives.deletes:
		problem = `the later deletes something further in, but they do not merge: ` +
			`expected lists = "by_key" and enough depth on the way to it, or "$patch" = "replace" to drop the rest too`
	default:
		return
	}
	f.blame(next)
	fault.Raise(fault.Mismatch, "sources %s and %s meet, and %s", f.mention(p.lastHeld()), f.mention(next), problem)
}
