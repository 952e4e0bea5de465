package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func hcleval(args ...string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	status = run(args, &out, &errs)
	return out.String(), errs.String(), status
}

// succeed returns what a run prints, which must be no error.
func succeed(t require.TestingT, args ...string) string {
	stdout, stderr, status := hcleval(args...)
	require.Empty(t, stderr)
	require.Zero(t, status)
	return stdout
}

// failWith returns the diagnostics of a run, which must print nothing else.
func failWith(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr, status := hcleval(args...)
	require.Empty(t, stdout)
	require.Equal(t, 1, status)
	return stderr
}

// writeFile returns the path of a new file, with forward slashes.
func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return filepath.ToSlash(path)
}

func withConfig(t *testing.T, config string, args []string) []string {
	t.Helper()
	if config == "" {
		return args
	}
	return append([]string{writeFile(t, "main.hcl", config)}, args...)
}

func TestResults(t *testing.T) {
	for name, c := range map[string]struct {
		config string
		args   []string
		want   string
	}{
		"an expression without files": {"", []string{"-e", `mergeall([{ a = 1 }], { "b c" = [] })`}, "{\n  a = 1\n  \"b c\" = []\n}\n"},
		"a variable without files":    {"", []string{"-var", "x=a=b", "-e", "var.x"}, "\"a=b\"\n"},
		"an expression with files":    {"locals { a = 2 }", []string{"-e", "local.a * 2"}, "4\n"},
		"locals in any order": {
			"output \"z\" { value = local.a }\nlocals { a = local[\"b\"] + 1 }\nlocals { b = 1 }\noutput \"y\" { value = 0.5 }",
			nil, "y = 0.5\nz = 2\n",
		},
		"the last -var wins over the default": {`variable "x" { default = 1 }`, []string{"-var", "x=2", "-var", "x=3", "-e", "var.x"}, "\"3\"\n"},
		"a typed variable is converted":       {`variable "x" { type = number }`, []string{"-var", "x=2", "-e", "var.x"}, "2\n"},
		"a collection is written in HCL": {
			`variable "x" { type = list(object({ a = optional(number, 7) })) }`, []string{"-var", "x=[{}]", "-e", "var.x[0].a"}, "7\n",
		},
		"-plan leaves a variable unknown": {
			`variable "id" { type = string }`, []string{"-plan", "-e", "deepmerge({ a = 1 }, { id = var.id })"},
			"{\n  a = 1\n  id = (known after apply)\n}\n",
		},
		"a sensitive output":              {"output \"o\" {\n  value = 1\n  sensitive = true\n}", nil, "o = (sensitive value)\n"},
		"a YAML block scalar is a string": {"", []string{"-e", `yamldecode("|-\n  12\n")`}, "\"12\"\n"},
		"YAML with only comments is null": {"", []string{"-e", `[yamldecode("# later\n"), yamldecode("")]`}, "[\n  null,\n  null,\n]\n"},
		"a whole number keeps its digits": {"", []string{"-e", `pow(2, 70)`}, "1180591620717411303424\n"},
		"a key with a byte order mark":    {"", []string{"-e", `{ "\ufeffa" = 1 }`}, "{\n  \"\\ufeffa\" = 1\n}\n"},
		"a heredoc":                       {"", []string{"-e", "<<E\na\nE"}, "\"a\\n\"\n"},
		"fileset":                         {"locals {}", []string{"-e", `fileset(".", "main*.go")`}, "[\n  \"main.go\",\n  \"main_test.go\",\n]\n"},
		"json": {
			`output "o" { value = toset([1]) }`, []string{"-json"},
			"{\n  \"o\": {\n    \"sensitive\": false,\n    \"type\": [\n      \"set\",\n      \"number\"\n    ],\n    \"value\": [\n      1\n    ]\n  }\n}\n",
		},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, succeed(t, withConfig(t, c.config, c.args)...)) })
	}
}

func TestErrors(t *testing.T) {
	for name, c := range map[string]struct {
		config string
		args   []string
		want   string
	}{
		"no arguments":                   {"", nil, "Usage: hcleval"},
		"a missing file":                 {"", []string{"nowhere.hcl"}, "nowhere.hcl: no such file"},
		"a directory without HCL":        {"", []string{"."}, "has no .hcl files"},
		"a syntax error":                 {"locals {\n  a = = 1\n}", nil, "   2:   a = = 1"},
		"an empty expression":            {"", []string{"-e", ""}, "Missing expression"},
		"a cycle":                        {"locals {\n  a = local.b\n  b = local.c\n  c = local.b\n}", nil, "local.b, local.c, local.b."},
		"a local defined twice":          {"locals { a = 1 }\nlocals { a = 2 }", nil, `"a" is already defined`},
		"an undefined local":             {"", []string{"-e", "local.nope"}, "Nothing defines local.nope."},
		"a variable with no value":       {`variable "x" {}`, nil, `Set "x" with -var x=VALUE`},
		"an undeclared -var":             {"locals {}", []string{"-var", "x=1"}, `a -var for "x"`},
		"a -var of the wrong type":       {`variable "x" { type = number }`, []string{"-var", "x=a"}, "a number is required"},
		"an error in a loop, once":       {"", []string{"-e", `[for i in [1, 2] : mergeall(1)]`}, "found a number"},
		"an expression that stops short": {"", []string{"-e", "1 +"}, "line 1"},
		"YAML indented with tabs":        {"", []string{"-e", `yamldecode("a:\n\tb: 1")`}, "line 2, column 1: found character that cannot start any token, such as a tab"},
		"a bad source":                   {"", []string{"-e", `mergeall([{}, "x"])`}, "1: mergeall([{}, \"x\"])\n\nInvalid value for \"sources\" parameter: at [1]"},
		"a number too long":              {"", []string{"-e", "1e99999999"}, "limit of 10,000 digits"},
		"infinity":                       {"", []string{"-json", "-e", "1/0"}, "infinite"},
	} {
		t.Run(name, func(t *testing.T) {
			stderr := failWith(t, withConfig(t, c.config, c.args)...)
			assert.Contains(t, stderr, c.want)
			assert.LessOrEqual(t, strings.Count(stderr, "Error: "), 1, stderr)
		})
	}
}

func TestValueThatSharesStructureMeetsTheLimit(t *testing.T) {
	yaml := "k0: &k0 [x, x]\n"
	for i := 1; i <= 40; i++ {
		yaml += fmt.Sprintf("k%d: &k%[1]d [*k%d, *k%[2]d]\n", i, i-1)
	}
	assert.Contains(t, failWith(t, "-e", fmt.Sprintf("yamldecode(file(%q))", writeFile(t, "big.yaml", yaml))), "limit of 5,000,000 values")

	locals := "locals { k0 = 1 }\n"
	for i := 1; i <= 40; i++ {
		locals += fmt.Sprintf("locals { k%d = [local.k%d, local.k%[2]d] }\n", i, i-1)
	}
	assert.Contains(t, failWith(t, "-e", "local.k40", writeFile(t, "big.hcl", locals)), "limit of 5,000,000 values")
}

func TestHiddenFilesAreSkipped(t *testing.T) {
	dir := filepath.Dir(writeFile(t, ".terraform.lock.hcl", `provider "x" {}`))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.hcl"), []byte(`output "o" { value = 1 }`), 0o600))
	assert.Equal(t, "o = 1\n", succeed(t, dir))
}
