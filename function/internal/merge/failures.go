package merge

import (
	"bytes"

	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/kind"
	"github.com/ctymerge/go-cty-merge/function/internal/marks"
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
