package yamldoc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Diagnostic is one problem, safe to print.
type Diagnostic struct {
	Pos     Pos
	Message string
	Warning bool

	text, caret string
}

// String returns "FILE:LINE:COL: message", then the source line and a caret.
func (d Diagnostic) String() string {
	label := ""
	if d.Warning {
		label = "warning: "
	}
	head := fmt.Sprintf("%s: %s%s", d.Pos, label, d.Message)
	if strings.TrimSpace(d.text) == "" {
		return head
	}
	return fmt.Sprintf("%s\n    %s\n    %s", head, d.text, d.caret)
}

// Diagnostics is the error that [Report.Err] returns.
type Diagnostics []Diagnostic

// Error returns every diagnostic, one under another.
func (list Diagnostics) Error() string {
	parts := make([]string, len(list))
	for i, d := range list {
		parts[i] = d.String()
	}
	return strings.Join(parts, "\n")
}

// Report gathers the problems of one run, over any number of files. The zero
// value is ready to use. It is not safe for concurrent use.
type Report struct {
	sources          map[string]*source
	errors, warnings Diagnostics
	seen             map[Diagnostic]bool
	errorCalls       int
}

// Errorf records an error. Repeats of one message at one place are dropped.
func (r *Report) Errorf(pos Pos, format string, args ...any) {
	r.errorCalls++
	r.add(&r.errors, Diagnostic{Pos: pos}, format, args)
}

// Warnf records a problem that does not make [Report.Err] fail.
func (r *Report) Warnf(pos Pos, format string, args ...any) {
	r.add(&r.warnings, Diagnostic{Pos: pos, Warning: true}, format, args)
}

func (r *Report) add(list *Diagnostics, d Diagnostic, format string, args []any) {
	if len(*list) > maxDiagnostics {
		return
	}
	d.Message = Printable(fmt.Sprintf(format, args...))
	if r.seen[d] {
		return
	}
	if r.seen == nil {
		r.seen = map[Diagnostic]bool{}
	}
	r.seen[d] = true
	if len(*list) == maxDiagnostics {
		d.Message = fmt.Sprintf("more than %d problems; the rest are not shown", maxDiagnostics)
	} else if src := r.sources[d.Pos.File]; src != nil && d.Pos.Col <= maxQuotedCol {
		d.text, d.caret = excerpt(src.line(d.Pos.Line), d.Pos.Col)
	}
	*list = append(*list, d)
}

// ErrorCount returns how many errors were reported, repeats included. Compare
// two counts to learn whether a part of a file was sound.
func (r *Report) ErrorCount() int { return r.errorCalls }

// Diagnostics returns the errors and warnings, by file and position.
func (r *Report) Diagnostics() Diagnostics {
	list := slices.Concat(r.errors, r.warnings)
	slices.SortStableFunc(list, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Col, b.Pos.Col))
	})
	return list
}

// Err returns [Report.Diagnostics] if any is an error, and otherwise nil.
func (r *Report) Err() error {
	if len(r.errors) == 0 {
		return nil
	}
	return r.Diagnostics()
}

// Unknown reports a name that is not among the known ones, as in
// `unknown component "Helth"; did you mean "Health"?`.
func (r *Report) Unknown(pos Pos, what, name string, known []string) {
	r.Errorf(pos, "unknown %s %s%s", what, Quote(name), Hint(name, known))
}
