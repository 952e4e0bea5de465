package function

import (
	"cmp"
	"sync"

	"github.com/ctymerge/go-cty-merge/function/internal/keyed"
	"github.com/ctymerge/go-cty-merge/function/internal/merge"
	"github.com/ctymerge/go-cty-merge/function/internal/option"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// Preset names a set of options and rules. The caller's options override its, and the
// caller's rules come after its.
type Preset string

// The values of [Preset].
const (
	// PresetKubernetes is a strategic merge patch for Kubernetes' built-in kinds, wherever
	// in the value they stand.
	PresetKubernetes Preset = "kubernetes"
)

var presetOption = option.NewChoice[Preset, *preset]("preset").Add(PresetKubernetes, kubernetes)

// preset is the data of a Preset.
type preset struct {
	nulls      Nulls
	order      Order
	directives bool
	lists      []presetList

	compile  sync.Once
	compiled *merge.Settings // holds the rules for lists, and no others
}

// presetList says that the lists at a pattern merge by a key, or without one as a union.
type presetList struct {
	pattern string
	key     keyed.Key
}

func byName(attr string) keyed.Key { return keyed.Key{paths.ParseKey(attr)} }

// under returns the options with those of the preset wherever they set none.
func (p *preset) under(o MergeOptions) *MergeOptions {
	o.Nulls = cmp.Or(o.Nulls, p.nulls)
	o.Order = cmp.Or(o.Order, p.order)
	o.Directives = o.Directives || (p.directives && !o.NoDirectives)
	return &o
}

// addRules adds those of the preset. Compiling them takes longer than a small merge, so
// settings that will have no others share one copy.
func (p *preset) addRules(settings *merge.Settings, othersFollow bool) {
	if othersFollow || settings.IgnoreCase {
		p.compileInto(settings)
		return
	}
	p.compile.Do(func() {
		p.compiled = merge.NewSettings(merge.Policy{})
		p.compileInto(p.compiled)
	})
	settings.ShareRules(p.compiled)
}

func (p *preset) compileInto(settings *merge.Settings) {
	for _, list := range p.lists {
		policy := merge.Policy{Lists: merge.Union}
		if list.key != nil {
			// The tool of a preset has its own idea of a valid list, so a repeat is its to refuse.
			policy = merge.Policy{Lists: merge.ByKey, Key: list.key, KeyMayRepeat: true}
		}
		settings.AddRule(paths.Parse(list.pattern), policy)
	}
}
