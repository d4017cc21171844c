package yamldoc_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf16"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

func Example() {
	var report yamldoc.Report
	root := report.Parse("door.yaml", []byte("speed: fast\nwidht: 2\n"))
	fields := report.Fields(root, "speed", "width")
	report.Float(fields["speed"])
	fmt.Println(report.Err())
	// Output:
	// door.yaml:1:8: expected a number, found "fast"
	//     speed: fast
	//            ^
	// door.yaml:2:1: unknown key "widht"; did you mean "width"?
	//     widht: 2
	//     ^
}

func inUTF16(text string, order binary.ByteOrder) string {
	data, _ := binary.Append(nil, order, utf16.Encode([]rune("\ufeff"+text)))
	return string(data)
}

func TestSavedFormsGiveOneDiagnostic(t *testing.T) {
	const clean = "größe: 1\nnäme: [x, y]\n"
	const want = "f:2:11: here\n    näme: [x, y]\n              ^"
	for name, text := range map[string]string{
		"clean":    clean,
		"bom":      "\ufeff" + clean,
		"crlf":     strings.ReplaceAll(clean, "\n", "\r\n"),
		"cr":       strings.ReplaceAll(clean, "\n", "\r"),
		"utf-16le": inUTF16(clean, binary.LittleEndian),
		"utf-16be": inUTF16(clean, binary.BigEndian),
		"trailing": clean + "---\n",
	} {
		var report yamldoc.Report
		root := report.Parse("f", []byte(text))
		if root.Get("größe") == nil {
			t.Fatalf("%s: %v", name, report.Err())
		}
		report.Errorf(root.Get("näme").Items[1].Pos, "here")
		if got := report.Err().Error(); got != want {
			t.Errorf("%s:\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestTheCaretAllowsForWideCharactersAndAccents(t *testing.T) {
	var report yamldoc.Report
	report.Errorf(report.Parse("f", []byte("砲塔e\u0301: x\n")).Pairs[0].Value.Pos, "here")
	if got := report.Err().Error(); !strings.HasSuffix(got, "\n           ^") {
		t.Errorf("got\n%s", got)
	}
}

func TestMergeKeys(t *testing.T) {
	var report yamldoc.Report
	root := report.Parse("f", []byte("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {w: 3, <<: [*a, *b], x: 3}\n"))
	got := ""
	for _, pair := range report.Map(root.Get("c")) {
		got += pair.Key.Text + pair.Value.Text + " "
	}
	if got != "w3 y1 z2 x3 " || report.Err() != nil {
		t.Errorf("got %q, %v", got, report.Err())
	}
}

func TestRefusals(t *testing.T) {
	bomb, tower := "a0: &a0 [x, x]\n", "a0: &a0 [x]\n"
	for i := 1; i < 70; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
		tower += fmt.Sprintf("a%d: &a%[1]d [*a%d]\n", i, i-1)
	}
	for text, want := range map[string]string{
		"a: 1\nb: 2\na: 3\n":          `f:3:1: duplicate key "a"; the first is on line 1`,
		"a:\n\tb: 1\n":                "f:2:1: invalid YAML: this line is indented with a tab",
		"a: 1\nb: caf\xe9 x\n":        "f:2:8: invalid trailing UTF-8 octet (value: 32); save the file as plain text in UTF-8",
		"a:\u00a01\n# b\nc: 2\n":      "f:1:3: invalid YAML: a non-breaking space follows this colon",
		"```yaml\na: 1\n```\n":        "f:1:1: invalid YAML: this line is a Markdown code fence",
		strings.Repeat("a,", 1<<20+1): "f:1:1: the file has more than the limit of 1048576",
		"a: &a [*a]\n":                "f:1:8: the alias *a is inside",
		"a: *b\n":                     "f:1:4: invalid YAML: unknown anchor",
		"a: 1\n---\nb: 2\n":           "f:3:1: a second YAML document",
		"a: {<<: 3}\n":                "f:1:9: << merges mappings",
		"[a]: 1\n":                    "f:1:1: expected a name as the key",
		"a: !loud x\n":                `f:1:4: the YAML tag "!loud"`,
		"a: [1,\nb: 2\n":              "that starts on line 1",
		bomb:                          "aliases expand to more than the limit",
		tower:                         "f:64:12: lists and mappings nest deeper",
		strings.Repeat("[", 100_000):  "nest deeper than the limit of 64",
		strings.Repeat("- ", 1000):    "nest deeper than the limit of 64",
		strings.Repeat("#", 4<<20+1):  "f:1:1: the file is larger than the limit of 4 MiB",
	} {
		var report yamldoc.Report
		report.Parse("f", []byte(text))
		if got := fmt.Sprint(report.Err()); !strings.Contains(got, want) {
			t.Errorf("%.30q: got %.300s, want %s", text, got, want)
		}
	}
}

func TestTooManyValues(t *testing.T) {
	if testing.Short() {
		t.Skip("parses a million values")
	}
	var report yamldoc.Report
	root := report.Parse("f", []byte(strings.Repeat("?\n", yamldoc.MaxValues/2)))
	if got := fmt.Sprint(report.Err()); root != nil || !strings.HasPrefix(got, "f:1:1: the file has more than the limit of 1048576 keys and values") {
		t.Errorf("got %.200s", got)
	}
}

// Each excerpt would cost a walk along the line.
func TestTheFarEndOfALongLineIsNotQuoted(t *testing.T) {
	var report yamldoc.Report
	report.Fields(report.Parse("f", []byte("{a: "+strings.Repeat("x", 20_000)+", b: 1}")), "a")
	if got := fmt.Sprint(report.Err()); got != `f:1:20007: unknown key "b"; expected a` {
		t.Errorf("got %.200s", got)
	}
}

func TestScalars(t *testing.T) {
	node := func(text string) *yamldoc.Node { return &yamldoc.Node{Kind: yamldoc.Scalar, Text: text} }
	for text, want := range map[string]int64{"010": 10, "0x1F": 31, "-3": -3, "1_000": 1000, "1e3": 1000, "5.0": 5, "+7.": 7} {
		if got, err := node(text).Int(-1000, 1000); got != want || err != nil {
			t.Errorf("Int(%s) = %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"1,5", "1/2", ".nan", "NaN", ".inf", "1e39", "", "1e99999"} {
		if got, err := node(text).Float(); err == nil {
			t.Errorf("Float(%s) = %v", text, got)
		}
	}
	if got, err := node("18446744073709551615").Uint(math.MaxUint64); got != math.MaxUint64 || err != nil {
		t.Errorf("Uint = %d, %v", got, err)
	}
	if got, err := node("1.5 s").Duration(); got != 1500*time.Millisecond || err != nil {
		t.Errorf("Duration = %v, %v", got, err)
	}
	for text, want := range map[string]string{"250": "needs a unit", "0.5ms": "whole number of milliseconds", "soon": "expected a duration"} {
		if _, err := node(text).Duration(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("Duration(%s): %v", text, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("\"\\e[2J\": \u202e1\n")
	f.Add("a: \x1b[2J\n")
	f.Add("a: &a {<<: *a}")
	f.Fuzz(func(t *testing.T, text string) {
		var report yamldoc.Report
		report.Fields(report.Parse("f\x07", []byte(text)), "known")
		for _, char := range report.Diagnostics().Error() {
			if char != '\n' && !unicode.IsPrint(char) {
				t.Fatalf("%q reaches the terminal", char)
			}
		}
	})
}
