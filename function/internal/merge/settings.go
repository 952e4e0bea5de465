package merge

import (
	"slices"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// Settings are the options of a merge once they are checked. A merge does not
// change them, so many calls can share one.
type Settings struct {
	EmptyAsNull bool
	IgnoreCase  bool
	Directives  bool
	MaxDepth    int

	base    Policy
	rules   []Policy
	matcher paths.Matcher  // of the rules, by index
	ignore  *paths.Matcher // nil if nothing is ignored

	// These say what the policies allow at some path or other.
	nullsDelete      bool // a null can delete a key
	earlierCanWin    bool // a value can lose to an earlier one
	policyCanFail    bool // two known values can be an error together
	refusesAdditions bool // a key that the first source lacks can be an error
}

// NewSettings returns settings with the policy that holds where no rule does.
func NewSettings(base Policy) *Settings {
	s := &Settings{MaxDepth: budget.MaxDepth + 1, base: defaultPolicy}
	s.base.override(&base)
	s.note(&base)
	return s
}

// Default is the settings of a merge without options.
var Default = NewSettings(Policy{})

// AddRule sets a policy for the paths that match. IgnoreCase must be set first.
func (s *Settings) AddRule(pattern paths.Pattern, policy Policy) {
	pattern = s.foldCase(pattern)
	s.addRule(pattern, policy)
	if inherited := policy.inherited(); !inherited.IsEmpty() {
		andBelow := append(slices.Clone(pattern), paths.Selector{Wildcard: paths.AnySteps})
		s.addRule(andBelow, inherited)
	}
	// A rule for certain places fails if it cannot get there, in checkReach.
	if pattern.Count(paths.AnySteps) == 0 {
		s.policyCanFail = true
	}
}

// ShareRules gives the settings the rules of others, at no cost. No rule may be added
// before or after that, and the two must agree on IgnoreCase.
func (s *Settings) ShareRules(of *Settings) {
	s.rules = of.rules
	s.matcher = of.matcher
	s.policyCanFail = s.policyCanFail || of.policyCanFail
	for i := range s.rules {
		s.note(&s.rules[i])
	}
}

// Ignore makes the paths that match never count as a difference or a conflict.
// IgnoreCase must be set first.
func (s *Settings) Ignore(pattern paths.Pattern) {
	if s.ignore == nil {
		s.ignore = new(paths.Matcher)
	}
	s.ignore.Add(s.foldCase(pattern), 0)
}

// foldCase returns a pattern that matches keys as fold.match spells them.
func (s *Settings) foldCase(pattern paths.Pattern) paths.Pattern {
	if !s.IgnoreCase {
		return pattern
	}
	folded := slices.Clone(pattern)
	for i := range folded {
		folded[i].Text = string(appendFolded(nil, folded[i].Text))
	}
	return folded
}

func (s *Settings) addRule(pattern paths.Pattern, policy Policy) {
	s.matcher.Add(pattern, len(s.rules))
	s.rules = append(s.rules, policy)
	s.note(&policy)
}

// note records what a policy allows.
func (s *Settings) note(p *Policy) {
	if p.Nulls == NullDeletes {
		s.nullsDelete = true
	}
	if p.Conflicts == EarlierWins || p.Nulls == NullIsSkipped {
		s.earlierCanWin = true
	}
	if p.Additions == AdditionFails {
		s.refusesAdditions = true
	}
	pairsElements := p.Lists != nil && p.Lists.pair != nil
	if p.Conflicts == ConflictFails || p.Mismatches == MismatchFails || pairsElements {
		s.policyCanFail = true
	}
}

// canFail reports whether known, well-formed sources can still give an error.
func (s *Settings) canFail() bool { return s.policyCanFail || s.IgnoreCase || s.Directives }

// needsEarlierValues reports whether an earlier value can matter although a later
// one replaces it.
func (s *Settings) needsEarlierValues() bool {
	return s.canFail() || s.earlierCanWin || s.nullsDelete || s.EmptyAsNull
}

// isPlain reports whether there is nothing to decide: objects merge, and anywhere
// else the later value wins.
func (s *Settings) isPlain() bool {
	return !s.needsEarlierValues() && s.base.Lists == ReplaceLists && s.rules == nil
}

// withoutConflictErrors returns a copy in which the last value wins wherever a
// conflict would be an error.
func (s Settings) withoutConflictErrors() *Settings {
	relax := func(p *Policy) {
		if p.Conflicts == ConflictFails {
			p.Conflicts = LaterWins
		}
	}
	relax(&s.base)
	s.rules = slices.Clone(s.rules)
	for i := range s.rules {
		relax(&s.rules[i])
	}
	return &s
}
