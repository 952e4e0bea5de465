package main

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ctymerge/go-cty-merge/function"
)

type mark string

const sensitive mark = "sensitive"

// censor takes out of the diagnostics of expr whatever could show a sensitive
// value: the list of the variables involved, and the detail. HCL and most
// functions quote values in their errors, marked or not.
func censor(diags hcl.Diagnostics, expr hcl.Expression, ctx *hcl.EvalContext) {
	secrets, loops := findSecrets(expr, ctx)
	if len(secrets) == 0 {
		return
	}
	for _, diag := range diags {
		diag.Expression, diag.EvalContext = nil, nil
		region := *cmp.Or(diag.Context, diag.Subject, expr.Range().Ptr())
		involved, marksKept := slices.ContainsFunc(secrets, region.Overlaps), true
		for _, loop := range loops { // from the outside in
			if loop.Range().ContainsOffset(region.Start.Byte) && (involved || slices.ContainsFunc(secrets, loop.CollExpr.Range().Overlaps)) {
				// A for expression takes the marks off what it loops over, and
				// then not even our own functions know what to hide.
				collection, errs := loop.CollExpr.Value(ctx)
				involved, marksKept = true, marksKept && !errs.HasErrors() && !collection.IsMarked()
			}
		}
		if involved && !slices.Contains(aboutTheCall, diag.Summary) && (!marksKept || !hidesSecrets(diag)) {
			withhold(diag)
		}
	}
}

// aboutTheCall holds the summaries of errors that say nothing of any value.
var aboutTheCall = []string{"Call to unknown function", "Not enough function arguments", "Too many function arguments"}

// findSecrets returns where sensitive values enter expr, and its for expressions.
func findSecrets(expr hcl.Expression, ctx *hcl.EvalContext) (secrets []hcl.Range, loops []*hclsyntax.ForExpr) {
	for _, reference := range expr.Variables() {
		if v, diags := reference.TraverseAbs(ctx); !diags.HasErrors() {
			if r, err := newResult("", v); r.sensitive || err != nil {
				secrets = append(secrets, reference.SourceRange())
			}
		}
	}
	_ = hclsyntax.VisitAll(expr.(hclsyntax.Expression), func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.FunctionCallExpr:
			if node.Name == string(sensitive) {
				secrets = append(secrets, node.Range())
			}
		case *hclsyntax.ForExpr:
			loops = append(loops, node)
		}
		return nil
	})
	return secrets, loops
}

// hidesSecrets reports whether a diagnostic is the error of a function that
// never shows a marked value.
func hidesSecrets(diag *hcl.Diagnostic) bool {
	call, ok := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](diag)
	return ok && (call.CalledFunctionName() == "merge" ||
		slices.ContainsFunc(function.Declarations(), func(d function.Declaration) bool { return d.Name == call.CalledFunctionName() }))
}

func withhold(diag *hcl.Diagnostic) {
	diag.Expression, diag.EvalContext = nil, nil
	diag.Detail = "The details are left out, because they could show a sensitive value."
}
