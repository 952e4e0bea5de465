package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	saves := map[string]func(string) string{
		"clean":             func(s string) string { return s },
		"byte order mark":   func(s string) string { return "\ufeff" + s },
		"CRLF":              func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"no final newline":  strings.TrimSpace,
		"blank lines":       func(s string) string { return "\ufeff\n" + s + "\n \n" },
		"indented":          func(s string) string { return "  " + strings.ReplaceAll(s, "\n", "\n  ") },
		"decomposed accent": norm.NFD.String,
		"UTF-16": func(s string) string {
			encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			require.NoError(t, err)
			return encoded
		},
	}
	want := succeed(t, "-e", `{ "é" = ["Zürich", 9007199254740993] }`)
	for name, save := range saves {
		t.Run(name, func(t *testing.T) {
			json := writeFile(t, "a.json", save("{\n\t\"é\": [\"Zürich\", 9007199254740993]\n}\n"))
			assert.Equal(t, want, succeed(t, "-e", fmt.Sprintf("jsondecode(file(%q))", json)))
			assert.Equal(t, want, succeed(t, "-e", fmt.Sprintf("mergejson(file(%q))", json)))

			yaml := writeFile(t, "a.yaml", save("é:\n  - Zürich\n  - 9007199254740993\n"))
			assert.Equal(t, want, succeed(t, "-e", fmt.Sprintf("yamldecode(file(%q))", yaml)))

			hcl := writeFile(t, "a.hcl", save("locals {\n  a = { \"é\" = [\"Zürich\", 9007199254740993] }\n}\n"))
			assert.Equal(t, want, succeed(t, "-e", "local.a", hcl))

			lines := writeFile(t, "a.jsonl", save(`{"parameters": ""}`+"\n"+`{"parameters": "{\"é\": [\"Zürich\", 9007199254740993]}"}`+"\n"))
			assert.Equal(t, want, succeed(t, "-e", "local.parameters", "-var", "definitions="+lines, examples+"/policies"))
		})
	}
}

func TestFileInALegacyEncodingIsRefused(t *testing.T) {
	path := writeFile(t, "a.json", "{\n\"city\": \"Z\xfcrich\"}")
	assert.Contains(t, failWith(t, "-e", fmt.Sprintf("file(%q)", path)), "a.json is not UTF-8 at line 2")
}

func TestFileSetRefusesANameThatWouldNotFindItsFile(t *testing.T) {
	folder := filepath.Dir(writeFile(t, "cafe\u0301.json", "{}"))
	if _, err := os.Stat(filepath.Join(folder, "caf\u00e9.json")); err == nil {
		t.Skip("this file system takes either form")
	}
	assert.Contains(t, failWith(t, "-var", "folder="+folder, "-e", `fileset(var.folder, "*")`), "decomposed accents")
}
