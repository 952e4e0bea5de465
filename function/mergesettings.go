package function

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/call"
	"github.com/ctymerge/go-cty-merge/function/internal/fault"
	"github.com/ctymerge/go-cty-merge/function/internal/jsonvalue"
	"github.com/ctymerge/go-cty-merge/function/internal/merge"
	"github.com/ctymerge/go-cty-merge/function/internal/option"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
	"github.com/ctymerge/go-cty-merge/function/internal/position"
	"github.com/ctymerge/go-cty-merge/function/internal/source"
	"github.com/ctymerge/go-cty-merge/function/internal/yamlvalue"
)

// The values of each option, the default first, and what the engine makes of them.
var (
	conflictsOption = option.NewChoice[Conflicts, merge.OnConflict]("conflicts").
			Add(ConflictsLast, merge.LaterWins).
			Add(ConflictsFirst, merge.EarlierWins).
			Add(ConflictsError, merge.ConflictFails)

	listsOption = option.NewChoice[Lists, *merge.Strategy]("lists").
			Add(ListsReplace, merge.ReplaceLists).
			Add(ListsAppend, merge.Append).
			Add(ListsPrepend, merge.Prepend).
			Add(ListsUnion, merge.Union).
			Add(ListsByIndex, merge.ByIndex).
			Add(ListsByKey, merge.ByKey)

	nullsOption = option.NewChoice[Nulls, merge.OnNull]("nulls").
			Add(NullsReplace, merge.NullIsAValue).
			Add(NullsSkip, merge.NullIsSkipped).
			Add(NullsDelete, merge.NullDeletes)

	mismatchesOption = option.NewChoice[Mismatches, merge.OnMismatch]("mismatches").
				Add(MismatchesReplace, merge.MismatchIsAConflict).
				Add(MismatchesError, merge.MismatchFails)

	objectsOption = option.NewChoice[Objects, merge.OnObjects]("objects").
			Add(ObjectsMerge, merge.ObjectsMerge).
			Add(ObjectsReplace, merge.ObjectsStayWhole)

	additionsOption = option.NewChoice[Additions, merge.OnAddition]("additions").
			Add(AdditionsAllow, merge.AdditionIsAllowed).
			Add(AdditionsError, merge.AdditionFails)

	orderOption = option.NewChoice[Order, merge.Leader]("order").
			Add(OrderEarlier, merge.EarlierLeads).
			Add(OrderLater, merge.LaterLeads)

	decodeOption = option.NewChoice[Format, newDecoder]("decode").
			Add(FormatJSON, newJSONDecoder).
			Add(FormatYAML, newYAMLDecoder)
)

// newDecoder returns what reads the texts among the sources of one call.
type newDecoder func(*call.Call, source.Dialect) source.Decoder

func newJSONDecoder(c *call.Call, _ source.Dialect) source.Decoder {
	decoder := &jsonvalue.Decoder{Budget: &c.Budget}
	return func(text string, secret bool, positions *position.Builder) cty.Value {
		decoder.Positions = positions
		return decoder.DecodeObject(text, secret)
	}
}

func newYAMLDecoder(c *call.Call, dialect source.Dialect) source.Decoder {
	options := yamlvalue.Options{KeepTags: dialect.KeepTags, YesNo: dialect.YesNo}
	return func(text string, secret bool, positions *position.Builder) cty.Value {
		return yamlvalue.Object(c, text, secret, options, positions)
	}
}

// checkedMerge is MergeOptions once they are checked. It shares no memory with them.
type checkedMerge struct {
	settings *merge.Settings
	names    []string
	decoder  newDecoder
	dialect  source.Dialect
	lines    bool
}

// check fails if an option cannot mean what it says.
func (o *MergeOptions) check(c *call.Call) checkedMerge {
	preset := presetOption.Setting(o.Preset)
	if preset != nil {
		o = preset.under(*o)
	}
	everywhere := Rule{
		Conflicts:  o.Conflicts,
		Lists:      o.Lists,
		Key:        o.Key,
		Order:      o.Order,
		Nulls:      o.Nulls,
		Mismatches: o.Mismatches,
		Additions:  o.Additions,
	}
	anywhere := func(holds func(Rule) bool) bool { return holds(everywhere) || slices.ContainsFunc(o.Rules, holds) }
	hasKey := preset != nil || anywhere(func(r Rule) bool { return len(r.Key) > 0 })
	byKey := preset != nil || anywhere(func(r Rule) bool { return r.Lists == ListsByKey })
	hasOrder := anywhere(func(r Rule) bool { return r.Order == OrderLater })
	byUnion := anywhere(func(r Rule) bool { return r.Lists == ListsUnion })

	settings := merge.NewSettings(everywhere.policy(len(o.Key) > 0))
	settings.EmptyAsNull = o.EmptyAsNull
	settings.IgnoreCase = o.IgnoreCase
	settings.Directives = o.Directives
	settings.MaxDepth = option.MaxDepth(o.Depth)
	if preset != nil {
		preset.addRules(settings, len(o.Rules) > 0)
	}
	checkEach(c, "rules", o.Rules, func(rule *Rule) { rule.addTo(c, settings, hasKey) })
	checkEach(c, "ignore", o.Ignore, func(written *string) {
		pattern := paths.Parse(*written)
		c.Budget.SpendSteps(len(pattern))
		settings.Ignore(pattern)
	})

	yaml := YAMLOptions{Tags: o.Tags, YesNo: o.YesNo}.check()
	switch {
	case yaml != (yamlvalue.Options{}) && o.Decode != FormatYAML:
		fault.Raise(fault.Option, `tags and yes_no have no effect: expected decode = "yaml" with them`)
	case hasKey && !byKey:
		fault.Raise(fault.Option, `key has no effect: expected lists = "by_key", in the options or in a rule`)
	case hasOrder && !byKey && !byUnion:
		fault.Raise(fault.Option, `order has no effect: expected lists = "by_key" or "union", in the options or in a rule`)
	case o.Directives && o.NoDirectives:
		fault.Raise(fault.Option, "expected Directives or NoDirectives, not both")
	case o.Lines && o.Decode == "":
		fault.Raise(fault.Option, `lines has no effect: expected decode = "yaml" or "json" with it`)
	}
	return checkedMerge{
		settings: settings,
		names:    slices.Clone(o.Names),
		decoder:  decodeOption.Setting(o.Decode),
		dialect:  source.Dialect{Format: string(o.Decode), KeepTags: yaml.KeepTags, YesNo: yaml.YesNo},
	}
}

