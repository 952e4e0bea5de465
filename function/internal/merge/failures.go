package merge

import (
	"bytes"

	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// differs reports whether next is known to differ from the value so far.
func (f *fold) differs(p *place, next *item) bool {
	if len(p.held) > 1 {
		return false
	}
	var ignored marks.Set
	var leftKnown, rightKnown bool
	f.left, leftKnown = f.fingerprints.Append(f.left[:0], p.held[0].value, &ignored)
	f.right, rightKnown = f.fingerprints.Append(f.right[:0], next.value, &ignored)
	return leftKnown && rightKnown && !bytes.Equal(f.left, f.right)
}

// fail reports why next cannot join the value so far.
func (f *fold) fail(p *place, actions action, next *item) {
	have := &p.held[len(p.held)-1]
	if actions == refuse {
		for _, it := range append(p.held, *next) {
			if kind.IsList(it.value.Type()) && !it.value.IsNull() {
				f.blame(&it)
				p.policy.Lists.refuse(f, &p.policy, &it)
			}
		}
	}
	f.blame(next)
	if actions&conflict == 0 && actions != agree {
		fault.Raise(fault.Mismatch, "expected values of one kind, but source %s has %s and source %s has %s",
			f.mention(have), kind.Describe(have.value), f.mention(next), kind.Describe(next.value))
	}
	fault.Raise(fault.Conflict, "sources %s and %s conflict: expected the same value in both", f.mention(have), f.mention(next))
}

// checkReach fails where two containers meet, and a rule or a directive is meant for
// what is in them but cannot get there. Otherwise one would silently replace the other.
func (f *fold) checkReach(p *place, next *item, shapes shape, actions action) {
	both := p.shapes | shapes
	lists := both&^anyList == 0
	if (!lists && both != object) || both == emptyList || next.orders() != merging {
		return
	}
	opened := actions&combine != 0 && (!lists || p.policy.Lists.pair != nil)
	var problem string
	switch beneath := f.settings.matcher.Beneath(p.state); {
	case lists && beneath&paths.ByName != 0:
		problem = `a rule goes on with a key, but these are lists: expected "*" before that key`
	case lists && beneath != 0 && !opened:
		problem = `a rule goes into these lists, but their elements do not merge: expected "by_key" or "by_index" here`
	case beneath != 0 && !opened:
		problem = `a rule goes into these objects, but depth or another rule keeps them whole`
	case lists && p.policy.KeyRequired && !p.policy.Lists.Keyed:
		problem = `a rule gives these lists a key: expected lists = "by_key" with it`
	case actions&combine == 0 && next.directives != nil && next.directives.deletes:
		problem = `the later deletes something further in, but they do not merge: expected lists = "by_key" and enough depth on the way to it, or "$patch" = "replace" to drop the rest too`
	default:
		return
	}
	f.blame(next)
	fault.Raise(fault.Mismatch, "sources %s and %s meet, and %s", f.mention(&p.held[len(p.held)-1]), f.mention(next), problem)
}
