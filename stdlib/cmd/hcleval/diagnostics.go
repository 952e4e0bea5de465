package main

import (
	"fmt"
	"io"
	"regexp"

	"github.com/hashicorp/hcl/v2"
)

// errorAt returns an error that may quote the input.
func errorAt(subject *hcl.Range, summary, format string, args ...any) *hcl.Diagnostic {
	return &hcl.Diagnostic{Severity: hcl.DiagError, Subject: subject, Summary: summary, Detail: fmt.Sprintf(format, args...)}
}

// safeErrorAt returns one that holds nothing of the input but the names of files and
// of definitions.
func safeErrorAt(subject *hcl.Range, summary, format string, args ...any) *hcl.Diagnostic {
	diag := errorAt(subject, summary, format, args...)
	diag.Extra = safe{}
	return diag
}

// goPanic is how go-cty reports a function that panics, as pow does for a NaN.
var goPanic = regexp.MustCompile(`panic in function implementation: .*\ngoroutine .*\n(?:.+\n\t.+\n|\.\.\..*\n)*`)

// writeDiagnostics writes each once, since an error in a for expression comes once
// for each element.
func writeDiagnostics(w io.Writer, diags hcl.Diagnostics, files map[string]*hcl.File, hiding bool) error {
	writer, seen := hcl.NewDiagnosticTextWriter(w, files, 0, false), map[string]bool{}
	for _, diag := range diags {
		if diag.Detail = goPanic.ReplaceAllString(diag.Detail, "it has no result for these arguments"); hiding {
			diag = hide(diag)
		}
		if text := diag.Error(); !seen[text] {
			seen[text] = true
			if err := writer.WriteDiagnostic(diag); err != nil {
				return err
			}
		}
	}
	return nil
}
