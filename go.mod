module github.com/ctymerge/go-cty-merge

go 1.26

// A host inherits these, so each is the lowest version that works.
require (
	github.com/bmatcuk/doublestar/v4 v4.6.0
	github.com/go-json-experiment/json v1.27.0
	github.com/hashicorp/hcl/v2 v2.23.0
	github.com/stretchr/testify v1.7.2
	github.com/zclconf/go-cty v1.17.0
	go.yaml.in/yaml/v4 v4.0.0
	golang.org/x/text v0.11.0
	pgregory.net/rapid v1.1.0
)

require github.com/agext/levenshtein v1.2.1

require (
	github.com/apparentlymart/go-textseg/v15 v15.0.0 // indirect
	github.com/davecgh/go-spew v1.1.1 // indirect
	github.com/google/go-cmp v0.6.0 // indirect
	github.com/mitchellh/go-wordwrap v0.0.0-20150314170334-ad45545899c7 // indirect
	github.com/pmezard/go-difflib v1.0.0 // indirect
	golang.org/x/mod v0.8.0 // indirect
	golang.org/x/sys v0.5.0 // indirect
	golang.org/x/tools v0.6.0 // indirect
	gopkg.in/yaml.v3 v3.0.1 // indirect
)
