package merge

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/marks"
)

// observer is told what a merge does, and cannot change it. The conflict report
// follows its decisions, and origins follow how it puts the result together.
type observer interface {
	// met follows each item that meets the value so far at a contested place, and
	// decided follows the last of them.
	met(p *place, next *item, shapes shape, actions action)
	decided(p *place)
	// replacedSources says that a directive drops all the earlier sources.
	replacedSources(earlier []item, by *item)
	// paired gives the marks that decided which elements of lists meet.
	paired(decidedBy marks.Set)
	// hidden says that unknown values keep those at a place from being opened.
	hidden(p *place, reachable marks.Set)

	// passed says that the value of one source enters the result whole.
	passed(key string, it item, decidedBy marks.Set)
	// begin and built enclose the children of a value that is made of several. The
	// source is the last that took part, or noSource if it is not certain which do.
	begin()
	built(key string, v cty.Value, source int32)
}

// nobody is the observer of a plain merge. Others embed it for what they ignore.
type nobody struct{}

func (nobody) met(*place, *item, shape, action) {}
func (nobody) decided(*place)                   {}
func (nobody) replacedSources([]item, *item)    {}
func (nobody) paired(marks.Set)                 {}
func (nobody) hidden(*place, marks.Set)         {}
func (nobody) passed(string, item, marks.Set)   {}
func (nobody) begin()                           {}
func (nobody) built(string, cty.Value, int32)   {}

// unobserved does some merging that is no part of the result.
func (f *fold) unobserved(merge func()) {
	o := f.observer
	f.observer = nobody{}
	merge()
	f.observer = o
}
