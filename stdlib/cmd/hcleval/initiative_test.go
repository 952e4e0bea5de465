package main

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var policyFolder = flag.String("policies", examples+"/initiative/policies", "a `folder` of Azure policy definitions to build an initiative from")

type parameters = map[string]map[string]json.RawMessage

// initiative is a policy set definition.
type initiative struct {
	Properties struct {
		Parameters        parameters
		PolicyDefinitions []struct {
			PolicyDefinitionID string
			Parameters         map[string]struct{ Value string }
		}
	}
}

func buildInitiative(t *testing.T, folder string) (built initiative) {
	t.Helper()
	text := succeed(t, "-var", "folder="+folder, "-raw", "-e", "jsonencode(local.initiative)", examples+"/initiative")
	require.NoError(t, json.Unmarshal([]byte(text), &built))
	return built
}

// substance writes a definition without its metadata, in one spelling.
func substance(t *testing.T, definition map[string]json.RawMessage) string {
	fields := map[string]any{}
	for name, text := range definition {
		var field any
		require.NoError(t, json.Unmarshal(text, &field))
		if !strings.EqualFold(name, "metadata") {
			fields[name] = field
		}
	}
	text, err := json.Marshal(fields)
	require.NoError(t, err)
	return string(text)
}

func policyFiles(t *testing.T) (paths []string) {
	paths, err := doublestar.FilepathGlob(*policyFolder + "/**/*.json")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	return paths
}

// Each policy is there under its ID, its references lead back to its own definitions,
// and there is one parameter for each variant.
func TestInitiativeHasEachVariantOnce(t *testing.T) {
	built := buildInitiative(t, *policyFolder).Properties
	references := map[string]map[string]struct{ Value string }{}
	for _, member := range built.PolicyDefinitions {
		references[member.PolicyDefinitionID] = member.Parameters
	}
	require.Len(t, references, len(built.PolicyDefinitions), "an ID repeats")

	ids, variants, definitions := map[string]bool{}, map[string]bool{}, 0
	for _, path := range policyFiles(t) {
		var policy struct {
			ID         string
			Properties struct{ Parameters parameters }
		}
		require.NoError(t, json.Unmarshal([]byte(read(t, path)), &policy))
		require.Contains(t, references, policy.ID)
		require.Len(t, references[policy.ID], len(policy.Properties.Parameters))
		ids[policy.ID] = true
		for name, definition := range policy.Properties.Parameters {
			shared := strings.TrimSuffix(strings.TrimPrefix(references[policy.ID][name].Value, "[parameters('"), "')]")
			require.Equal(t, substance(t, definition), substance(t, built.Parameters[shared]), "%s in %s", name, path)
			variants[strings.ToLower(name)+substance(t, definition)] = true
			definitions++
		}
	}
	assert.Len(t, references, len(ids))
	assert.Len(t, built.Parameters, len(variants))
	assert.Less(t, len(variants), definitions, "nothing is shared")
	t.Logf("%d policies, with %d definitions in %d parameters", len(ids), definitions, len(variants))
}

// Whichever policies there are, and in whatever order, a policy has the same names.
func TestInitiativeNamesDependOnContentAlone(t *testing.T) {
	whole, paths := buildInitiative(t, *policyFolder).Properties, policyFiles(t)
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 6 {
		folder := t.TempDir()
		for i, at := range random.Perm(len(paths))[:max(1, len(paths)*(round+1)/6)] {
			require.NoError(t, os.WriteFile(filepath.Join(folder, strconv.Itoa(i)+".json"), []byte(read(t, paths[at])), 0o600))
		}
		part := buildInitiative(t, folder).Properties
		assert.Subset(t, whole.PolicyDefinitions, part.PolicyDefinitions)
		for name, definition := range part.Parameters {
			assert.Equal(t, substance(t, whole.Parameters[name]), substance(t, definition), name)
		}
		if len(part.PolicyDefinitions) == len(whole.PolicyDefinitions) {
			assert.Equal(t, whole, part, "the order has changed the result")
		}
	}
}

func TestInitiativeNamesABadFile(t *testing.T) {
	folder := filepath.Dir(writeFile(t, "a.json", `{"id": "x", "Properties": {"Parameters": {"p": {"type": "String"}}}}`))
	for text, want := range map[string]string{
		`{"id": "y", "properties": {},}`: `in source "b.json": line 1, column 29: invalid JSON: a trailing comma`,
		`{"id": "x", "properties": {}}`:  `sources "a.json" and "b.json" conflict`,
		`{"properties": {}}`:             `b.json has neither an id nor a name`,
	} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, "b.json"), []byte(text), 0o600))
		assert.Contains(t, failWith(t, "-var", "folder="+folder, examples+"/initiative"), want)
	}
}

func TestInitiativeTakesCustomPoliciesThatHaveNoID(t *testing.T) {
	folder := filepath.Dir(writeFile(t, "a.json", `{"name": "deny-ip", "properties": {"parameters": {"p": {"type": "String"}}}}`))
	built := buildInitiative(t, folder).Properties
	require.Len(t, built.PolicyDefinitions, 1)
	assert.Equal(t,
		"/providers/Microsoft.Management/managementGroups/YOUR_MANAGEMENT_GROUP/providers/Microsoft.Authorization/policyDefinitions/deny-ip",
		built.PolicyDefinitions[0].PolicyDefinitionID)
	assert.Len(t, built.Parameters, 1)
}

func TestInitiativeFindsParametersOutsideProperties(t *testing.T) {
	folder := filepath.Dir(writeFile(t, "A.JSON", `{"id": "x", "parameters": {"p": {"type": "String"}}}`))
	assert.Len(t, buildInitiative(t, folder).Properties.Parameters, 1)
}
