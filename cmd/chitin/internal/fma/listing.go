package fma

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// position is a place in a file, which has the name that the compiler gives it.
type position struct {
	file         string
	line, column int
}

func (p position) short() string { return fmt.Sprintf("%s:%d", path.Base(p.file), p.line) }

// listing is what the compiler printed.
type listing struct {
	stacks       [][]position // for each fused sum: the inlined calls around it from the outermost, and then itself
	stackSet     map[string]bool
	instructions []position          // the outermost line of each fused instruction
	fuses        map[string]bool     // by symbol
	references   map[string][]string // what each function calls or takes the address of
	messages     []string            // from the go command
}

var (
	functionLine = regexp.MustCompile(`^(.+?)(?:<\d+>)? STEXT`)
	fusedLine    = regexp.MustCompile(`^\t0x\w+ \d+ \((.+):(\d+)\)\tFN?M(?:ADD|SUB)[SD]\t`)
	relocation   = regexp.MustCompile(`^\trel \S+ t=\w+ (.+?)(?:<\d+>)?\+\w+$`)
	frame        = regexp.MustCompile(`(\S+):(\d+):(\d+)`)
)

func readListing(r *bufio.Reader) (*listing, error) {
	l := &listing{stackSet: map[string]bool{}, fuses: map[string]bool{}, references: map[string][]string{}}
	var function string // empty in a data symbol
	for {
		line, err := r.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return l, nil
		}
		if err != nil {
			return l, err
		}
		line = strings.TrimRight(line, "\r\n")
		switch {
		case strings.HasPrefix(line, "fmahash triggered "):
			l.addStack(line)
		case strings.HasPrefix(line, "go: "):
			l.messages = append(l.messages, line)
		case !strings.HasPrefix(line, "\t"):
			function = ""
			if strings.Contains(line, " STEXT") {
				function = plainSymbol(functionLine.FindStringSubmatch(line)[1])
			}
		case function != "":
			l.addToFunction(function, line)
		}
	}
}

func (l *listing) addStack(line string) {
	var stack []position
	for _, match := range frame.FindAllStringSubmatch(line, -1) {
		stack = append(stack, position{match[1], number(match[2]), number(match[3])})
	}
	if len(stack) > 0 {
		l.stacks = append(l.stacks, stack)
		l.stackSet[fmt.Sprint(stack)] = true
	}
}

func (l *listing) addToFunction(function, line string) {
	if strings.HasPrefix(line, "\trel ") {
		if match := relocation.FindStringSubmatch(line); match != nil {
			l.references[function] = append(l.references[function], plainSymbol(match[1]))
		}
	} else if strings.Contains(line, ")\tF") {
		if match := fusedLine.FindStringSubmatch(line); match != nil {
			l.fuses[function] = true
			l.instructions = append(l.instructions, position{file: match[1], line: number(match[2])})
		}
	}
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // a pattern has matched them
	return n
}

// plainSymbol turns p.(*T[int]).M into p.T.M, and a function value's symbol into its function's.
func plainSymbol(symbol string) string {
	var plain strings.Builder
	depth := 0
	for _, c := range symbol {
		switch {
		case c == '[':
			depth++
		case c == ']':
			depth--
		case depth == 0 && !strings.ContainsRune("(*)", c):
			plain.WriteRune(c)
		}
	}
	symbol = strings.TrimSuffix(strings.TrimSuffix(plain.String(), "·f"), "-fm")
	return strings.ReplaceAll(symbol, "%2e", ".")
}

// fusesInCallee reports whether the sum also fuses where one of the inlined functions is compiled
// alone. That function has a finding of its own then, or its call has.
func (l *listing) fusesInCallee(stack []position) bool {
	for i := 1; i < len(stack); i++ {
		if l.stackSet[fmt.Sprint(stack[i:])] {
			return true
		}
	}
	return false
}

// causes says, for each listed function whose result depends on the processor, why it does.
func (l *listing) causes() map[string]string {
	causes := map[string]string{}
	callers := map[string][]string{}
	var queue []string
	for _, function := range slices.Sorted(maps.Keys(l.references)) {
		for _, callee := range l.references[function] {
			callers[callee] = append(callers[callee], function)
			if name := platformFunction(callee); name != "" {
				causes[function] = "calls " + name + ", which differs between processors"
			}
		}
	}
	for function := range l.fuses {
		causes[function] = "fuses a product with a sum"
	}
	for queue = slices.Sorted(maps.Keys(causes)); len(queue) > 0; queue = queue[1:] {
		for _, caller := range callers[queue[0]] {
			if causes[caller] == "" {
				causes[caller] = causes[queue[0]]
				queue = append(queue, caller)
			}
		}
	}
	return causes
}
