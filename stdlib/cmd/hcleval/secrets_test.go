package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const secretVariables = `
variable "word" {
  default   = "swordfish"
  sensitive = true
}
variable "object" {
  default   = { swordfish = "swordfish" }
  sensitive = true
}
variable "later" {
  type = string
}
`

func TestResultsHideSecrets(t *testing.T) {
	config := writeFile(t, "main.hcl", secretVariables)
	for _, expr := range []string{
		`var.word`, `"a-${var.word}"`, `{ a = [var.word], b = var.later }`, `[var.object]`, `tolist([var.object])`,
		`{ (var.word) = 1 }`, `flattenobjects({ a = var.object })`, `yamldecode("${var.word}: 1")`, `mergeconflicts({}, var.object, { swordfish = 1 })`,
	} {
		text := succeed(t, "-plan", "-e", expr, config)
		assert.Contains(t, text, "(sensitive value)", expr)
		assert.NotContains(t, text, "swordfish", expr)

		json := succeed(t, "-plan", "-json", "-e", expr, config)
		assert.Contains(t, json, `"sensitive": true`, expr)
		assert.NotContains(t, json, "swordfish", expr)
	}
}

func TestDiagnosticsHideSecrets(t *testing.T) {
	for name, c := range map[string]struct {
		config string
		args   []string
	}{
		"a function that quotes its argument": {secretVariables, []string{"-e", `tonumber(var.word)`}},
		"the same, inside try":                {secretVariables, []string{"-e", `try(parseint(var.word, 10))`}},
		"a path":                              {secretVariables, []string{"-e", `file(var.word)`}},
		"a YAML anchor":                       {secretVariables, []string{"-e", `yamldecode("*${var.word}")`}},
		"a repeated key":                      {secretVariables, []string{"-e", `{ for i in [1, 2] : var.word => i }`}},
		"a loop variable":                     {secretVariables, []string{"-e", `[for k, v in var.object : v + 1]`}},
		"our own function in a loop":          {secretVariables, []string{"-e", `[for k, v in var.object : deepmergewith({ (k) = 1 })]`}},
		"a loop in a template":                {secretVariables, []string{"-e", `"%{for k, v in var.object}${tonumber(k)}%{endfor}"`}},
		"a literal in the snippet":            {"", []string{"-e", `mergeall(sensitive("swordfish"))`}},
		"a literal before a syntax error":     {"", []string{"-e", `[sensitive(upper("swordfish")) 1]`}},
		"a default of the wrong type":         {"variable \"v\" {\n type = map(number)\n default = { swordfish = [] }\n sensitive = true\n}", nil},
		"a default that fails":                {"variable \"v\" {\n default = tonumber(\"swordfish\")\n sensitive = true\n}", nil},
		"a default with a syntax error":       {"variable \"v\" {\n default = \"swordfish\n sensitive = true\n}", nil},
		"a default in single quotes":          {"variable \"v\" {\n default = 'swordfish'\n sensitive = true\n}", nil},
		"a default that holds a directive":    {"variable \"v\" {\n sensitive = true\n default = \"a%{swordfish}\"\n}", nil},
		"a misspelt default":                  {"variable \"v\" {\n dfault = \"swordfish\"\n sensitive = true\n}", nil},
		"a literal that holds a directive":    {"", []string{"-e", `sensitive /* c */ ("a%{swordfish}")`}},
		"a loop in a loop":                    {secretVariables, []string{"-e", `[for o in [var.object] : [for k, v in o : deepmergewith({ (k) = 1 })]]`}},
		"a -var that does not parse":          {"variable \"v\" {\n type = any\n sensitive = true\n}", []string{"-var", "v=swordfish"}},
		"a -var without a name":               {"", []string{"-var", "swordfish", "-e", "1"}},
	} {
		t.Run(name, func(t *testing.T) {
			stderr := failWith(t, append(withConfig(t, c.config, c.args), "-plan")...)
			assert.Contains(t, stderr, "Error: ")
			assert.NotContains(t, stderr, "swordfish")
		})
	}
}

func TestDiagnosticsKeepWhatIsSafe(t *testing.T) {
	config := writeFile(t, "main.hcl", secretVariables)
	assert.Contains(t, failWith(t, "-plan", config, "-e", `[var.word, tonumber("x")]`), `cannot convert "x"`)
	assert.Contains(t, failWith(t, "-plan", config, "-e", `uper(var.word)`), `Did you mean "upper"?`)
	assert.Contains(t, failWith(t, "-plan", config, "-e", `[for v in [var.word] : deepmergewith({ lists = "apend" })]`), `not "apend"`)
	assert.Contains(t, failWith(t, writeFile(t, "broken.hcl", secretVariables+"locals {\n  a = 'x'\n}")), "a = 'x'")
	assert.Contains(t, failWith(t, "-plan", config, "-e", `mergejson([var.word])`), "at [0]: line 1, column 1")
	assert.Contains(t, failWith(t, "-plan", config, "-e", `mergeall([for k, v in var.object : v])`), "at [0]: expected a map")
}
