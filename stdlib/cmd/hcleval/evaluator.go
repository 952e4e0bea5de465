package main

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ctymerge/go-cty-merge/stdlib"
)

// evaluator works out each definition once, when it is first referred to.
type evaluator struct {
	*config
	functions map[string]function.Function
	values    map[*definition]cty.Value
	pending   []*definition // the locals that are waiting for one another
	diags     hcl.Diagnostics
}

func newEvaluator(c *config) *evaluator {
	functions := stdlib.NewEvalContext().Functions
	maps.Copy(functions, extraFunctions())
	return &evaluator{config: c, functions: functions, values: map[*definition]cty.Value{}}
}

// results evaluates all the locals, and then the outputs in order of name.
func (e *evaluator) results(outputs map[string]*definition) (results []result) {
	for _, name := range slices.Sorted(maps.Keys(e.locals)) {
		e.valueOf(e.locals[name])
	}
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		output := outputs[name]
		v := e.valueOf(output)
		if output.sensitive {
			v = v.Mark(sensitive)
		}
		r, err := newResult(name, v)
		if err != nil {
			e.fail(&output.where, "Cannot print a value", "It %s.", err)
		}
		results = append(results, r)
	}
	return results
}

// valueOf returns the value of a definition. After an error that is unknown,
// so that whatever depends on it adds no errors of its own.
func (e *evaluator) valueOf(d *definition) cty.Value {
	if v, started := e.values[d]; started {
		if v == cty.NilVal {
			e.failCycle(d)
			return cty.DynamicVal
		}
		return v
	}
	e.values[d], e.pending = cty.NilVal, append(e.pending, d)
	scope := pathOf(d)
	referred := map[string]map[string]cty.Value{"var": {}, "local": {}}
	sound := true
	for _, reference := range d.expr.Variables() {
		if values, ours := referred[reference.RootName()]; ours {
			if target := e.resolve(reference); target != nil {
				values[target.name] = e.valueOf(target)
			} else {
				sound = false
			}
		}
	}
	for root, values := range referred {
		scope[root] = cty.ObjectVal(values)
	}
	e.values[d], e.pending = cty.DynamicVal, e.pending[:len(e.pending)-1]
	if sound {
		e.values[d] = e.evaluate(d.expr, scope)
	}
	return e.values[d]
}

// resolve returns the definition that var.NAME or local.NAME refers to.
func (e *evaluator) resolve(reference hcl.Traversal) *definition {
	root, name := reference.RootName(), ""
	if len(reference) > 1 {
		switch step := reference[1].(type) {
		case hcl.TraverseAttr:
			name = step.Name
		case hcl.TraverseIndex:
			if step.Key.Type() == cty.String {
				name = step.Key.AsString()
			}
		}
	}
	target := e.locals[name]
	if root == "var" {
		target = e.variables[name]
	}
	switch {
	case name == "":
		e.fail(reference.SourceRange().Ptr(), "Invalid reference", "Expected %s.NAME.", root)
	case target == nil:
		e.fail(reference.SourceRange().Ptr(), "Invalid reference", "Nothing defines %s.%s.", root, name)
	}
	return target
}

func (e *evaluator) failCycle(d *definition) {
	var names []string
	for _, local := range e.pending[slices.Index(e.pending, d):] {
		names = append(names, "local."+local.name)
	}
	e.fail(&d.where, "Cycle in local values", "Each of these refers to the next: %s.", strings.Join(append(names, names[0]), ", "))
	e.values[d] = cty.DynamicVal // one report is enough
}

// pathOf returns a scope in which path.module is the directory of d's file.
func pathOf(d *definition) map[string]cty.Value {
	module := cty.StringVal(filepath.ToSlash(filepath.Dir(d.where.Filename)))
	return map[string]cty.Value{"path": cty.ObjectVal(map[string]cty.Value{"module": module})}
}

func (e *evaluator) evaluate(expr hcl.Expression, scope map[string]cty.Value) (v cty.Value) {
	defer func() {
		// Older releases of HCL panic on marked values in a few places.
		if recover() != nil {
			e.fail(expr.Range().Ptr(), "Cannot evaluate an expression", "HCL failed on it. A sensitive value where HCL expects none can cause this.")
			v = cty.DynamicVal
		}
	}()
	ctx := &hcl.EvalContext{Functions: e.functions, Variables: scope}
	v, diags := expr.Value(ctx)
	if len(diags) > 0 {
		censor(diags, expr, ctx)
	}
	if e.report(diags) {
		return cty.DynamicVal
	}
	return v
}

// report keeps the diagnostics, and returns true if there is an error in them.
func (e *evaluator) report(diags hcl.Diagnostics) bool {
	// An error in a for expression comes once for each element.
	seen := map[string]bool{}
	for _, diag := range diags {
		if text := diag.Error(); !seen[text] {
			e.diags, seen[text] = e.diags.Append(diag), true
		}
	}
	return diags.HasErrors()
}

func (e *evaluator) fail(subject *hcl.Range, summary, format string, args ...any) {
	e.diags = e.diags.Append(errorAt(subject, summary, format, args...))
}
