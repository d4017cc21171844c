package lens

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

const (
	maxTerms       = 16
	maxSearchBytes = 500
)

// A test decides for one entity. A term gives the test for all that have a shape.
type (
	test func(subject) bool
	term func(*shape) test
)

func always(subject) bool { return true }
func never(subject) bool  { return false }

func constant(passes bool) test {
	if passes {
		return always
	}
	return never
}

var (
	operatorPattern   = regexp.MustCompile(`\s*(!=|<=|>=|==?|<|>)\s*`)
	comparisonPattern = regexp.MustCompile(`^(.*?)(!=|<=|>=|==?|<|>)(.*)$`)
	handlePattern     = regexp.MustCompile(`^#?(\d+)(\.\d*)?$`)
)

// compile reads a search: terms that must all hold.
func (v View) compile(search string) (terms []term, err error) {
	if len(search) > maxSearchBytes {
		return nil, fmt.Errorf("a search has at most %d bytes", maxSearchBytes)
	}
	words := strings.Fields(operatorPattern.ReplaceAllString(search, "$1"))
	if len(words) > maxTerms {
		return nil, fmt.Errorf("a search has at most %d terms", maxTerms)
	}
	for _, word := range words {
		word, negated := strings.CutPrefix(word, "-")
		t, err := v.term(word)
		switch {
		case err != nil:
			return nil, err
		case t == nil: // it is still being typed
		case negated:
			terms = append(terms, func(sh *shape) test {
				passes := t(sh)
				return func(s subject) bool { return !passes(s) }
			})
		default:
			terms = append(terms, t)
		}
	}
	return terms, nil
}

func (v View) term(word string) (term, error) {
	if word == "" || word == "#" {
		return nil, nil
	}
	if name, ok := strings.CutPrefix(word, "kind:"); ok {
		return func(sh *shape) test { return constant(strings.EqualFold(sh.kindName, name)) }, nil
	}
	if parts := comparisonPattern.FindStringSubmatch(word); parts != nil {
		if t, err := v.comparison(parts[1], parts[2], parts[3]); parts[1] != "" {
			return t, err
		}
	}
	word = strings.ToLower(word)
	index := -1
	handle, exact := ParseEntity(word)
	if parts := handlePattern.FindStringSubmatch(word); parts != nil && !exact {
		index, _ = strconv.Atoi(parts[1]) // one that is too large finds nothing
	}
	named := func(name string) bool { return strings.Contains(strings.ToLower(name), word) }
	return func(sh *shape) test {
		if named(sh.kindName) || slices.ContainsFunc(sh.components, func(id int) bool { return named(model.ShortName(v.schema.Components[id].Name)) }) {
			return always
		}
		return func(s subject) bool {
			return s.entity == handle || s.entity.Index() == index || named(v.label(s))
		}
	}, nil
}

// comparison holds if it does for any field that the path can mean.
func (v View) comparison(path, operator, text string) (term, error) {
	fields := v.find(path)
	if len(fields) == 0 {
		return nil, fmt.Errorf("no field is called %s%s", yamldoc.Quote(path), v.hint(path))
	}
	if text == "" {
		return nil, nil
	}
	var firstErr error
	tests := map[*field]func([]uint64) bool{}
	for _, f := range fields {
		if holds, err := v.comparer(f.typ, operator, text); err == nil {
			tests[f] = holds
		} else if firstErr == nil {
			firstErr = fmt.Errorf("%s: %w", f.name, err)
		}
	}
	if len(tests) == 0 {
		return nil, firstErr
	}
	return func(sh *shape) test {
		own := slices.DeleteFunc(slices.Clone(fields), func(f *field) bool { return tests[f] == nil || !slices.Contains(sh.components, f.component) })
		return func(s subject) bool {
			return slices.ContainsFunc(own, func(f *field) bool {
				words := v.words(s, f)
				return words != nil && tests[f](words)
			})
		}
	}, nil
}

func (v View) comparer(t *model.Type, operator, text string) (func([]uint64) bool, error) {
	below := strings.Contains(operator, "<")
	above := strings.Contains(operator, ">")
	unequal := operator == "!="
	if (below || above) && !isNumber(t) {
		return nil, fmt.Errorf("%s takes only = and !=", describe(t))
	}
	if t.Base == model.TypeString {
		text = strings.ToLower(text)
		return func(words []uint64) bool { return strings.Contains(strings.ToLower(wire.Text(words)), text) != unequal }, nil
	}
	want := make([]uint64, t.Words())
	if err := v.parse(t, text, want); err != nil {
		return nil, err
	}
	return func(words []uint64) bool {
		equal := slices.Equal(words, want)
		switch {
		case t.Base == model.TypeFlags && want[0] != 0:
			equal = words[0]&want[0] == want[0]
		case isNumber(t) && !equal:
			order := cmp.Compare(numberOf(t, words[0]), numberOf(t, want[0]))
			if below || above {
				return order < 0 && below || order > 0 && above || order == 0 && strings.HasSuffix(operator, "=")
			}
			equal = order == 0 && isFloat(t)
		}
		return equal != unequal && strings.HasSuffix(operator, "=")
	}, nil
}
