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
	given         map[string]string         // by -var
	values        map[*definition]cty.Value // cty.NilVal while it is being evaluated
	pending       []*definition             // the locals that are waiting for one another
	diags         hcl.Diagnostics
}

func newEvaluator(c *config, plan bool, markSensitive func(cty.Value) cty.Value) *evaluator {
	return &evaluator{
		config:        c,
		plan:          plan,
		markSensitive: markSensitive,
		functions:     newFunctions(markSensitive),
		given:         map[string]string{},
		values:        map[*definition]cty.Value{},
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
	e.values[d] = cty.NilVal
	e.pending = append(e.pending, d)
	var v cty.Value
	if d.isVariable {
		v = e.variable(d)
	} else {
		v = e.localOrOutput(d)
	}
	if d.sensitive {
		v = e.markSensitive(v)
	}
	e.values[d] = v
	e.pending = e.pending[:len(e.pending)-1]
	return v
}

// localOrOutput evaluates d in a scope that holds just the definitions it refers to.
func (e *evaluator) localOrOutput(d *definition) cty.Value {
	scope := moduleScope(d)
	referred := map[string]map[string]cty.Value{"var": {}, "local": {}}
	allResolved := true
	for _, reference := range d.expr.Variables() {
		values, isVarOrLocal := referred[reference.RootName()]
		if !isVarOrLocal {
			continue // HCL resolves or reports any other name.
		}
		target := e.resolve(reference)
		if target == nil {
			allResolved = false
			continue
		}
		values[target.name] = e.valueOf(target)
	}
	for root, values := range referred {
		scope[root] = cty.ObjectVal(values)
	}
	if !allResolved {
		return cty.DynamicVal
	}
	return e.evaluate(d, d.expr, scope)
}

// resolve returns the definition that var.NAME or local.NAME refers to. If there is
// none, it records an error and returns nil.
func (e *evaluator) resolve(reference hcl.Traversal) *definition {
	root := reference.RootName()
	var name string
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
		e.fail(errorAt(reference.SourceRange().Ptr(), "Reference to something undefined",
			"Nothing defines %s.%s.", root, name))
	}
	return target
}

// failCycle reports that d was referred to while it was being evaluated.
func (e *evaluator) failCycle(d *definition) {
	var names []string
	for _, local := range e.pending[slices.Index(e.pending, d):] {
		names = append(names, "local."+local.name)
	}
	cycle := strings.Join(append(names, names[0]), ", ")
	e.fail(safeErrorAt(&d.where, "Cycle in local values", "Each of these refers to the next: %s.", cycle))
	e.values[d] = cty.DynamicVal // one report is enough
}

// moduleScope returns a scope in which path.module is the directory of d's file.
func moduleScope(d *definition) map[string]cty.Value {
	module := cty.StringVal(filepath.ToSlash(filepath.Dir(d.where.Filename)))
	return map[string]cty.Value{"path": cty.ObjectVal(map[string]cty.Value{"module": module})}
}

// evaluate returns the value of an expression that belongs to a definition.
func (e *evaluator) evaluate(d *definition, expr hcl.Expression, scope map[string]cty.Value) (v cty.Value) {
	defer func() {
		// HCL panics on marked values in a few places.
		if recover() != nil {
			e.fail(safeErrorAt(expr.Range().Ptr(), "Cannot evaluate an expression",
				"HCL failed on it. A sensitive value where HCL expects none can cause this."))
			v = cty.DynamicVal
		}
	}()
	v, diags := expr.Value(&hcl.EvalContext{Functions: e.functions, Variables: scope})
	// A sensitive definition is marked only after it is evaluated, so even our own
	// functions could quote what it is made from.
	if len(diags) > 0 && !d.sensitive {
		noteSafeCalls(diags, expr)
	}
	e.fail(diags...)
	if diags.HasErrors() {
		return cty.DynamicVal
	}
	return v
}

// fail records diagnostics.
func (e *evaluator) fail(diags ...*hcl.Diagnostic) {
	e.diags = append(e.diags, diags...)
}
