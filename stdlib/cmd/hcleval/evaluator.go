package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// evaluator works out each definition once, when it is first referred to.
type evaluator struct {
	*config
	plan          bool // a variable with no value is unknown
	markSensitive func(cty.Value) cty.Value
	functions     map[string]function.Function
	given         map[string]string // by -var
	values        map[*definition]cty.Value
	pending       []*definition // the locals that are waiting for one another
	diags         hcl.Diagnostics
}

func newEvaluator(c *config, plan bool, markSensitive func(cty.Value) cty.Value) *evaluator {
	return &evaluator{
		config: c, plan: plan, markSensitive: markSensitive, functions: newFunctions(markSensitive),
		given: map[string]string{}, values: map[*definition]cty.Value{},
	}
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
	var v cty.Value
	if d.isVariable {
		v = e.variable(d)
	} else {
		v = e.localOrOutput(d)
	}
	if d.sensitive {
		v = e.markSensitive(v)
	}
	e.values[d], e.pending = v, e.pending[:len(e.pending)-1]
	return v
}

func (e *evaluator) localOrOutput(d *definition) cty.Value {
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
	if !sound {
		return cty.DynamicVal
	}
	return e.evaluate(d, d.expr, scope)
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
		e.fail(safeErrorAt(reference.SourceRange().Ptr(), "Invalid reference", "Expected %s.NAME.", root))
	case target == nil:
		e.fail(errorAt(reference.SourceRange().Ptr(), "Reference to something undefined", "Nothing defines %s.%s.", root, name))
	}
	return target
}

func (e *evaluator) failCycle(d *definition) {
	var names []string
	for _, local := range e.pending[slices.Index(e.pending, d):] {
		names = append(names, "local."+local.name)
	}
	e.fail(safeErrorAt(&d.where, "Cycle in local values", "Each of these refers to the next: %s.", strings.Join(append(names, names[0]), ", ")))
	e.values[d] = cty.DynamicVal // one report is enough
}

// pathOf returns a scope in which path.module is the directory of d's file.
func pathOf(d *definition) map[string]cty.Value {
	module := cty.StringVal(filepath.ToSlash(filepath.Dir(d.where.Filename)))
	return map[string]cty.Value{"path": cty.ObjectVal(map[string]cty.Value{"module": module})}
}

// evaluate returns the value of an expression that belongs to a definition.
func (e *evaluator) evaluate(d *definition, expr hcl.Expression, scope map[string]cty.Value) (v cty.Value) {
	defer func() {
		if recover() != nil { // HCL panics on marked values in a few places
			e.fail(safeErrorAt(expr.Range().Ptr(), "Cannot evaluate an expression", "HCL failed on it. A sensitive value where HCL expects none can cause this."))
			v = cty.DynamicVal
		}
	}()
	v, diags := expr.Value(&hcl.EvalContext{Functions: e.functions, Variables: scope})
	if len(diags) > 0 && !d.sensitive { // otherwise what it is made from is not marked yet
		noteSafeCalls(diags, expr)
	}
	if e.fail(diags...) {
		return cty.DynamicVal
	}
	return v
}

// fail keeps the diagnostics, and returns true if there is an error in them.
func (e *evaluator) fail(diags ...*hcl.Diagnostic) bool {
	e.diags = append(e.diags, diags...)
	return hcl.Diagnostics(diags).HasErrors()
}
