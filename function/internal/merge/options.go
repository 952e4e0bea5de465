package merge

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/pattern"
	"github.com/ctymerge/go-cty-merge/function/internal/value"
)

// Options are those of a deep merge, as the caller wrote them.
type Options struct {
	Policy
	EmptyAsNull bool
	IgnoreCase  bool
	Depth       int
	Rules       []Rule
}

// Policy holds the options that a rule can change. An empty field is not set.
type Policy struct {
	Conflicts, Lists, Nulls, Mismatches, Objects string
	Key                                          []string
}

// Rule sets a policy for the paths that match a pattern.
type Rule struct {
	Policy
	Path []string
}

// choice is the value of an option, or 0 if it is not set.
type choice uint8

const (
	last choice = iota + 1
	first
	failing
	replacing
	skipping
	deleting
	merging
)

var choices = map[string]choice{
	"last": last, "first": first, "error": failing,
	"replace": replacing, "skip": skipping, "delete": deleting, "merge": merging,
}

// The values that each field of a Policy takes, the default first.
var (
	ConflictsNames  = []string{"last", "first", "error"}
	ListsNames      = strategyNames()
	NullsNames      = []string{"replace", "skip", "delete"}
	MismatchesNames = []string{"replace", "error"}
	ObjectsNames    = []string{"merge", "replace"}
)

// policy is a checked Policy.
type policy struct {
	conflicts, nulls, mismatches, objects choice

	lists *strategy
	key   []string
}

var defaults = policy{conflicts: last, nulls: replacing, mismatches: replacing, objects: merging, lists: &strategies[0]}

// with returns the policy, changed by whatever other sets.
func (p policy) with(other *policy) policy {
	p.conflicts = cmp.Or(other.conflicts, p.conflicts)
	p.nulls = cmp.Or(other.nulls, p.nulls)
	p.mismatches = cmp.Or(other.mismatches, p.mismatches)
	p.objects = cmp.Or(other.objects, p.objects)
	p.lists = cmp.Or(other.lists, p.lists)
	if len(other.key) > 0 {
		p.key = other.key
	}
	return p
}

// settings are checked Options.
type settings struct {
	base        policy
	rules       []policy
	patterns    pattern.Set // of the rules, by index
	emptyAsNull bool
	ignoreCase  bool
	maxDepth    int

	// What the options allow at some path or other.
	deletes   bool // a null can delete a key
	canFail   bool // known, well-formed sources can still give an error
	looksBack bool // an earlier value can matter although a later one replaces it
}

func (o *Options) compile(w *value.Walk) settings {
	s := settings{emptyAsNull: o.EmptyAsNull, ignoreCase: o.IgnoreCase, canFail: o.IgnoreCase, looksBack: o.IgnoreCase || o.EmptyAsNull}
	s.maxDepth = w.DepthOption(o.Depth)
	base := s.compilePolicy(w, &o.Policy, len(o.Key) > 0)
	s.base = defaults.with(&base)

	anyKey := len(o.Key) > 0 || slices.ContainsFunc(o.Rules, func(r Rule) bool { return len(r.Key) > 0 })
	for i := range o.Rules {
		w.Enter(value.Key("rules", false))
		w.Enter(value.Index(i))
		if len(o.Rules[i].Path) == 0 {
			w.Failf("a rule needs a path")
		}
		s.rules = append(s.rules, s.compilePolicy(w, &o.Rules[i].Policy, anyKey))
		steps := normalized(o.Rules[i].Path)
		if o.IgnoreCase {
			for j := range steps {
				steps[j] = string(appendFolded(nil, steps[j]))
			}
		}
		s.patterns.Add(steps, i)
		w.Leave()
		w.Leave()
	}
	return s
}

// compilePolicy checks a policy, and notes in s what it allows.
func (s *settings) compilePolicy(w *value.Walk, from *Policy, hasKey bool) policy {
	p := policy{
		conflicts:  choose(w, "conflicts", from.Conflicts, ConflictsNames),
		nulls:      choose(w, "nulls", from.Nulls, NullsNames),
		mismatches: choose(w, "mismatches", from.Mismatches, MismatchesNames),
		objects:    choose(w, "objects", from.Objects, ObjectsNames),
		key:        normalized(from.Key),
	}
	if from.Lists != "" {
		p.lists = &strategies[w.Choose("lists", from.Lists, ListsNames)]
		if p.lists.needsKey && !hasKey {
			w.Failf(keyMissing)
		}
		s.canFail = s.canFail || p.lists.canFail
	}
	s.deletes = s.deletes || p.nulls == deleting
	s.canFail = s.canFail || p.conflicts == failing || p.mismatches == failing
	s.looksBack = s.looksBack || s.canFail || p.conflicts == first || p.nulls == skipping || p.nulls == deleting
	return p
}

func choose(w *value.Walk, option, name string, names []string) choice {
	if name == "" {
		return 0
	}
	return choices[names[w.Choose(option, name, names)]]
}

// normalized returns a copy of keys as go-cty would spell them.
func normalized(keys []string) []string {
	keys = slices.Clone(keys)
	for i := range keys {
		keys[i] = cty.NormalizeString(keys[i])
	}
	return keys
}
