package main

import (
	"fmt"
	"io"
	"regexp"

	"github.com/hashicorp/hcl/v2"
)

// errorAt returns an error that may quote the input.
func errorAt(subject *hcl.Range, summary, format string, args ...any) *hcl.Diagnostic {
	return &hcl.Diagnostic{
		Severity: hcl.DiagError,
		Subject:  subject,
		Summary:  summary,
		Detail:   fmt.Sprintf(format, args...),
	}
}

// safeErrorAt returns an error that holds nothing of the input but the names of
// files and of definitions, and so is never hidden.
func safeErrorAt(subject *hcl.Range, summary, format string, args ...any) *hcl.Diagnostic {
	diag := errorAt(subject, summary, format, args...)
	diag.Extra = safe{}
	return diag
}

// goPanic is how go-cty reports a function that panics, as pow does for a NaN.
var goPanic = regexp.MustCompile(`panic in function implementation: .*\ngoroutine .*\n(?:.+\n\t.+\n|\.\.\..*\n)*`)

// writeDiagnostics writes each distinct diagnostic once, since an error in a for
// expression is repeated for each element.
func writeDiagnostics(w io.Writer, diags hcl.Diagnostics, files map[string]*hcl.File, hiding bool) error {
	writer := hcl.NewDiagnosticTextWriter(w, files, 0, false)
	seen := map[string]bool{}
	for _, diag := range diags {
		diag.Detail = goPanic.ReplaceAllString(diag.Detail, "it has no result for these arguments")
		if hiding {
			diag = hide(diag)
		}
		text := diag.Error()
		if seen[text] {
			continue
		}
		seen[text] = true
		if err := writer.WriteDiagnostic(diag); err != nil {
			return err
		}
	}
	return nil
}
