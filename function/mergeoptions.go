package function

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/merge"
	"github.com/ctymerge/go-cty-merge/function/internal/option"
)

// MergeOptions steer a deep merge. The zero value is what [DeepMerge] does.
// All options combine.
type MergeOptions struct {
	// Conflicts says which of two values wins where they do not merge.
	Conflicts Conflicts
	// Lists says how two lists combine.
	Lists Lists
	// Key names the attributes that together identify an element, for
	// [ListsByKey].
	Key []string
	// Nulls says what a null does.
	Nulls Nulls
	// EmptyAsNull makes "" count as null, for Nulls and when values are
	// compared. Where "" meets null, the earlier stays.
	EmptyAsNull bool
	// Mismatches says what happens where values of different kinds meet.
	Mismatches Mismatches
	// IgnoreCase makes keys that differ only in case one key, spelled as first
	// seen. Two of them in one merged object of one source are an error.
	IgnoreCase bool
	// Depth is how many levels of objects merge: 1 is shallow, 0 unlimited.
	Depth int
	// Rules change the options at certain paths. A later rule wins.
	Rules []Rule
}

// Rule changes [MergeOptions] at exactly the paths that match it, and not
// below them. A field that is left empty changes nothing.
type Rule struct {
	// Path holds the steps of a pattern, such as {"**", "ports"}. The step "*"
	// matches one key or list element, and "**" any number of steps.
	Path []string

	Conflicts  Conflicts
	Lists      Lists
	Key        []string
	Nulls      Nulls
	Mismatches Mismatches
	Objects    Objects
}

// Conflicts says which of two values wins where they do not merge.
type Conflicts string

// The values of [Conflicts].
const (
	ConflictsLast  Conflicts = "last"  // The later value wins. This is the default.
	ConflictsFirst Conflicts = "first" // The earlier value wins.
	ConflictsError Conflicts = "error" // It is an error unless both hold the same data.
)

// Lists says how two lists combine. A set counts as a list.
type Lists string

// The values of [Lists].
const (
	ListsReplace Lists = "replace"  // Lists are plain values. This is the default.
	ListsAppend  Lists = "append"   // The later list follows the earlier.
	ListsUnion   Lists = "union"    // As ListsAppend, without later duplicates.
	ListsByIndex Lists = "by_index" // Elements at one index merge. A set is an error.
	ListsByKey   Lists = "by_key"   // Elements with equal keys merge. Lists without the key are plain values.
)

// Nulls says what a null does in a merge.
type Nulls string

// The values of [Nulls].
const (
	NullsReplace Nulls = "replace" // A null is a plain value. This is the default.
	NullsSkip    Nulls = "skip"    // A null never beats a value.
	NullsDelete  Nulls = "delete"  // A null after source 0 deletes its key, as in RFC 7396.
)

// Mismatches says what happens where values of different kinds meet. The kinds
// are object, list and primitive. A null matches all three.
type Mismatches string

// The values of [Mismatches].
const (
	MismatchesReplace Mismatches = "replace" // It is a conflict like any other. This is the default.
	MismatchesError   Mismatches = "error"   // It is an error.
)

// Objects says whether the objects that a [Rule] matches are opened.
type Objects string

// The values of [Objects].
const (
	ObjectsMerge   Objects = "merge"   // They merge key by key. This is the default.
	ObjectsReplace Objects = "replace" // They are plain values.
)

// internal returns the options for the engine, sharing no memory with o.
func (o *MergeOptions) internal() *merge.Options {
	everywhere := Rule{Conflicts: o.Conflicts, Lists: o.Lists, Key: o.Key, Nulls: o.Nulls, Mismatches: o.Mismatches}
	options := &merge.Options{Policy: everywhere.policy(), EmptyAsNull: o.EmptyAsNull, IgnoreCase: o.IgnoreCase, Depth: o.Depth}
	for _, rule := range o.Rules {
		options.Rules = append(options.Rules, merge.Rule{Policy: rule.policy(), Path: slices.Clone(rule.Path)})
	}
	return options
}

func (r *Rule) policy() merge.Policy {
	return merge.Policy{
		Conflicts:  string(r.Conflicts),
		Lists:      string(r.Lists),
		Key:        slices.Clone(r.Key),
		Nulls:      string(r.Nulls),
		Mismatches: string(r.Mismatches),
		Objects:    string(r.Objects),
	}
}

// readMergeOptions reads the options as a configuration writes them.
func readMergeOptions(r *option.Reader, v cty.Value) *merge.Options {
	var o merge.Options
	readRule := func(v cty.Value) {
		var rule merge.Rule
		r.Object(v, append(policyFields(r, &rule.Policy),
			r.Choice("objects", &rule.Objects, merge.ObjectsNames),
			option.Field{Name: "path", Read: func(v cty.Value) { rule.Path = r.Pattern(v) }},
		)...)
		o.Rules = append(o.Rules, rule)
	}
	r.Object(v, append(policyFields(r, &o.Policy),
		r.Bool("empty_as_null", &o.EmptyAsNull),
		r.Bool("ignore_case", &o.IgnoreCase),
		r.Count("depth", &o.Depth),
		option.Field{Name: "rules", Read: func(v cty.Value) { r.List(v, "a list of rules", readRule) }},
	)...)
	return &o
}

func policyFields(r *option.Reader, p *merge.Policy) []option.Field {
	return []option.Field{
		r.Choice("conflicts", &p.Conflicts, merge.ConflictsNames),
		r.Choice("lists", &p.Lists, merge.ListsNames),
		r.Names("key", &p.Key),
		r.Choice("nulls", &p.Nulls, merge.NullsNames),
		r.Choice("mismatches", &p.Mismatches, merge.MismatchesNames),
	}
}
