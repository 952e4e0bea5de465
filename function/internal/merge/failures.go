package merge

import (
	"bytes"

	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// differs reports whether next is known to differ from the value so far.
func (p *place) differs(next *item) bool {
	if len(p.held) > 1 {
		return false
	}
	var ignored value.Marks
	var leftKnown, rightKnown bool
	p.left, leftKnown = p.prints.Append(p.left[:0], p.held[0].value, &ignored)
	p.right, rightKnown = p.prints.Append(p.right[:0], next.value, &ignored)
	return leftKnown && rightKnown && !bytes.Equal(p.left, p.right)
}

// fail reports why next cannot join the value so far.
func (p *place) fail(actions action, next *item) {
	if actions == refuse {
		p.failRefused(append(p.held, *next))
	}
	p.blame(next)
	have := &p.held[len(p.held)-1]
	if actions&mismatch != 0 {
		p.w.Failf("expected values of one kind, but source %d has %s and source %d has %s",
			have.source, value.Describe(have.value), next.source, value.Describe(next.value))
	}
	p.w.Failf("sources %d and %d conflict: expected the same value in both", have.source, next.source)
}

// failRefused reports the first of some items that the list strategy refuses.
func (p *place) failRefused(items []item) {
	for i := range items {
		if v := value.Unmarked(items[i].value); p.shapesOfValue(v)&list != 0 {
			if _, refusal := p.lists.classify(p, v); refusal != "" {
				p.blame(&items[i])
				p.w.Failf("in source %d, %s", items[i].source, refusal)
			}
		}
	}
}
