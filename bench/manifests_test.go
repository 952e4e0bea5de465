package bench

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
)

// manifests makes random manifests, and patches for them. Kubernetes treats a directive or
// a null that meets nothing in ways of its own, so each here meets something.
type manifests struct {
	*rand.Rand
	directives map[string]int // how many of each there have been
}

// maker makes a value. In a patch it gets what the base has there, if anything.
type maker func(base any) any

type fields = map[string]maker

// steer now and then returns a directive for a value that meets one in the base.
func (m manifests) steer(base any, name string) object {
	if base == nil || m.IntN(5) > 0 {
		return nil
	}
	m.directives[name]++
	return object{"$patch": name}
}

// some makes an object with most of the fields.
func (m manifests) some(makers fields) maker {
	return func(base any) any {
		result := object{}
		earlier, _ := base.(object)
		for _, name := range slices.Sorted(maps.Keys(makers)) {
			roll := m.IntN(16)
			switch {
			case roll == 0 && earlier[name] != nil:
				result[name] = nil
			case roll < 14:
				result[name] = makers[name](earlier[name])
			}
		}
		return result
	}
}

func (m manifests) text(any) any { return words[m.IntN(3)] }

func (m manifests) texts(any) any {
	var texts []any
	for _, i := range m.Perm(4)[:1+m.IntN(4)] {
		texts = append(texts, words[i])
	}
	return texts
}

// whole makes a list of objects that a patch replaces.
func (m manifests) whole(any) any {
	return []any{object{"name": m.text(nil)}, object{"name": m.text(nil)}}
}

func (m manifests) labels(base any) any {
	labels := m.some(fields{"a": m.text, "b": m.text})
	replace := m.steer(base, "replace")
	if replace == nil {
		return labels(base)
	}
	maps.Copy(replace, labels(nil).(object))
	return replace
}

// keyed makes a list of some of the elements with those IDs, in any order.
func (m manifests) keyed(key string, ids []any, makers fields) maker {
	return func(base any) any {
		elements := []any{}
		if replace := m.steer(base, "replace"); replace != nil {
			elements = append(elements, replace)
			base = nil
		}
		earlier, _ := base.([]any)
		for _, i := range m.Perm(len(ids))[:1+m.IntN(len(ids))] {
			var partner any
			if at := slices.IndexFunc(earlier, func(e any) bool { return e.(object)[key] == ids[i] }); at >= 0 {
				partner = earlier[at]
			}
			element := m.steer(base, "delete")
			if element == nil {
				element = m.some(makers)(partner).(object)
			}
			element[key] = ids[i]
			elements = append(elements, element)
		}
		return elements
	}
}

var someNames = []any{"a", "b", "c", "d", "e"}

func (m manifests) metadata() maker {
	return m.some(fields{
		"labels": m.labels, "finalizers": m.texts, "ownerReferences": m.keyed("uid", someNames[:2], fields{"name": m.text}),
	})
}

func (m manifests) podTemplate() maker {
	containers := m.keyed("name", someNames[:3], fields{
		"image": m.text, "args": m.texts, "envFrom": m.whole,
		"env":           m.keyed("name", someNames, fields{"value": m.text}),
		"ports":         m.keyed("containerPort", []any{80, 443, 53}, fields{"name": m.text}),
		"volumeMounts":  m.keyed("mountPath", someNames[:3], fields{"name": m.text}),
		"livenessProbe": m.some(fields{"httpGet": m.some(fields{"path": m.text, "httpHeaders": m.whole})}),
	})
	return m.some(fields{"metadata": m.metadata(), "spec": m.some(fields{
		"containers": containers, "initContainers": containers, "nodeSelector": m.labels, "tolerations": m.whole,
		"imagePullSecrets": m.keyed("name", someNames[:3], nil),
		"volumes":          m.keyed("name", someNames[:3], fields{"configMap": m.some(fields{"name": m.text, "items": m.whole})}),
	})})
}

func (m manifests) deployment() maker {
	return m.some(fields{"metadata": m.metadata(), "spec": m.some(fields{
		"template": m.podTemplate(), "selector": m.some(fields{"matchLabels": m.labels, "matchExpressions": m.whole}),
	})})
}

func (m manifests) cronJob() maker {
	job := m.some(fields{"metadata": m.metadata(), "spec": m.some(fields{"template": m.podTemplate()})})
	return m.some(fields{"metadata": m.metadata(), "spec": m.some(fields{"schedule": m.text, "jobTemplate": job})})
}

func (m manifests) service() maker {
	return m.some(fields{"metadata": m.metadata(), "spec": m.some(fields{
		"selector": m.labels, "externalIPs": m.texts, "ports": m.keyed("port", []any{80, 443, 53, 22}, fields{"name": m.text}),
	})})
}

// deployment returns an ordinary one of n containers.
func deployment(n int) object {
	var containers, volumes []any
	for i := range n {
		name := "app-" + strconv.Itoa(i)
		var env []any
		for j := range 8 {
			env = append(env, object{"name": "SETTING_" + strconv.Itoa(j), "value": words[j]})
		}
		containers = append(containers, object{
			"name": name, "image": "example/app:1", "args": []any{"--port", "8080"}, "env": env,
			"ports":         []any{object{"containerPort": 8080, "name": "http"}},
			"volumeMounts":  []any{object{"name": name, "mountPath": "/etc/app"}},
			"resources":     object{"limits": object{"cpu": "1", "memory": "1Gi"}, "requests": object{"cpu": "100m"}},
			"livenessProbe": object{"httpGet": object{"path": "/healthz", "port": "http"}, "periodSeconds": 10},
		})
		volumes = append(volumes, object{"name": name, "configMap": object{"name": name}})
	}
	labels := object{"app": "shop", "tier": "web"}
	return object{
		"apiVersion": "apps/v1", "kind": "Deployment", "metadata": object{"name": "shop", "labels": labels},
		"spec": object{"replicas": 1, "selector": object{"matchLabels": labels}, "template": object{
			"metadata": object{"labels": labels}, "spec": object{"containers": containers, "volumes": volumes},
		}},
	}
}

// deploymentPatch returns an overlay for that, which changes every other container.
func deploymentPatch(n int) object {
	var containers []any
	for i := 0; i < n; i += 2 {
		containers = append(containers, object{
			"name": "app-" + strconv.Itoa(i), "image": "example/app:2", "resources": object{"limits": object{"memory": "2Gi"}},
			"env": []any{
				object{"name": "REGION", "value": "eu"}, object{"name": "SETTING_3", "value": "on"}, object{"name": "SETTING_5", "$patch": "delete"},
			},
		})
	}
	return object{
		"metadata": object{"labels": object{"environment": "production"}},
		"spec":     object{"replicas": 6, "template": object{"spec": object{"containers": containers}}},
	}
}
