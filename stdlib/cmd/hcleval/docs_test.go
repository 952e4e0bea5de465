package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// In the manual, a block of HCL is either a whole file, or expressions that are
// each followed by a comment: "# => value" or "# error: message".
var (
	hclBlock = regexp.MustCompile("(?s)```hcl\n(.*?)```")
	example  = regexp.MustCompile(`(?s)(.*?)# (=>|error:) ([^\n]*\n(?:#  [^\n]*\n)*)`)
)

// unknowns are the variables that the manual's examples take to be unknown.
const unknowns = `
variable "id" { type = string }
variable "tags" { type = map(string) }
variable "size" { type = object({ cpu = number }) }
variable "anything" {}
`

var placeholders = strings.NewReplacer("(sensitive value)", "sensitive(0)", "(known after apply)", "var.anything", "\n#", "\n")

func TestManualExamples(t *testing.T) {
	pages, err := filepath.Glob(root + "/docs/*.md")
	require.NoError(t, err)
	config := writeFile(t, "unknowns.hcl", unknowns)
	checked := 0
	for _, page := range append(pages, root+"/README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			for _, block := range hclBlock.FindAllStringSubmatch(read(t, page), -1) {
				checked++
				if !example.MatchString(block[1]) {
					assert.NotEmpty(t, succeed(t, "-plan", writeFile(t, "main.hcl", block[1])))
					continue
				}
				require.Empty(t, example.ReplaceAllString(block[1], ""), "an expression has no result")
				for _, match := range example.FindAllStringSubmatch(block[1], -1) {
					expr, want := match[1], placeholders.Replace(match[3])
					if match[2] == "=>" {
						assert.Equal(t, succeed(t, "-plan", config, "-e", want), succeed(t, "-plan", config, "-e", expr), expr)
					} else {
						assert.Contains(t, failWith(t, "-plan", config, "-e", expr), strings.TrimSpace(match[3]))
					}
				}
			}
		})
	}
	assert.NotZero(t, checked)
}
