package client

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
)

// mostWarnings bounds the lines about one map, or about the art.
const mostWarnings = 20

// warn prints what was left out of something, in the console and the log.
func (a *app) warn(about string, warnings []string) {
	if more := len(warnings) - mostWarnings; more > 0 {
		warnings = append(warnings[:mostWarnings:mostWarnings], fmt.Sprintf("and %d more", more))
	}
	for _, warning := range warnings {
		a.console.Printf("%s: %s", about, warning)
		_, _ = fmt.Fprintf(a.Log, "outpost: %s: %s\n", about, forTerminal(warning)) // the console has it anyway
	}
}

// forTerminal quotes a text that could steer a terminal, as one from a server's files may.
func forTerminal(text string) string {
	if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}

func (a *app) warnOfArt() {
	var kinds []string
	w := ecs.NewWorld(game.Schema)
	for _, info := range w.Raw().Kinds() {
		kinds = append(kinds, w.KindName(info.Kind))
	}
	a.warn("art", a.art.Warnings(kinds))
}

func (a *app) warnOfVenue(v *venue) {
	var warnings []string
	if a.match.Host == nil { // a local server logs these itself
		warnings = append(warnings, v.Level.Warnings()...)
	}
	warnings = append(warnings, v.stage.Warnings()...)
	if missing := v.stage.Missing(); len(missing) > 0 {
		named := missing[:min(len(missing), 5)]
		warnings = append(warnings, fmt.Sprintf("missing textures have stand-ins, %d in all: %.64q", len(missing), named))
	}
	if v.artError != nil {
		a.warn("the server's art is not used", strings.Split(v.artError.Error(), "\n"))
	}
	a.warn(fmt.Sprintf("map %q", v.Name), warnings)
}
