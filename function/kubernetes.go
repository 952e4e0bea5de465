package function

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/keyed"
	"github.com/ctymerge/go-cty-merge/function/internal/paths"
)

// kubernetes is a strategic merge patch for the workloads, Services, ServiceAccounts,
// webhook configurations and all metadata. A test in bench holds this table to the struct
// tags of k8s.io/api.
var kubernetes = &preset{
	nulls:      NullsDelete,
	order:      OrderLater,
	directives: true,
	lists: []presetList{
		{"**.metadata.finalizers", nil},
		{"**.metadata.ownerReferences", byName("uid")},

		{"**.containers", byName("name")},
		{"**.containers.*.env", byName("name")},
		{"**.containers.*.ports", byPort("containerPort")},
		{"**.containers.*.volumeDevices", byName("devicePath")},
		{"**.containers.*.volumeMounts", byName("mountPath")},
		{"**.initContainers", byName("name")},
		{"**.initContainers.*.env", byName("name")},
		{"**.initContainers.*.ports", byPort("containerPort")},
		{"**.initContainers.*.volumeDevices", byName("devicePath")},
		{"**.initContainers.*.volumeMounts", byName("mountPath")},
		{"**.ephemeralContainers", byName("name")},
		{"**.ephemeralContainers.*.env", byName("name")},
		{"**.ephemeralContainers.*.ports", byPort("containerPort")},
		{"**.ephemeralContainers.*.volumeDevices", byName("devicePath")},
		{"**.ephemeralContainers.*.volumeMounts", byName("mountPath")},

		{"**.evictionResponders", byName("name")},
		{"**.hostAliases", byName("ip")},
		{"**.resourceClaims", byName("name")},
		{"**.schedulingGates", byName("name")},
		{"**.topologySpreadConstraints", byName("topologyKey")},
		{"**.volumes", byName("name")},
		{"**.spec.imagePullSecrets", byName("name")}, // a ServiceAccount's are replaced whole

		{"**.spec.ports", byPort("port")},
		{"**.secrets", byName("name")},
		{"**.webhooks", byName("name")},
		{"**.webhooks.*.matchConditions", byName("name")},

		{"**.status.conditions", byName("type")},
		{"**.status.hostIPs", byName("ip")},
		{"**.status.podIPs", byName("ip")},
		{"**.status.resourceClaimStatuses", byName("name")},
		{"**.status.nodeAllocatableResourceClaimStatuses", byName("resourceClaimName")},
		{"**.status.nodeAllocatableResourceClaimStatuses.*.mapping", byName("name")},
		{"**.status.nodeAllocatableResourceClaimStatuses.*.overhead", byName("name")},
	},
}

// byPort returns the key of a port. Kubernetes' own patch goes by the number alone, and so
// confuses the two ports of a server that speaks both TCP and UDP.
func byPort(number string) keyed.Key {
	protocol := paths.ParseKey("protocol")
	protocol.Default = cty.StringVal("TCP")
	return keyed.Key{paths.ParseKey(number), protocol}
}
