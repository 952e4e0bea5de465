package bench

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/ctymerge/go-cty-merge/function"
)

// podOptions merge a pod spec as Kubernetes' own schema says to.
var podOptions = function.MergeOptions{
	Directives: true, Decode: function.FormatJSON, Nulls: function.NullsDelete,
	Rules: []function.Rule{
		{Pattern: "containers", Lists: function.ListsByKey, Key: []string{"name"}},
		{Pattern: "containers[*].env", Lists: function.ListsByKey, Key: []string{"name"}},
		{Pattern: "containers[*].ports", Lists: function.ListsByKey, Key: []string{"containerPort"}},
	},
}

// pods makes a pod spec, or a patch for one. Kubernetes copies a directive that meets
// nothing into its result, or drops the whole value, so each here meets something.
type pods struct {
	*rand.Rand
	directives map[string]int // how many of each there have been
}

func (p pods) steer(into object, base any, names ...string) object {
	if base != nil && p.IntN(4) == 0 {
		name := names[p.IntN(len(names))]
		into["$patch"] = name
		p.directives[name]++
	}
	return into
}

// attrs returns some of the attributes. Each is made by a function that gets what
// the base has there.
func (p pods) attrs(base any, makers map[string]func(base any) any) object {
	result := object{}
	earlier, _ := base.(object)
	for _, name := range slices.Sorted(maps.Keys(makers)) {
		switch roll := p.IntN(8); {
		case roll == 0 && earlier[name] != nil:
			result[name] = nil
		case roll < 6:
			result[name] = makers[name](earlier[name])
		}
	}
	return result
}

func (p pods) text(any) any { return words[p.IntN(3)] }

func (p pods) labels(base any) any {
	labels := p.steer(object{}, base, "replace", "delete")
	if len(labels) > 0 {
		base = nil
	}
	maps.Copy(labels, p.attrs(base, map[string]func(any) any{"a": p.text, "b": p.text}))
	return labels
}

func (p pods) keyed(key string, ids []any, makers map[string]func(any) any) func(any) any {
	return func(base any) any {
		earlier, _ := base.([]any)
		elements := []any{}
		if replace := p.steer(object{}, base, "replace"); len(replace) > 0 {
			elements, earlier, base = append(elements, replace), nil, nil
		}
		for _, i := range p.Perm(len(ids))[:1+p.IntN(len(ids))] {
			var partner any
			if at := slices.IndexFunc(earlier, func(e any) bool { return e.(object)[key] == ids[i] }); at >= 0 {
				partner = earlier[at]
			}
			element := p.steer(object{key: ids[i]}, base, "delete")
			if len(element) == 1 {
				maps.Copy(element, p.attrs(partner, makers))
			}
			elements = append(elements, element)
		}
		return elements
	}
}

func (p pods) spec(base any) object {
	return p.attrs(base, map[string]func(any) any{
		"nodeSelector": p.labels, "hostname": p.text,
		"containers": p.keyed("name", []any{"web", "proxy", "log"}, map[string]func(any) any{
			"image": p.text, "args": func(any) any { return []any{p.text(nil)} },
			"env":   p.keyed("name", []any{"A", "B", "C"}, map[string]func(any) any{"value": p.text}),
			"ports": p.keyed("containerPort", []any{80, 443}, map[string]func(any) any{"name": p.text}),
		}),
	})
}

// canonical sorts lists, and drops empty objects: where a directive deletes an
// object, Kubernetes leaves an empty one.
func canonical(v any) any {
	switch v := v.(type) {
	case []any:
		for i := range v {
			v[i] = canonical(v[i])
		}
		slices.SortFunc(v, func(a, b any) int { return strings.Compare(toJSON(a), toJSON(b)) })
	case object:
		for key := range v {
			if v[key] = canonical(v[key]); toJSON(v[key]) == "{}" {
				delete(v, key)
			}
		}
	}
	return v
}

func TestDirectivesAgreeWithKubernetes(t *testing.T) {
	p := pods{rand.New(rand.NewPCG(1, 1)), map[string]int{}}
	for range 2000 {
		base := p.spec(nil)
		texts := []string{toJSON(base), toJSON(p.spec(base))}
		patched, err := strategicpatch.StrategicMergePatch([]byte(texts[0]), []byte(texts[1]), corev1.PodSpec{})
		require.NoError(t, err, texts)
		merged, err := function.DeepMergeWith(podOptions, stringTuple(texts))
		require.NoError(t, err, texts)

		var want, got any
		require.NoError(t, json.Unmarshal(patched, &want))
		require.NoError(t, json.Unmarshal([]byte(toJSON(ctyjson.SimpleJSONValue{Value: merged})), &got))
		require.Equal(t, canonical(want), canonical(got), texts)
	}
	assert.Greater(t, min(p.directives["delete"], p.directives["replace"]), 500)
}
