package assets

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"
)

// plainWords turns the YAML decoder's Go types into what a designer would write.
var plainWords = strings.NewReplacer(
	"cannot construct", "found", "!!str ", "the text ", "!!int ", "", "!!float ", "", "!!seq", "a list", "!!map", "a mapping",
	" into float32", ", and expected a number",
	" into string", ", and expected a name",
	" into time.Duration", ", and expected a time such as 250ms",
	" into mgl32.Vec3", ", and expected [red, green, blue], each from 0 to 1",
	" into assets.cueEntry", ", and expected {effect: NAME, sound: NAME}",
	"not found in type assets.cueEntry", "is not effect or sound",
	"not found in type assets.lookEntry", "is not a key of a kind",
	"not found in type assets.looksTable", "is not kinds or cues",
	"not found in type assets.Light", "is not color or radius",
)

// explain gives the decoder's errors the form that the other art files have.
func explain(text []byte, err error) error {
	var causes []*yaml.LoadError
	if several, ok := errors.AsType[*yaml.LoadErrors](err); ok {
		causes = several.Errors
	} else if one, ok := errors.AsType[*yaml.LoadError](err); ok {
		causes = append(causes, one)
	} else {
		return fmt.Errorf("%s: %w", looksFile, err)
	}
	lines := bytes.Split(text, []byte("\n"))
	mistakes := make([]error, len(causes))
	for i, cause := range causes {
		line, message := max(cause.Mark.Line, 1), plainWords.Replace(cause.Message)
		if line <= len(lines) && bytes.ContainsAny(bytes.Join(lines[max(line-2, 0):line], nil), "\t\u00a0") {
			message += "; use plain spaces, not tabs or non-breaking ones"
		}
		mistakes[i] = fmt.Errorf("%s:%d:%d: %s", looksFile, line, max(cause.Mark.Column, 1), message)
	}
	return errors.Join(mistakes...)
}
