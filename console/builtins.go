package console

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

func (c *Console) addBuiltins() {
	vars := func() []string { return sortedNames(c.vars) }
	aliases := func() []string { return sortedNames(c.aliases) }
	keys := func() []string { return slices.Concat(c.config.Keys, sortedNames(c.binds)) }
	line := func(before []string) []string { return c.following(before[1:]) }
	value := func(before []string) []string {
		if c.vars[strings.ToLower(before[0])] == nil {
			return nil
		}
		return c.following(before[:1])
	}
	add := func(name, usage, help string, run func(Call) error, complete func([]string) []string) {
		c.Add(Command{Name: name, Usage: usage, Help: help, Run: run, Complete: complete})
	}
	add("set", "VARIABLE VALUE", "changes a variable", c.onVar(c.set), firstThen(vars, value))
	add("reset", "VARIABLE", "returns a variable to its default", c.onVar(c.reset), firstThen(vars, value))
	add("toggle", "VARIABLE [VALUE...]", "steps a variable through its choices, or the given values", c.onVar(c.toggle), firstThen(vars, value))
	add("cvarlist", "[TEXT]", "lists variables, or those with TEXT in their names", c.listVars, nil)
	add("cmdlist", "[TEXT]", "lists commands, or those with TEXT in their names", c.listCommands, nil)
	add("help", "[NAME]", "explains a command, variable or alias", c.help, c.following)
	add("exec", "FILE", "runs a .cfg file of the config folder", c.execFile, c.configFiles)
	add("echo", "[TEXT...]", "prints text", echo, nil)
	add("alias", "[NAME] [LINE...]", "names a line, or shows aliases", c.alias, firstThen(aliases, line))
	add("unalias", "NAME", "removes an alias", c.unalias, firstThen(aliases, line))
	add("wait", "[FRAMES]", "delays the commands that follow", wait, nil)
	add("bind", "KEY [LINE...]", "makes a key run a line, or shows its line", c.bind, firstThen(keys, line))
	add("unbind", "KEY", "makes a key do nothing", func(call Call) error { return c.Bind(call.Args[0], "") }, firstThen(keys, line))
	add("unbindall", "", "makes every key do nothing", c.unbindAll, nil)
	add("bindlist", "", "lists the bound keys", c.listBinds, nil)
	add("meminfo", "", "shows the program's use of memory", memoryInfo, nil)
}

// onVar makes a command whose first argument is a variable.
func (c *Console) onVar(run func(v variable, values []string) error) func(Call) error {
	return func(call Call) error {
		v := c.vars[strings.ToLower(call.Args[0])]
		if v == nil {
			return notHereError{unknown("variable", call.Args[0], sortedNames(c.vars))}
		}
		return run(v, call.Args[1:])
	}
}

func (c *Console) set(v variable, values []string) error { return c.assign(v, values[0]) }

func (c *Console) reset(v variable, _ []string) error {
	err := c.checkWritable(v)
	if err == nil {
		v.reset()
	}
	return err
}

func (c *Console) toggle(v variable, values []string) error {
	if len(values) == 0 {
		if values = v.info().choices; values == nil {
			return fmt.Errorf("give the values for %s to step through", v.info().name)
		}
	}
	return c.assign(v, values[(slices.IndexFunc(values, v.is)+1)%len(values)])
}

// matching returns the names that hold a listing's optional argument.
func matching[T any](table map[string]T, call Call) []string {
	text := strings.ToLower(strings.Join(call.Args, ""))
	names := slices.DeleteFunc(sortedNames(table), func(name string) bool { return !strings.Contains(name, text) })
	if len(names) == 0 {
		call.Printf("none")
	}
	return names
}

func (c *Console) listVars(call Call) error {
	for _, name := range matching(c.vars, call) {
		v := c.vars[name]
		call.Printf("%-30s %-9s %s", join(v.info().name, v.text()), flagName(v.info().flags), v.info().help)
	}
	return nil
}

func (c *Console) listCommands(call Call) error {
	for _, name := range matching(c.commands, call) {
		call.Printf("%-30s %s", c.commands[name].synopsis(), c.commands[name].Help)
	}
	return nil
}

func (c *Console) help(call Call) error {
	if len(call.Args) == 0 {
		call.Printf("cmdlist lists the commands, cvarlist the variables, and help NAME explains one")
		return nil
	}
	switch key := strings.ToLower(call.Args[0]); {
	case c.commands[key] != nil:
		call.Printf("%s: %s", c.commands[key].synopsis(), c.commands[key].Help)
	case c.vars[key] != nil:
		call.Printf("%s", describe(c.vars[key]))
	case c.aliases[key] != "":
		call.Printf("%s", join("alias", key, c.aliases[key]))
	default:
		return unknown("name", call.Args[0], c.names())
	}
	return nil
}

func echo(call Call) error {
	call.Printf("%s", strings.Join(call.Args, " "))
	return nil
}

func (c *Console) alias(call Call) error {
	if len(call.Args) < 2 {
		for _, name := range matching(c.aliases, call) {
			call.Printf("%s", join("alias", name, c.aliases[name]))
		}
		return nil
	}
	key, line := strings.ToLower(call.Args[0]), Line(call.Args[1:])
	if err := c.checkFree(key); err != nil {
		return err
	}
	if _, err := parseAll(line); err != nil {
		return err
	}
	c.aliases[key] = line
	c.remember(setting{aliasSetting, key}, join("alias", key, line))
	return nil
}

func (c *Console) unalias(call Call) error {
	key := strings.ToLower(call.Args[0])
	if _, ok := c.aliases[key]; !ok {
		return unknown("alias", call.Args[0], sortedNames(c.aliases))
	}
	delete(c.aliases, key)
	c.remember(setting{aliasSetting, key}, "")
	return nil
}

func wait(call Call) error {
	frames := 1
	if len(call.Args) > 0 {
		var ok bool
		if frames, ok = within(0, maxWait, strconv.Atoi)(call.Args[0]); !ok {
			return fmt.Errorf("FRAMES must be a whole number from 0 to %d, not %s", maxWait, brief(call.Args[0]))
		}
	}
	// The start-up files must finish before the command line overrides them.
	if origin := call.script.origin; origin == fromSavedConfig || origin == fromAutoexec {
		return errors.New("start-up files cannot wait, so what follows runs at once")
	}
	call.script.sleep = frames
	return nil
}

func (c *Console) bind(call Call) error {
	key := strings.ToLower(call.Args[0])
	if len(call.Args) > 1 {
		return c.Bind(key, Line(call.Args[1:]))
	}
	if line, ok := c.binds[key]; ok {
		call.Printf("%s", join("bind", key, line))
	} else {
		call.Printf("%s is not bound", Quote(key))
	}
	return nil
}

func (c *Console) unbindAll(Call) error {
	clear(c.binds)
	c.remember(setting{kind: bindSetting}, "unbindall")
	return nil
}

func (c *Console) listBinds(call Call) error {
	for _, key := range matching(c.binds, call) {
		call.Printf("%s", join("bind", key, c.binds[key]))
	}
	return nil
}

func memoryInfo(call Call) error {
	const mebibyte = 1 << 20
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	call.Printf("heap %.1f MiB in %d objects; %.1f MiB from the system; %d collections; %d goroutines",
		float64(stats.HeapAlloc)/mebibyte, stats.HeapObjects, float64(stats.Sys)/mebibyte, stats.NumGC, runtime.NumGoroutine())
	return nil
}
