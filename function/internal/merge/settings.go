package merge

import (
	"cmp"
	"slices"

	"github.com/ctymerge/go-cty-merge/function/internal/budget"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// Choice is the value of an option, or 0 if it is not set.
type Choice uint8

// The choices. Package function says which option takes which.
const (
	Last Choice = iota + 1
	First
	Fail
	Replace
	Skip
	Delete
	Merge
)

// Policy holds the options that a rule can change. A zero field is not set.
type Policy struct {
	Conflicts, Nulls, Mismatches, Objects Choice
	// KeyRequired makes it an error for lists to lack the key, even if both do.
	KeyRequired bool

	Lists *Strategy
	Key   []paths.KeyPath // the values that together identify an element
}

var defaults = Policy{Conflicts: Last, Nulls: Replace, Mismatches: Replace, Objects: Merge, Lists: ReplaceLists}

// IsEmpty reports whether the policy sets nothing.
func (p *Policy) IsEmpty() bool {
	return p.Conflicts == 0 && p.Nulls == 0 && p.Mismatches == 0 && p.Objects == 0 && p.Lists == nil && len(p.Key) == 0
}

// override changes the policy by whatever other sets.
func (p *Policy) override(other *Policy) {
	p.Conflicts = cmp.Or(other.Conflicts, p.Conflicts)
	p.Nulls = cmp.Or(other.Nulls, p.Nulls)
	p.Mismatches = cmp.Or(other.Mismatches, p.Mismatches)
	p.Objects = cmp.Or(other.Objects, p.Objects)
	p.Lists = cmp.Or(other.Lists, p.Lists)
	p.KeyRequired = other.KeyRequired || (p.KeyRequired && (other.Lists == nil || other.Lists.Keyed))
	if len(other.Key) > 0 {
		p.Key = other.Key
	}
}

// Settings are the options of a merge once they are checked. A merge does not
// change them, so many calls can share one.
type Settings struct {
	EmptyAsNull bool
	IgnoreCase  bool
	Directives  bool
	MaxDepth    int

	base    Policy
	rules   []Policy
	matcher paths.Matcher // of the rules, by index

	// What the policies allow at some path or other.
	deletes bool // a null can delete a key
	skips   bool // a value can lose to an earlier one
	fails   bool // two known values can be an error together
}

// NewSettings returns settings with the policy that holds where no rule does.
func NewSettings(base Policy) *Settings {
	s := &Settings{MaxDepth: budget.MaxDepth + 1, base: defaults}
	s.base.override(&base)
	s.note(&base)
	return s
}

// Default is the settings of a merge without options.
var Default = NewSettings(Policy{})

// AddRule sets a policy for the paths that match. IgnoreCase must be set first.
func (s *Settings) AddRule(pattern paths.Pattern, policy Policy) {
	if s.IgnoreCase {
		for i := range pattern {
			pattern[i].Text = string(appendFolded(nil, pattern[i].Text))
		}
	}
	s.addRule(pattern, policy)
	if pattern.Count(paths.AnySteps) == 0 {
		s.fails = true // see checkReach
	}

	// These options are about leaves, so a rule that stopped at an object would do nothing.
	inherited := Policy{Conflicts: policy.Conflicts, Nulls: policy.Nulls, Mismatches: policy.Mismatches}
	if !inherited.IsEmpty() {
		s.addRule(append(slices.Clone(pattern), paths.Selector{Wildcard: paths.AnySteps}), inherited)
	}
}

func (s *Settings) addRule(pattern paths.Pattern, policy Policy) {
	s.matcher.Add(pattern, len(s.rules))
	s.rules = append(s.rules, policy)
	s.note(&policy)
}

func (s *Settings) note(p *Policy) {
	s.deletes = s.deletes || p.Nulls == Delete
	s.skips = s.skips || p.Conflicts == First || p.Nulls == Skip
	s.fails = s.fails || p.Conflicts == Fail || p.Mismatches == Fail || (p.Lists != nil && p.Lists.pair != nil)
}

// canFail reports whether known, well-formed sources can still give an error.
func (s *Settings) canFail() bool { return s.fails || s.IgnoreCase || s.Directives }

// needsEarlierValues reports whether an earlier value can matter although a later
// one replaces it.
func (s *Settings) needsEarlierValues() bool {
	return s.canFail() || s.skips || s.deletes || s.EmptyAsNull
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
		if p.Conflicts == Fail {
			p.Conflicts = Last
		}
	}
	relax(&s.base)
	s.rules = slices.Clone(s.rules)
	for i := range s.rules {
		relax(&s.rules[i])
	}
	s.skips = true // the values that lose are what a report is about
	return &s
}