// checkEach checks the elements of an option that is a list, so that a fault names the one.
func checkEach[T any](c *call.Call, name string, list []T, check func(*T)) {
	for i := range list {
		c.At.Enter(paths.Key(name, false))
		c.At.Enter(paths.Index(i, false))
		check(&list[i])
		c.At.Leave()
		c.At.Leave()
	}
}

// addTo checks the rule, and adds it to the settings. hasKey says whether any option gives a key.
func (r *Rule) addTo(c *call.Call, settings *merge.Settings, hasKey bool) {
	pattern := r.pattern(settings.MaxDepth)
	c.Budget.SpendSteps(len(pattern))
	policy := r.policy(hasKey)
	if policy.IsEmpty() {
		fault.Raise(fault.Option, "the rule sets nothing: expected an option such as conflicts, lists or nulls beside its path")
	}
	// A rule for certain places says that their lists have the key.
	policy.KeyRequired = (r.Lists == ListsByKey || len(r.Key) > 0) && pattern.Count(paths.AnySteps) == 0
	settings.AddRule(pattern, policy)
}

func (r *Rule) policy(hasKey bool) merge.Policy {
	policy := merge.Policy{
		Conflicts:  conflictsOption.Setting(r.Conflicts),
		Nulls:      nullsOption.Setting(r.Nulls),
		Mismatches: mismatchesOption.Setting(r.Mismatches),
		Objects:    objectsOption.Setting(r.Objects),
		Additions:  additionsOption.Setting(r.Additions),
		Order:      orderOption.Setting(r.Order),
		Lists:      listsOption.Setting(r.Lists),
	}
	if r.Lists == ListsByKey && !hasKey {
		fault.Raise(fault.Option, merge.KeyMissing)
	}
	for _, part := range r.Key {
		policy.Key = append(policy.Key, paths.ParseKey(part))
	}
	return policy
}

func (r *Rule) pattern(maxDepth int) paths.Pattern {
	switch {
	case r.Pattern == "" && len(r.Path) == 0:
		fault.Raise(fault.Option, "a rule needs a path")
	case r.Pattern != "" && len(r.Path) > 0:
		fault.Raise(fault.Option, "expected a Path or a Pattern in a rule, not both")
	}
	pattern := parsePattern(r.Pattern, r.Path)
	levels := 0
	for i, step := range pattern {
		// A source is an object, so even a star is a key as the first step.
		if step.IsName() || (i == 0 && step.Wildcard != paths.AnySteps) {
			levels++
		}
	}
	if r.Objects == ObjectsMerge && levels == maxDepth {
		fault.Raise(fault.Option, `the rule can never apply: objects = "merge" cannot undo depth, so raise that, and use objects = "replace" elsewhere`)
	}
	if levels > maxDepth {
		fault.Raise(fault.Option, "the rule can never apply: its path goes below the levels that depth merges")
	}
	return pattern
}

// parsePattern takes a pattern that is either one string or a list of steps.
func parsePattern(written string, steps []string) paths.Pattern {
	if len(steps) > 0 {
		return paths.FromSteps(steps)
	}
	return paths.Parse(written)
}

func (m checkedMerge) kinds() source.Kinds {
	if m.decoder != nil {
		return source.Objects | source.Texts
	}
	return source.Objects
}

// sources returns the arguments from first on, named and decoded as the options say.
func (m checkedMerge) sources(a arguments, first int) *source.List {
	return m.prepare(a, a.sources(m.kinds(), first))
}

func (m checkedMerge) prepare(a arguments, sources *source.List) *source.List {
	if m.names != nil {
		sources.SetNames(m.names)
	}
	if m.decoder != nil {
		sources.Decode(source.Decoding{Decoder: m.decoder(a.Call, m.dialect), Dialect: m.dialect, WithLines: m.lines, Kept: a.kept})
	}
	return sources
}
