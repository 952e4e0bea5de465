package main

// comparison is one row of a table: two contenders of one benchmark. In job,
// POLICIES and WHOLE stand for the real or the generated input of each kind.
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
	{"Whole jobs, unchanged", []comparison{
		{"Initiative/WHOLE", "unchanged", "An Azure initiative from every policy", "go-cty", "go-cty's functions", true},
		{"Network/200", "unchanged", "Subnets and rules of 200 networks", "go-cty", "go-cty's functions", true},
		{"Network/3", "unchanged", "The same, 3 networks", "go-cty", "go-cty's functions", false},
		{"IAM/40", "unchanged", "IAM bindings of 40 teams", "go-cty", "go-cty's functions", true},
	}},
	{"Built-ins, unchanged", []comparison{
		{"MergeJSON/POLICIES", "unchanged", "`merge([for ... jsondecode(t)]...)`", "go-cty", "go-cty's", false},
		{"MergeAll/POLICIES", "unchanged", "`merge(maps...)`", "go-cty", "go-cty's", false},
		{"Tags/maps", "unchanged", "`merge(a, b)`, two maps of five tags", "go-cty", "go-cty's", false},
		{"Builtins/WHOLE/distinct", "unchanged", "`distinct` of 2,000 strings", "go-cty", "go-cty's", false},
		{"Builtins/WHOLE/tolist", "unchanged", "`tolist` of the initiative's parameter names", "go-cty", "go-cty's", false},
		{"Builtins/WHOLE/toset", "unchanged", "`toset` of the same", "go-cty", "go-cty's", false},
		{"Builtins/WHOLE/zipmap", "unchanged", "`zipmap` of those and their definitions", "go-cty", "go-cty's", false},
		{"Builtins/WHOLE/flatten", "unchanged", "`flatten` of each policy's parameters", "go-cty", "go-cty's", false},
		{"Builtins/WHOLE/jsonencode", "unchanged", "`jsonencode(parameters)`", "go-cty", "go-cty's", false},
		{"Builtins/WHOLE/lookup", "unchanged", "`lookup(parameters, name, {})`", "go-cty", "go-cty's", false},
		{"Builtins/WHOLE/tolist_planned", "unchanged", "`tolist` of 500 objects, a few sensitive or unknown", "go-cty", "go-cty's", false},
		{"LongLists/4000/slice", "unchanged", "`slice(ids, 7, 9)` of 4,000 strings", "go-cty", "go-cty's", false},
		{"LongLists/4000/contains_set", "unchanged", "`contains` in a set of them", "go-cty", "go-cty's", false},
		{"SmallCalls/lookup(o,'a','')", "unchanged", "`lookup` in an object of two keys", "go-cty", "go-cty's", false},
	}},
	{"The new functions", []comparison{
		{"MergeJSON/POLICIES", "hcl", "`mergejson(texts)`", "go-cty", "go-cty's `merge` and `jsondecode`", true},
		{"DistinctTexts/3000", "hcl", "The same, 3,000 generated texts with no repeats", "go-cty", "go-cty's `merge` and `jsondecode`", false},
		{"MergeJSON/POLICIES", "decode", "`deepmergewith({ decode = \"json\" }, texts)`", "go-cty", "go-cty's `merge` and `jsondecode`", true},
		{"MergeAll/POLICIES", "hcl", "`mergeall(maps)`", "go-cty", "go-cty's `merge`", true},
		{"DeepMerge/POLICIES", "hcl", "`deepmerge(maps)`", "mergo", "mergo on ready-made Go maps", true},
		{"DeepMerge/layers", "hcl", "The same, 3 layers of 50 keys", "mergo", "mergo", false},
		{"FlattenEach/POLICIES", "hcl", "`flatteneach(all, \"*.*\")`", "go-cty", "a nested `for` with `merge`", true},
		{"Defaults/10000", "hcl", "`deepdefaults`, 10,000 elements", "go-cty", "`for` and `merge`, with nulls filtered out", false},
		{"Defaults/10000", "hcl", "The same", "go-cty_plain", "`for` and `merge` alone, which keeps nulls", false},
		{"Compact/10000", "hcl", "`deepcompact`, 10,000 elements", "go-cty", "a nested `for`", false},
		{"Set/10000", "hcl", "`deepset` with `*`, 10,000 elements", "go-cty", "`for` and `merge`", false},
		{"Diff/POLICIES", "hcl", "`deepdiff` of all the parameters, with three changes", "Equals", "go-cty's `Equals` of two equal values", true},
		{"Diff/POLICIES", "hcl", "The same", "go-cmp", "go-cmp's `Diff` of ready-made Go maps", false},
		{"Kubernetes/2", "hcl", "The preset, on one Deployment in JSON", "strategicpatch", "`strategicpatch`, which gives a text", false},
		{"Kubernetes/2", "hcl", "The same", "strategicpatch_decoded", "that, and go-cty's `jsondecode` of the text", false},
		{"Kubernetes/200", "hcl", "The same, with 200 containers", "strategicpatch", "`strategicpatch`", false},
		{"YAML/commented", "hcl", "`yamldocuments`, 200 KB with many comments", "go-cty-yaml", "go-cty-yaml", false},
		{"YAML/dense", "hcl", "The same, dense data", "go-cty-yaml", "go-cty-yaml", false},
	}},
	{"What each choice costs", []comparison{
		{"MergeAll/POLICIES", "ordinary", "`mergeall` as an ordinary cty function", "hcl", "its HCL-bound form", false},
		{"Options/POLICIES", "by_key", "`lists = \"by_key\"`", "default", "default options", false},
		{"Options/POLICIES", "origins", "`mergeorigins`", "default", "the same merge", false},
		{"Review/POLICIES", "origins_lines", "`mergeorigins` of texts, with `lines`", "origins", "the same without", false},
		{"Review/POLICIES", "maps_additions", "`additions = \"error\"`", "maps", "the same without", false},
		{"Options/POLICIES", "report", "`mergeconflicts`", "default", "the same merge", false},
		{"Flatten/POLICIES", "hcl", "`flattenobjects(all)`", "ObjectVal", "`cty.ObjectVal` of its result", false},
	}},
}
