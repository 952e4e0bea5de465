package function

import (
	"cmp"

	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/option"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// readMergeOptions reads the options as a configuration writes them.
func readMergeOptions(r option.Reader, v cty.Value, o *MergeOptions) {
	readRule := func(v cty.Value) {
		var rule Rule
		r.Object(v,
			option.Field{Name: "path", Read: func(v cty.Value) { rule.Pattern, rule.Path = r.Pattern(v) }},
			conflictsOption.Field(&rule.Conflicts),
			listsOption.Field(&rule.Lists),
			keyField(r, &rule.Key),
			orderOption.Field(&rule.Order),
			nullsOption.Field(&rule.Nulls),
			mismatchesOption.Field(&rule.Mismatches),
			additionsOption.Field(&rule.Additions),
			objectsOption.Field(&rule.Objects),
		)
		o.Rules = append(o.Rules, rule)
	}
	readIgnored := func(v cty.Value) {
		written, steps := r.Pattern(v)
		o.Ignore = append(o.Ignore, cmp.Or(written, paths.Join(steps)))
	}
	r.Object(v,
		conflictsOption.Field(&o.Conflicts),
		listsOption.Field(&o.Lists),
		keyField(r, &o.Key),
		orderOption.Field(&o.Order),
		nullsOption.Field(&o.Nulls),
		mismatchesOption.Field(&o.Mismatches),
		additionsOption.Field(&o.Additions),
		option.BoolField("empty_as_null", &o.EmptyAsNull),
		option.BoolField("ignore_case", &o.IgnoreCase),
		option.DepthField(&o.Depth),
		option.Field{Name: "rules", Read: func(v cty.Value) { r.List(v, "a list of rules", readRule) }},
		option.Field{Name: "ignore", Read: func(v cty.Value) { r.List(v, "a list of paths", readIgnored) }},
		option.Field{Name: "names", Read: func(v cty.Value) { o.Names = r.Strings(v, "a list of names") }},
		decodeOption.Field(&o.Decode),
		tagsOption.Field(&o.Tags),
		option.BoolField("yes_no", &o.YesNo),
		option.BoolField("lines", &o.Lines),
		directivesField(o),
		presetOption.Field(&o.Preset),
	)
}

func keyField(r option.Reader, into *[]string) option.Field {
	return option.Field{Name: "key", Read: func(v cty.Value) {
		if v.Type() == cty.String {
			*into = []string{v.AsString()}
		} else {
			*into = r.Strings(v, "a name or a list of names")
		}
	}}
}

// directivesField tells false, which overrides a preset, from an option that is not set.
func directivesField(o *MergeOptions) option.Field {
	field := option.BoolField("directives", &o.Directives)
	return option.Field{Name: field.Name, Read: func(v cty.Value) {
		field.Read(v)
		o.NoDirectives = !o.Directives
	}}
}
