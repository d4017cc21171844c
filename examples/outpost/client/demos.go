package client

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/netsync/demo"
)

const demoSuffix = ".demo"

func (a *app) addDemoCommands() {
	a.addOrder("record", "[NAME]", "starts to record a demo", a.record, nil)
	a.addOrder("stoprecord", "", "ends the recording", func(string) error {
		if !a.match.Recording() {
			return errors.New("nothing is being recorded")
		}
		path, err := a.match.StopRecording()
		a.tell("Saved "+path, err)
		return nil
	}, nil)
	a.add("demo", "NAME", "plays one of your demos, or a file", always(func(name string) { a.playDemo(a.demoPath(name)) }), a.listDemos)
	a.addPlayback("demopause", "", "pauses or resumes a demo", func(p *demo.Player, _ string) error {
		p.SetPaused(!p.Paused())
		return nil
	})
	a.addPlayback("demospeed", "SPEED", "sets a demo's speed, or doubles it with up, or halves it with down", setSpeed)
	a.addPlayback("demoseek", "TIME", "goes to SECONDS or MINUTES:SECONDS, or with + or - that far", seek)
}

// addPlayback adds a command that does nothing outside a demo, so that its keys are harmless in a match.
func (a *app) addPlayback(name, usage, help string, run func(*demo.Player, string) error) {
	a.add(name, usage, help, func(text string) error {
		if a.match == nil || a.match.Demo == nil {
			return nil
		}
		return run(a.match.Demo, text)
	}, nil)
}

// stamp names a file by the time.
func stamp() string { return time.Now().Format("2006-01-02-150405") }

// demoPath takes a bare name as one in the player's folder, and anything else as a path.
func (a *app) demoPath(name string) string {
	if a.Dir == "" || filepath.Base(name) != name || strings.HasSuffix(name, demoSuffix) {
		return name
	}
	return a.path("demos", name+demoSuffix)
}

func (a *app) record(name string) error {
	path := a.demoPath(cmp.Or(name, stamp()))
	err := a.match.Record(path)
	if err == nil {
		a.tell("Recording to "+path, nil)
	}
	return err
}

// listDemos returns the names of the player's demos, newest first.
func (a *app) listDemos() (names []string) {
	entries, _ := os.ReadDir(a.path("demos")) // no folder, no demos
	written := map[string]time.Time{}
	for _, entry := range entries {
		name, isDemo := strings.CutSuffix(entry.Name(), demoSuffix)
		if info, err := entry.Info(); isDemo && err == nil {
			names, written[name] = append(names, name), info.ModTime()
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return written[b].Compare(written[a]) })
	return names
}

func setSpeed(p *demo.Player, text string) error {
	const slowest, fastest = 1.0 / 16, 16
	speed, err := strconv.ParseFloat(text, 64)
	switch {
	case text == "up":
		speed = min(2*p.Speed(), fastest)
	case text == "down":
		speed = max(p.Speed()/2, slowest)
	case err != nil || !(speed >= 0.01 && speed <= 100):
		return fmt.Errorf("%q is not up, down, or a number from 0.01 to 100", text)
	}
	p.SetSpeed(speed)
	return nil
}

func seek(p *demo.Player, text string) error {
	to, err := parsePosition(text, p.Position())
	if err == nil {
		p.Seek(to)
	}
	return err
}

// parsePosition reads SECONDS or MINUTES:SECONDS. With a sign, that is counted from the present.
func parsePosition(text string, present time.Duration) (time.Duration, error) {
	to, err := time.ParseDuration(strings.Replace(text, ":", "m", 1) + "s")
	if err != nil || strings.Trim(text, "+-0123456789.:") != "" || strings.HasSuffix(text, ":") {
		return 0, fmt.Errorf("%q is not a time such as 90, 1:30, +10 or -10", text)
	}
	if to = min(to, demo.MaxLength); text[0] == '+' || text[0] == '-' {
		to += present
	}
	return max(to, 0), nil
}
