package main

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// config is what the files define, before anything is evaluated.
type config struct {
	variables, locals, outputs map[string]*definition
	// files holds all the source that was parsed, for diagnostics to quote.
	files map[string]*hcl.File
	// hasFiles is false if the command line names no file or directory.
	hasFiles bool
	// mayHoldSecrets is true if diagnostics must not quote the input.
	mayHoldSecrets bool
}

// definition is one variable, local value or output.
type definition struct {
	name       string
	where      hcl.Range
	expr       hcl.Expression // for a variable, its default or nil
	typeExpr   hcl.Expression // of a variable, or nil
	sensitive  bool
	isVariable bool
}

var (
	fileSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "variable", LabelNames: []string{"name"}},
		{Type: "locals"},
		{Type: "output", LabelNames: []string{"name"}},
	}}
	variableSchema = &hcl.BodySchema{Attributes: []hcl.AttributeSchema{
		{Name: "default"}, {Name: "type"}, {Name: "description"}, {Name: "sensitive"},
	}}
	outputSchema = &hcl.BodySchema{Attributes: []hcl.AttributeSchema{
		{Name: "value", Required: true}, {Name: "description"}, {Name: "sensitive"},
	}}
)

func newConfig() *config {
	return &config{
		variables: map[string]*definition{},
		locals:    map[string]*definition{},
		outputs:   map[string]*definition{},
		files:     map[string]*hcl.File{},
	}
}

// load reads files, and the .hcl files in directories. It names a path that does not
// exist only if mayRepeat allows.
func (c *config) load(paths []string, mayRepeat func(string) bool) (diags hcl.Diagnostics) {
	for i, path := range paths {
		c.hasFiles = true
		if _, err := os.Stat(path); err != nil && !mayRepeat(path) {
			diags = diags.Append(safeErrorAt(nil, "Cannot read a file",
				"File argument number %d does not exist. If it belongs to -var or -e, check that flag and its quotes.", i+1))
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			// It is not a directory, or it cannot be read, which loadFile reports.
			diags = diags.Extend(c.loadFile(path))
			continue
		}
		entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
			isHidden := strings.HasPrefix(entry.Name(), ".")
			return entry.IsDir() || isHidden || filepath.Ext(entry.Name()) != ".hcl"
		})
		if len(entries) == 0 {
			diags = diags.Append(safeErrorAt(nil, "No files", "The directory %s has no .hcl files.", path))
		}
		for _, entry := range entries {
			diags = diags.Extend(c.loadFile(filepath.Join(path, entry.Name())))
		}
	}
	return diags
}

// loneReturn is a line end that HCL does not take for one, so that a comment would
// swallow the rest of the file.
var loneReturn = regexp.MustCompile(`\r([^\n]|$)`)

func (c *config) loadFile(path string) hcl.Diagnostics {
	source, err := readText(path)
	// A file of another kind was probably given by mistake, and could hold anything.
	ext := filepath.Ext(path)
	isOtherKind := ext != ".hcl" && ext != ".tf"
	c.mayHoldSecrets = c.mayHoldSecrets || isOtherKind || mayHoldSecrets(source)
	switch {
	case err != nil:
		return cannotRead("%s.", err)
	case strings.Contains(filepath.Base(path), ".tfvars"):
		return cannotRead("%s holds the values of variables. Give those with -var.", path)
	case loneReturn.Match(source):
		return cannotRead("%s has lines that end in a carriage return alone. Save it with LF or CRLF.", path)
	}
	file, diags := hclsyntax.ParseConfig(source, path, hcl.InitialPos)
	c.files[path] = file
	if diags.HasErrors() {
		return diags
	}

	return c.defineBlocks(file.Body)
}

func cannotRead(format string, args ...any) hcl.Diagnostics {
	return hcl.Diagnostics{safeErrorAt(nil, "Cannot read a file", format, args...)}
}

// defineBlocks adds the definitions in the body of a file.
func (c *config) defineBlocks(body hcl.Body) hcl.Diagnostics {
	content, diags := body.Content(fileSchema)
	for _, block := range content.Blocks {
		switch block.Type {
		case "locals":
			attrs, attrDiags := block.Body.JustAttributes()
			diags = diags.Extend(attrDiags)
			for _, name := range slices.Sorted(maps.Keys(attrs)) {
				local := &definition{name: name, where: attrs[name].NameRange, expr: attrs[name].Expr}
				diags = diags.Extend(define(c.locals, "local value", local))
			}
		case "variable":
			variable, blockDiags := decodeBlock(block, variableSchema)
			variable.isVariable = true
			diags = diags.Extend(blockDiags)
			diags = diags.Extend(define(c.variables, "variable", variable))
		default:
			output, blockDiags := decodeBlock(block, outputSchema)
			diags = diags.Extend(blockDiags)
			diags = diags.Extend(define(c.outputs, "output", output))
		}
	}
	return diags
}

// decodeBlock reads a variable or an output block.
func decodeBlock(block *hcl.Block, schema *hcl.BodySchema) (*definition, hcl.Diagnostics) {
	d := &definition{name: block.Labels[0], where: block.DefRange}
	content, diags := block.Body.Content(schema)
	if !hclsyntax.ValidIdentifier(d.name) {
		diags = diags.Append(safeErrorAt(&block.LabelRanges[0], "Invalid name",
			"A name starts with a letter or an underscore, and holds only letters, digits, underscores and dashes."))
	}
	if attr := cmp.Or(content.Attributes["value"], content.Attributes["default"]); attr != nil {
		d.expr = attr.Expr
	}
	if attr := content.Attributes["type"]; attr != nil {
		d.typeExpr = attr.Expr
	}
	if attr := content.Attributes["sensitive"]; attr != nil {
		d.sensitive = true // it stays so if the attribute is malformed
		diags = diags.Extend(gohcl.DecodeExpression(attr.Expr, nil, &d.sensitive))
	}
	return d, diags
}

// define adds a definition to those of its kind, unless the name is taken.
func define(into map[string]*definition, kind string, d *definition) hcl.Diagnostics {
	if earlier := into[d.name]; earlier != nil {
		return hcl.Diagnostics{errorAt(&d.where, "Duplicate "+kind,
			"The %s %q is already defined at %s.", kind, d.name, earlier.where)}
	}
	into[d.name] = d
	return nil
}

// parseExpression parses an expression from the command line.
func (c *config) parseExpression(name, source string) (hcl.Expression, hcl.Diagnostics) {
	if strings.Contains(source, "<<") {
		source += "\n" // a heredoc must end in one, and the shell strips it
	}
	c.files[name] = &hcl.File{Bytes: []byte(source)}
	c.mayHoldSecrets = c.mayHoldSecrets || mayHoldSecrets([]byte(source))
	return hclsyntax.ParseExpression([]byte(source), name, hcl.InitialPos)
}
