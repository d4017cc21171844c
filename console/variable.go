package console

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Var is a variable. Registering one panics if its name is taken, its default
// is not allowed, it has several flags, or it is [Saved] and comes after [Console.Load].
type Var[T comparable] struct {
	varInfo
	console        *Console
	value, initial T
	parse          func(string) (T, bool) // refuses what is out of bounds
	format         func(T) string
	check          func(T) error // or nil
	onChange       []func(T)
}

type varInfo struct {
	name, help string
	flags      Flags
	allowed    string   // completes "it must be ..."
	choices    []string // if there are few values
}

// variable is a Var of any type, seen as text.
type variable interface {
	info() *varInfo
	text() string
	defaultText() string
	is(text string) bool
	setText(string) error
	reset()
}

// Get returns the value.
func (v *Var[T]) Get() T { return v.value }

// Set changes the value, whatever the flags, unless it is out of bounds.
// Setting the value that it has does nothing, and saves nothing.
func (v *Var[T]) Set(value T) error {
	if value == v.value {
		return nil
	}
	return v.setText(v.format(value))
}

// OnChange has f called with the new value after each change.
func (v *Var[T]) OnChange(f func(T)) { v.onChange = append(v.onChange, f) }

// SetCheck has check refuse values, which are then not saved. It does not run for the
// saved config, as what that names, such as a file, may be away only for now.
func (v *Var[T]) SetCheck(check func(T) error) { v.check = check }

func (v *Var[T]) info() *varInfo      { return &v.varInfo }
func (v *Var[T]) text() string        { return v.format(v.value) }
func (v *Var[T]) defaultText() string { return v.format(v.initial) }

func (v *Var[T]) is(text string) bool {
	value, ok := v.parse(text)
	return ok && value == v.value
}

func (v *Var[T]) setText(text string) error {
	value, ok := v.parse(text)
	if !ok {
		return fmt.Errorf("%s must be %s, not %s", v.name, v.allowed, brief(text))
	}
	if running := v.console.current; v.check != nil && (running == nil || running.origin != fromSavedConfig) {
		if err := v.check(value); err != nil {
			return fmt.Errorf("%s stays as it was: %w", v.name, err)
		}
	}
	v.store(value, join("set", v.name, v.format(value)))
	return nil
}

func (v *Var[T]) reset() { v.store(v.initial, "") }

func (v *Var[T]) store(value T, savedLine string) {
	if v.flags == Saved {
		v.console.remember(setting{varSetting, strings.ToLower(v.name)}, savedLine)
	}
	if value == v.value {
		return
	}
	v.value = value
	for _, f := range v.onChange {
		f(value)
	}
}

func register[T comparable](c *Console, info varInfo, initial T, parse func(string) (T, bool), format func(T) string) *Var[T] {
	problem := ""
	initial, ok := parse(format(initial))
	switch {
	case !ok:
		problem = "needs a default that is " + info.allowed
	case !slices.Contains([]Flags{0, Saved, Cheat, ReadOnly}, info.flags):
		problem = "can have only one flag"
	case info.flags == Saved && c.loaded:
		problem = "is saved, so it must be registered before Load"
	}
	if problem != "" {
		panic(fmt.Sprintf("console: the variable %s %s", info.name, problem))
	}
	v := &Var[T]{varInfo: info, console: c, value: initial, initial: initial, parse: parse, format: format}
	c.vars[c.claim(info.name)] = v
	return v
}

func within[T cmp.Ordered](low, high T, parse func(string) (T, error)) func(string) (T, bool) {
	return func(text string) (T, bool) {
		value, err := parse(text)
		return value, err == nil && value >= low && value <= high
	}
}

// Bool registers a variable that reads on, true, yes or 1, and their opposites.
func (c *Console) Bool(name string, initial bool, flags Flags, help string) *Var[bool] {
	words := []string{"off", "on", "false", "true", "no", "yes", "0", "1"}
	parse := func(text string) (bool, bool) {
		index := slices.Index(words, strings.ToLower(text))
		return index%2 == 1, index >= 0
	}
	format := func(value bool) string {
		if value {
			return "on"
		}
		return "off"
	}
	return register(c, varInfo{name, help, flags, "on or off", words[:2]}, initial, parse, format)
}

// Int registers a whole number from low to high.
func (c *Console) Int(name string, initial, low, high int, flags Flags, help string) *Var[int] {
	allowed := fmt.Sprintf("a whole number from %d to %d", low, high)
	return register(c, varInfo{name, help, flags, allowed, nil}, initial, within(low, high, strconv.Atoi), strconv.Itoa)
}

// Float registers a number from low to high.
func (c *Console) Float(name string, initial, low, high float32, flags Flags, help string) *Var[float32] {
	parse := func(text string) (float32, error) {
		value, err := strconv.ParseFloat(text, 32)
		return float32(value), err
	}
	format := func(value float32) string { return fmt.Sprint(value) }
	allowed := fmt.Sprintf("a number from %v to %v", low, high)
	return register(c, varInfo{name, help, flags, allowed, nil}, initial, within(low, high, parse), format)
}

// Duration registers a length of time from low to high, typed with a unit as in 1.5s.
func (c *Console) Duration(name string, initial, low, high time.Duration, flags Flags, help string) *Var[time.Duration] {
	allowed := fmt.Sprintf("a time with its unit, from %v to %v", low, high)
	return register(c, varInfo{name, help, flags, allowed, nil}, initial, within(low, high, time.ParseDuration), time.Duration.String)
}

// Text registers a variable that holds any text.
func (c *Console) Text(name, initial string, flags Flags, help string) *Var[string] {
	parse := func(text string) (string, bool) { return text, true }
	return register(c, varInfo{name, help, flags, "text", nil}, initial, parse, strings.Clone)
}

// Choice registers a variable that holds one of some words, typed in any case.
func (c *Console) Choice(name, initial string, choices []string, flags Flags, help string) *Var[string] {
	choices = slices.Clone(choices)
	parse := func(text string) (string, bool) {
		for _, choice := range choices {
			if strings.EqualFold(choice, text) {
				return choice, true
			}
		}
		return "", false
	}
	return register(c, varInfo{name, help, flags, "one of " + strings.Join(choices, ", "), choices}, initial, parse, strings.Clone)
}

var errReadOnly = errors.New("it is read-only")

// checkWritable says why a line may not change v.
func (c *Console) checkWritable(v variable) error {
	var reason error
	switch flags := v.info().flags; {
	case flags == ReadOnly:
		reason = errReadOnly
	case flags == Cheat && !c.cheats:
		reason = errCheat
	default:
		return nil
	}
	return fmt.Errorf("cannot change %s: %w", v.info().name, reason)
}

func (c *Console) assign(v variable, text string) error {
	if err := c.checkWritable(v); err != nil {
		return err
	}
	return v.setText(text)
}

func flagName(flags Flags) string {
	return map[Flags]string{Saved: "saved", Cheat: "cheat", ReadOnly: "read-only"}[flags]
}

func describe(v variable) string {
	info := v.info()
	details := strings.TrimSuffix(fmt.Sprintf("%s; default %s; %s", info.allowed, Quote(v.defaultText()), flagName(info.flags)), "; ")
	return strings.TrimSuffix(fmt.Sprintf("%s is %s (%s): %s", info.name, Quote(v.text()), details, info.help), ": ")
}
