package main

// comparison is one row of a table: two contenders of one benchmark. In job,
// POLICIES stands for the corpus or for the generated policies.
type comparison struct {
	job             string
	ours, oursLabel string
	peer, peerLabel string
	charted         bool
}

type table struct {
	title string
	rows  []comparison
}

var tables = []table{
	{"Policy parameters", []comparison{
		{"MergeJSON/POLICIES", "hcl", "`mergejson(texts)`", "go-cty", "go-cty's `merge` and `jsondecode`", true},
		{"MergeJSON/POLICIES", "unchanged", "`merge([for ... jsondecode(t)]...)`, unchanged", "go-cty", "go-cty's `merge` and `jsondecode`", true},
		{"MergeAll/POLICIES", "hcl", "`mergeall(maps)`", "go-cty", "go-cty's `merge`", true},
		{"MergeAll/POLICIES", "unchanged", "`merge(maps...)`, unchanged", "go-cty", "go-cty's `merge`", true},
		{"DeepMerge/POLICIES", "hcl", "`deepmerge(maps)`", "pairwise", "a pairwise fold of cty values", true},
		{"DeepMerge/POLICIES", "hcl", "`deepmerge(maps)`", "mergo", "mergo on ready-made Go maps", true},
		{"FlattenEach/POLICIES", "hcl", "`flatteneach(all, \"*.*\")`", "go-cty", "nested `for` with go-cty's `merge`", true},
	}},
	{"Distance from what go-cty allows", []comparison{
		{"MergeAll/POLICIES", "ordinary", "`MergeAllFunc.Call`", "empty", "a function that does nothing", false},
		{"Flatten/POLICIES", "hcl", "`flattenobjects(all)`", "ObjectVal", "`cty.ObjectVal` of the result", false},
		{"Flatten/POLICIES", "hcl", "`flattenobjects(all)`", "read_and_ObjectVal", "the same, after fetching each leaf", false},
		{"Disjoint/10000", "unchanged", "`merge`, 10,000 sources, no key shared", "ObjectVal", "`cty.ObjectVal` of as many keys", false},
		{"Disjoint/100000", "unchanged", "`merge`, 100,000 sources, no key shared", "ObjectVal", "`cty.ObjectVal` of as many keys", false},
	}},
	{"Our functions beside one another", []comparison{
		{"Options/POLICIES", "union", "`lists = \"union\"`", "default", "default options", false},
		{"Options/POLICIES", "by_key", "`lists = \"by_key\"`", "default", "default options", false},
		{"Options/POLICIES", "every", "every option, with `union`", "default", "default options", false},
		{"Options/POLICIES", "every_by_index", "every option, with `by_index`", "default", "default options", false},
		{"Options/POLICIES", "report", "`mergeconflicts({}, maps)`", "default", "default options", false},
		{"Flatten/POLICIES", "unflatten", "`unflattenobjects(flat)`", "hcl", "`flattenobjects(all)`", false},
		{"Lists/10000", "union", "`union` of two lists of 10,000", "by_key", "`by_key` of the same", false},
		{"Lists/100000", "union", "`union` of two lists of 100,000", "by_key", "`by_key` of the same", false},
	}},
	{"Small inputs", []comparison{
		{"Tags/objects", "unchanged", "`merge(a, b)`, objects of five tags", "go-cty", "go-cty's `merge`", true},
		{"Tags/maps", "unchanged", "`merge(a, b)`, maps of five tags", "go-cty", "go-cty's `merge`", false},
		{"MergeJSON/3", "hcl", "`mergejson`, 3 policies", "go-cty", "go-cty's `merge` and `jsondecode`", false},
		{"MergeAll/200", "hcl", "`mergeall`, 200 policies", "workaround", "`[for m in maps : merge(m, maps...)][0]`", false},
		{"DeepMerge/layers", "hcl", "`deepmerge`, 3 layers of 50 keys", "pairwise", "a pairwise fold of cty values", false},
		{"DeepMerge/layers", "hcl", "`deepmerge`, 3 layers of 50 keys", "mergo", "mergo on ready-made Go maps", false},
	}},
	{"Other shapes", []comparison{
		{"WideMaps/10000", "unchanged", "`merge`, two maps of 10,000 keys", "go-cty", "go-cty's `merge`", false},
		{"WideMaps/100000", "unchanged", "`merge`, two maps of 100,000 keys", "go-cty", "go-cty's `merge`", false},
		{"Disjoint/10000", "unchanged", "`merge`, 10,000 sources, no key shared", "go-cty", "go-cty's `merge`", false},
		{"Disjoint/100000", "unchanged", "`merge`, 100,000 sources, no key shared", "go-cty", "go-cty's `merge`", false},
		{"UnknownSource/100000", "unchanged", "`merge`, 100,000 sources, one unknown", "go-cty", "go-cty's `merge`", false},
		{"Document/pretty", "unchanged", "`jsondecode`, 100,000 indented objects", "go-cty", "go-cty's `jsondecode`", false},
		{"Document/escapes", "unchanged", "`jsondecode`, 100,000 escaped strings", "go-cty", "go-cty's `jsondecode`", false},
		{"Document/fractions", "unchanged", "`jsondecode`, 100,000 fractions", "go-cty", "go-cty's `jsondecode`", false},
	}},
}
