package merge

import (
	"strconv"

	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// applyRules changes a policy by the rules that match one step further on. It
// returns their state there, using the memory of buffer.
func (f *fold) applyRules(policy *Policy, buffer, from paths.State, step paths.Step) paths.State {
	state := f.match(&f.settings.matcher, buffer, from, step)
	for _, i := range f.matches {
		policy.override(&f.settings.rules[i])
	}
	return state
}

// match takes a matcher one step further, and leaves the patterns that end there in
// f.matches. It returns the new state, using the memory of buffer.
func (f *fold) match(matcher *paths.Matcher, buffer, from paths.State, step paths.Step) paths.State {
	switch {
	case step.IsIndex():
		f.spelled = strconv.AppendInt(f.spelled[:0], int64(step.Index), 10)
	case f.settings.IgnoreCase:
		f.spelled = appendFolded(f.spelled[:0], step.Key)
	default:
		f.spelled = append(f.spelled[:0], step.Key...)
	}
	state := matcher.Next(buffer, from, f.spelled)
	f.matches = matcher.Matches(f.matches, state)
	f.call.Budget.SpendSteps(len(state) + len(f.matches))
	return state
}

// policyAt works out the policy at a path from the start.
func (f *fold) policyAt(path paths.Path) Policy {
	policy, state := f.settings.base, f.settings.matcher.Start()
	for i := 0; i < len(path) && f.settings.rules != nil; i++ {
		policy = f.settings.base
		state = f.applyRules(&policy, nil, state, path[i])
	}
	return policy
}

// rootPolicy returns the policy for the sources themselves, which only "**" can match.
func (f *fold) rootPolicy() Policy {
	policy := f.settings.base
	for _, i := range f.settings.matcher.Matches(nil, f.settings.matcher.Start()) {
		policy.override(&f.settings.rules[i])
	}
	return policy
}
