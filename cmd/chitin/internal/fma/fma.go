// Package fma finds the floating-point operations whose results depend on the processor.
//
// It has the Go compiler build the packages for arm64, which fuses all that amd64 does and more,
// and say what it fused. It finds calls by their types, since inlining hides them in the listing.
package fma

import (
	"cmp"
	"fmt"
	"slices"
)

// A Finding is an operation whose result depends on the processor.
type Finding struct {
	File    string // an absolute path
	Line    int
	Message string // what is wrong, and the remedy
}

// Check returns the findings in the packages that the patterns name from a folder, in order.
// It fails if one of them does not build for linux/arm64 without cgo.
func Check(dir string, patterns ...string) ([]Finding, error) {
	build, err := compile(dir, patterns)
	if err != nil {
		return nil, err
	}
	code, err := readSource(build.packages)
	if err != nil {
		return nil, err
	}
	findings := slices.Concat(code.mistakes, fusions(build.listing, code), calls(build.listing, code))
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(findings), nil
}

const (
	fusedSum    = "a product fuses with a sum: round it first, as in float32(a*b) + c"
	fusedInline = "a product fuses with the sum at %s: round it first, as in float32(a*b)"
)

// fusions returns the lines of the checked code on which a product fuses.
func fusions(l *listing, code *source) []Finding {
	var findings []Finding
	for _, stack := range l.stacks {
		outer, inner := stack[0], stack[len(stack)-1]
		if slices.ContainsFunc(stack, code.exempt) || l.fusesInCallee(stack) {
			continue
		}
		message := fusedSum
		if len(stack) > 1 {
			message = fmt.Sprintf(fusedInline, inner.short())
		}
		findings = code.report(findings, outer, message)
	}
	// The stacks come from a debugging flag. Should a release of Go drop it, the instructions still tell.
	if len(l.stacks) == 0 {
		for _, at := range slices.DeleteFunc(l.instructions, code.asksForFMA) {
			findings = code.report(findings, at, fusedSum)
		}
	}
	return findings
}

// calls returns the uses of functions, outside the checked packages, whose results depend on the processor.
func calls(l *listing, code *source) []Finding {
	var findings []Finding
	causes := l.causes()
	for _, use := range code.uses {
		name := use.function.Pkg().Name() + "." + use.name
		switch cause := causes[use.symbol()]; {
		case platformFunction(use.symbol()) != "":
			findings = code.report(findings, use.at, name+" differs between processors: "+remedy(name))
		case cause != "":
			findings = code.report(findings, use.at, name+" "+cause+": "+remedy(name))
		}
	}
	return findings
}
