package bench

import (
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	ctystdlib "github.com/zclconf/go-cty/cty/function/stdlib"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/ctymerge/go-cty-merge/function"
)

var kubernetesPreset = function.MergeOptions{Preset: function.PresetKubernetes, Decode: function.FormatJSON}

// patchBoth returns what Kubernetes and the preset make of a manifest and a patch.
func patchBoth(t *testing.T, kind any, base, patch string) (theirs, ours string) {
	patched, err := strategicpatch.StrategicMergePatch([]byte(base), []byte(patch), kind)
	require.NoError(t, err, "%s\n%s", base, patch)
	merged, err := function.DeepMergeWith(kubernetesPreset, cty.StringVal(base), cty.StringVal(patch))
	require.NoError(t, err, "%s\n%s", base, patch)
	return string(patched), toJSON(ctyjson.SimpleJSONValue{Value: merged})
}

// listField is a list that a patch can reach in some kind.
type listField struct {
	name      string
	wrap      func(list any) any // makes a manifest around such a list
	merges    bool
	mergeKey  string
	ofObjects bool
}

// listFields returns those of a type, by its struct tags.
func listFields(ty reflect.Type, path string, wrap func(any) any) (fields []listField) {
	for ty.Kind() == reflect.Pointer {
		ty = ty.Elem()
	}
	if ty.Kind() != reflect.Struct {
		return nil
	}
	for field := range ty.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		inner := func(v any) any { return wrap(object{name: v}) }
		switch {
		case !field.IsExported() || name == "-" || (name == "" && !field.Anonymous):
		case name == "":
			fields = append(fields, listFields(field.Type, path, wrap)...)
		case field.Type.Kind() != reflect.Slice:
			fields = append(fields, listFields(field.Type, path+"."+name, inner)...)
		case field.Type.Elem().Kind() != reflect.Uint8: // bytes are a string
			list := listField{
				name:      path + "." + name,
				wrap:      inner,
				merges:    strings.Contains(field.Tag.Get("patchStrategy"), "merge"),
				mergeKey:  field.Tag.Get("patchMergeKey"),
				ofObjects: field.Type.Elem().Kind() == reflect.Struct,
			}
			fields = append(fields, list)
			if list.merges {
				fields = append(fields, listFields(field.Type.Elem(), list.name+"[*]", func(element any) any {
					element.(object)[list.mergeKey] = "parent"
					return inner([]any{element})
				})...)
			}
		}
	}
	return fields
}

func TestThePresetHasEveryMergeKey(t *testing.T) {
	merging, whole := 0, 0
	for _, kind := range []any{
		corev1.Pod{}, corev1.PodTemplate{}, corev1.ReplicationController{}, corev1.Service{}, corev1.ServiceAccount{},
		appsv1.Deployment{}, appsv1.StatefulSet{}, appsv1.DaemonSet{}, appsv1.ReplicaSet{}, batchv1.Job{}, batchv1.CronJob{},
		admissionv1.MutatingWebhookConfiguration{}, admissionv1.ValidatingWebhookConfiguration{},
	} {
		ty := reflect.TypeOf(kind)
		for _, field := range listFields(ty, ty.Name(), func(v any) any { return v }) {
			// Under any other key these would pair otherwise, or lack it. A list that is
			// replaced whole gets the commonest key, to show that it does not merge.
			key := cmp.Or(field.mergeKey, "name")
			earlier := []any{object{key: "a", "x": 1}, object{key: "b", "x": 1}}
			later := []any{object{key: "c"}, object{key: "b", "y": 2}}
			if !field.ofObjects {
				earlier, later = []any{"a", "b"}, []any{"c", "b"}
			}
			theirs, ours := patchBoth(t, kind, toJSON(field.wrap(earlier)), toJSON(field.wrap(later)))
			assert.JSONEq(t, theirs, ours, field.name)
			assert.Equal(t, field.merges, strings.Contains(ours, `"a"`), field.name)
			if field.merges {
				merging++
			} else {
				whole++
			}
		}
	}
	t.Logf("%d lists merge, and %d are replaced", merging, whole)
	assert.Greater(t, min(merging, whole), 200)
}

func TestThePresetAgreesWithKubernetes(t *testing.T) {
	m := manifests{Rand: rand.New(rand.NewPCG(1, 1)), directives: map[string]int{}}
	for range 1000 {
		for i, manifest := range []maker{m.deployment(), m.cronJob(), m.service()} {
			kind := []any{appsv1.Deployment{}, batchv1.CronJob{}, corev1.Service{}}[i]
			base := manifest(nil)
			patch := manifest(base)
			theirs, ours := patchBoth(t, kind, toJSON(base), toJSON(patch))
			require.JSONEq(t, theirs, ours, "%s\n%s", toJSON(base), toJSON(patch))
		}
	}
	assert.Greater(t, min(m.directives["delete"], m.directives["replace"]), 500)
}

