package console

import (
	"errors"
	"maps"
	"slices"
	"strings"
)

// Complete returns the lines that finishing the last word of line can give, in
// order, and their longest shared start: what Tab should leave typed. With no
// candidate, that is line itself.
func (c *Console) Complete(line string) (typed string, candidates []string) {
	// A letter stands for the cursor, so that it is always in the last word.
	marked := line + "_"
	statements, err := parseLine(marked)
	if errors.Is(err, errOpenQuote) {
		marked += `"`
		statements, _ = parseLine(marked)
	}
	if len(statements) == 0 || statements[len(statements)-1].end != len(marked) {
		return line, nil
	}
	s := statements[len(statements)-1]
	last := len(s.words) - 1
	start := strings.ToLower(strings.TrimSuffix(s.words[last], "_"))
	for _, word := range c.following(s.words[:last]) {
		if strings.HasPrefix(strings.ToLower(word), start) {
			candidates = append(candidates, line[:s.lastWord]+Quote(word))
		}
	}
	slices.Sort(candidates)
	switch candidates = slices.Compact(candidates); len(candidates) {
	case 0:
		return line, nil
	case 1:
		return candidates[0] + " ", candidates
	}
	if shared := sharedStart(candidates[0], candidates[len(candidates)-1]); len(shared) > len(line) {
		return shared, candidates
	}
	return line, candidates
}

func sharedStart(a, b string) string {
	for at, char := range a {
		if !strings.HasPrefix(b[at:], string(char)) {
			return a[:at]
		}
	}
	return a
}

// following lists the words that may come after the first words of a statement.
func (c *Console) following(words []string) []string {
	if len(words) == 0 {
		return c.names()
	}
	key, args := strings.ToLower(words[0]), words[1:]
	if cmd := c.commands[key]; cmd != nil && cmd.Complete != nil && len(args) < cmd.most {
		return cmd.Complete(args)
	}
	if v := c.vars[key]; v != nil && len(args) == 0 {
		if choices := v.info().choices; choices != nil {
			return choices
		}
		return []string{v.text()}
	}
	return nil
}

// firstThen completes one of some names, and then as rest does.
func firstThen(first func() []string, rest func(before []string) []string) func([]string) []string {
	return func(before []string) []string {
		if len(before) == 0 {
			return first()
		}
		return rest(before)
	}
}

// names lists all that can start a statement.
func (c *Console) names() []string {
	return slices.Concat(sortedNames(c.commands), sortedNames(c.vars), sortedNames(c.aliases))
}

func sortedNames[T any](table map[string]T) []string { return slices.Sorted(maps.Keys(table)) }
