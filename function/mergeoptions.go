package function

// MergeOptions steer a deep merge. The zero value is what [DeepMerge] does.
// All options combine.
type MergeOptions struct {
	// Conflicts says which of two values wins where they do not merge.
	Conflicts Conflicts
	// Lists says how two lists combine.
	Lists Lists
	// Key holds the paths, such as "metadata.name", of the values that together
	// identify an element, for [ListsByKey].
	Key []string
	// Order says which list leads, for [ListsByKey] and [ListsUnion].
	Order Order
	// Nulls says what a null does.
	Nulls Nulls
	// EmptyAsNull makes "" count as null, for Nulls and when values are
	// compared. Where "" meets null, the earlier stays.
	EmptyAsNull bool
	// Mismatches says what happens where values of different kinds meet.
	Mismatches Mismatches
	// Additions says whether a later source may bring what the first one lacks.
	Additions Additions
	// IgnoreCase makes keys that differ only in case one key, spelled as first
	// seen. Two of them in one merged object of one source are an error.
	IgnoreCase bool
	// Depth is how many levels of objects merge: 1 is shallow, 0 unlimited.
	Depth int
	// Rules change the options at certain paths. A later rule wins.
	Rules []Rule
	// Ignore holds patterns, such as "**.metadata", for what never counts as a
	// difference or a conflict, even inside a value that is compared whole. It does not
	// change what is merged.
	Ignore []string
	// Names, unless it is nil, holds one name for each source number. Errors,
	// reports and origins then give the name instead of the number.
	Names []string
	// Decode makes a string among the sources a text that holds one object. A
	// blank text is skipped.
	Decode Format
	// Tags and YesNo are those of [YAMLOptions]. They need Decode to be [FormatYAML].
	Tags  Tags
	YesNo bool
	// Lines makes [MergeOrigins] give "prod.yaml:12" for a value in a text: the line
	// where that is written, or for an alias where its anchor's is. It needs Decode.
	Lines bool
	// Directives obeys Kubernetes' "$patch" key in every source after the first.
	Directives bool
	// NoDirectives turns off those that Preset would turn on.
	NoDirectives bool
	// Preset, unless it is empty, gives the options that are not set here, and rules that
	// come before Rules.
	Preset Preset
}

// Rule changes [MergeOptions] at the paths that match it. Conflicts, Nulls, Mismatches
// and Additions also hold everywhere below those. A field that is left empty changes
// nothing, and a rule must set at least one.
type Rule struct {
	// Path holds the steps of a pattern, such as {"**", "ports"}. The step "*"
	// matches one key or list element, and "**" any number of steps.
	Path []string
	// Pattern may be set instead of Path. It is one string in the form that errors
	// print, such as `**.ports` or `labels["example.com/tier"]`.
	Pattern string

	Conflicts  Conflicts
	Lists      Lists
	Key        []string
	Order      Order
	Nulls      Nulls
	Mismatches Mismatches
	Additions  Additions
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
	ListsPrepend Lists = "prepend"  // The later list comes before the earlier.
	ListsUnion   Lists = "union"    // As ListsAppend, without later duplicates.
	ListsByIndex Lists = "by_index" // Elements at one index merge. A set is an error.
	ListsByKey   Lists = "by_key"   // Elements with equal keys merge. Lists without objects are plain values.
)

// Order says which of two lists decides the order of their merged elements.
type Order string

// The values of [Order].
const (
	OrderEarlier Order = "earlier" // They stand in order of first appearance. This is the default.
	OrderLater   Order = "later"   // The later list leads, as in Kubernetes' strategic merge.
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

// Additions says whether a later source may bring or delete a key that the first source
// that is not null lacks, or such an element under [ListsByKey]. Whatever is null or
// empty in that first source takes any addition.
type Additions string

// The values of [Additions].
const (
	AdditionsAllow Additions = "allow" // It may. This is the default.
	AdditionsError Additions = "error" // It is an error, which suggests the nearest key.
)

// Objects says whether the objects that a [Rule] matches are opened.
type Objects string

// The values of [Objects].
const (
	ObjectsMerge   Objects = "merge"   // They merge key by key. This is the default.
	ObjectsReplace Objects = "replace" // They are plain values.
)

// Format is the format of the texts among the sources of a merge.
type Format string

// The values of [Format].
const (
	FormatJSON Format = "json" // As [JSONDecode] reads it, but a repeated key is an error.
	FormatYAML Format = "yaml" // As [YAMLDocuments] reads it. A second document is an error.
)
