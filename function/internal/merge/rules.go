package merge

import (
	"strconv"

	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// applyRules sets the policy of the place, which is one step inside c.
func (p *place) applyRules(c *container, step value.Step) {
	p.policy = p.base
	if len(c.state) == 0 {
		return
	}
	switch {
	case step.IsIndex():
		p.left = strconv.AppendInt(p.left[:0], int64(step.Index), 10)
	case p.ignoreCase:
		p.left = appendFolded(p.left[:0], step.Key)
	default:
		p.left = append(p.left[:0], step.Key...)
	}
	c.childState = p.patterns.Next(c.childState, c.state, p.left)
	p.state = c.childState
	p.matches = p.patterns.Matches(p.matches, p.state)
	for _, i := range p.matches {
		p.policy = p.with(&p.rules[i])
	}
	const stepsPerValue = 8 // a step in a pattern costs far less than a value
	p.w.Spend((len(p.state) + len(p.matches)) / stepsPerValue)
}