// The manual lists these.
func TestHowKubernetesDiffers(t *testing.T) {
	env := func(variables string) string { return `{"containers": [{"name": "w", "env": [` + variables + `]}]}` }
	ports := func(ports string) string { return `{"containers": [{"name": "w", "ports": [` + ports + `]}]}` }
	for name, c := range map[string]struct{ base, patch, theirs, ours string }{
		"a port is its number and protocol": {
			ports(`{"containerPort": 53}`), ports(`{"containerPort": 53, "protocol": "UDP"}`),
			ports(`{"containerPort": 53, "protocol": "UDP"}`), ports(`{"containerPort": 53, "protocol": "UDP"}, {"containerPort": 53}`),
		},
		"a key that repeats in a patch": {
			env(`{"name": "B"}`), env(`{"name": "A", "value": "1"}, {"name": "A", "value": "2"}`),
			env(`{"name": "A", "value": "2"}, {"name": "B"}`), env(`{"name": "A", "value": "1"}, {"name": "A", "value": "2"}, {"name": "B"}`),
		},
		"a key that repeats in the base": {
			env(`{"name": "A"}, {"name": "B"}, {"name": "A"}`), env(`{"name": "C"}`),
			env(`{"name": "C"}, {"name": "A"}, {"name": "A"}, {"name": "B"}`), env(`{"name": "C"}, {"name": "A"}, {"name": "B"}, {"name": "A"}`),
		},
		"an object that is deleted":      {`{"nodeSelector": {"a": "1"}}`, `{"nodeSelector": {"$patch": "delete"}}`, `{"nodeSelector": {}}`, `{}`},
		"a null in a new element":        {env(`{"name": "A"}`), env(`{"name": "B", "value": null}`), env(`{"name": "B", "value": null}, {"name": "A"}`), env(`{"name": "B"}, {"name": "A"}`)},
		"a null in a new list":           {`{}`, `{"tolerations": [{"key": null}]}`, `{"tolerations": [{}]}`, `{"tolerations": [{"key": null}]}`},
		"a directive that meets nothing": {`{}`, `{"nodeSelector": {"$patch": "replace", "a": "1"}}`, `{}`, `{"nodeSelector": {"a": "1"}}`},
		"a pod spec that is under no key spec": {
			`{"imagePullSecrets": [{"name": "a"}]}`, `{"imagePullSecrets": [{"name": "b"}]}`,
			`{"imagePullSecrets": [{"name": "b"}, {"name": "a"}]}`, `{"imagePullSecrets": [{"name": "b"}]}`,
		},
	} {
		theirs, ours := patchBoth(t, corev1.PodSpec{}, c.base, c.patch)
		assert.JSONEq(t, c.theirs, theirs, name)
		assert.JSONEq(t, c.ours, ours, name)
	}
}

// BenchmarkKubernetes patches a Deployment of so many containers. Kubernetes ends with a
// text, and we with a value, which is what a configuration needs.
func BenchmarkKubernetes(b *testing.B) {
	for _, n := range []int{2, 200} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			base, patch := toJSON(deployment(n)), toJSON(deploymentPatch(n))
			theirs := contender{"strategicpatch", func() (cty.Value, error) {
				patched, err := strategicpatch.StrategicMergePatch([]byte(base), []byte(patch), appsv1.Deployment{})
				return cty.CapsuleVal(bytesType, &patched), err
			}}
			want := toValue(b, json.RawMessage(*theirs.result(b).EncapsulatedValue().(*[]byte)))
			theirs.time(b, func(got cty.Value) bool { return strings.Contains(string(*got.EncapsulatedValue().(*[]byte)), "app:2") })

			contender{"strategicpatch_decoded", func() (cty.Value, error) {
				patched, err := strategicpatch.StrategicMergePatch([]byte(base), []byte(patch), appsv1.Deployment{})
				if err != nil {
					return cty.NilVal, err
				}
				return ctystdlib.JSONDecode(cty.StringVal(string(patched)))
			}}.time(b, want.RawEquals)
			// This is what it costs us just to read the result into a value, with no merge at all.
			text := cty.StringVal(toJSON(ctyjson.SimpleJSONValue{Value: want}))
			contender{"decode_result", func() (cty.Value, error) { return function.JSONDecode(text) }}.time(b, want.RawEquals)

			v := vars{"base": cty.StringVal(base), "patch": cty.StringVal(patch)}
			ours(b, "hcl", `deepmergewith({ preset = "kubernetes", decode = "json" }, base, patch)`, v).time(b, want.RawEquals)
			contender{"direct", func() (cty.Value, error) { return function.DeepMergeWith(kubernetesPreset, v["base"], v["patch"]) }}.time(b, want.RawEquals)
		})
	}
}

// bytesType carries a peer's result at no cost to it.
var bytesType = cty.Capsule("bytes", reflect.TypeFor[[]byte]())
