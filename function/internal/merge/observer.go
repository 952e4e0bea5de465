package merge

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function/internal/marks"
)

// observer is told what a merge does, and cannot change it. The conflict report
// follows its decisions, and origins follow how it puts the result together.
type observer interface {
	// met follows each item that meets the value so far at a contested place that is
	// not ignored, and decided follows the last of them.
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
	// origin is that of the last, or has noSource if it is not certain which take part.
	begin()
	built(key string, v cty.Value, from origin)
}

// noopObserver is the observer of a plain merge. Others embed it for what they ignore.
type noopObserver struct{}

func (noopObserver) met(*place, *item, shape, action) {}
func (noopObserver) decided(*place)                   {}
func (noopObserver) replacedSources([]item, *item)    {}
func (noopObserver) paired(marks.Set)                 {}
func (noopObserver) hidden(*place, marks.Set)         {}
func (noopObserver) passed(string, item, marks.Set)   {}
func (noopObserver) begin()                           {}
func (noopObserver) built(string, cty.Value, origin)  {}

// unobserved does some merging that is no part of the result.
func (f *fold) unobserved(merge func()) {
	o := f.observer
	f.observer = noopObserver{}
	merge()
	f.observer = o
}
