package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// layered has a value from every place that can set one.
const layered = `package: game
general: {mandatory_components: Tag}
messages: {Hit: [{name: at, type: vec3, optional: true}]}
components:
  Tag:
  Health:
    parameters: {max: {type: float, default: 100, min: 1, replicate: all}, owner: entity}
    state: {lost: {type: float, step: 0.5, replicate: owner}}
    messages: [Hit]
  Shield:
    requires: {Health: {max: 220}}
    parameters: {recharge: {type: duration, default: 2s}, label: {type: string, capacity: 8, replicate: team}}
    messages: [{Hit: {before: Health}}]
    thinkers: {Recharge: recharge}
entities:
  Tower: {components: {Shield: {label: old}}}
  Keep:
    doc: A big tower.
    extends: Tower
    components: {Health: {lost: 5}}
`

func TestExplainOneKind(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "s.yaml", layered)
	const want = `Keep (s.yaml:17)
  A big tower.
  extends Tower (s.yaml:16)

Tag: mandatory (s.yaml:2)

Health: listed (s.yaml:20)
  field             sent to  set by              value
  max    parameter  all      Shield (s.yaml:11)  220
  owner  parameter  none     -                   (given at spawn)
  lost   state      owner    Keep (s.yaml:20)    5

Shield: from Tower (s.yaml:16)
  field                sent to  set by               value
  recharge  parameter  none     default (s.yaml:12)  2s
  label     parameter  team     Tower (s.yaml:16)    "old"
  thinker Recharge: every recharge

Handlers, in order:
  Hit: Shield, Health
`
	if status, stdout, stderr := chitin("explain", "s.yaml", "Keep"); status != 0 || !strings.HasPrefix(stdout, want) {
		t.Errorf("status %d, %s%s", status, stdout, stderr)
	}
	if _, stdout, _ := chitin("explain", "s.yaml", "game.Keep", "--json"); len(decodeRecorded(t, stdout).Entities) != 1 {
		t.Errorf("as JSON: %s", stdout)
	}
	if status, _, stderr := chitin("explain", "s.yaml", "Kep"); status != 1 || !strings.Contains(stderr, `no kind "Kep"; did you mean "Keep"?`) {
		t.Errorf("status %d, %s", status, stderr)
	}
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("there is no\n%s\nin\n%s", part, text)
		}
	}
}

func TestAmendmentsAreTracedAndListed(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "go.mod", "module example.com/game\n")
	write(t, "game.go", "package game\n")
	write(t, "schema.yaml", layered)
	t.Chdir(mkdir(t, "mod"))
	write(t, "schema.yaml", `import: example.com/game
components: {Moat: {requires: Tag, replicate: team}}
amend:
  components: {Shield: {recharge: {default: 3s, replicate: owner}}, Tag: {replicate: all}}
  entities: {Tower: {components: {Moat: , Health: {max: 9}}}}
`)
	_, stdout, stderr := chitin("explain", "schema.yaml", "Tower")
	wantAll(t, strings.Join(strings.Fields(stdout+stderr), " "), "Tower (../schema.yaml:16)", "Moat: added by amend (schema.yaml:5) replicate: team",
		"max parameter all amend (schema.yaml:5) 9", "recharge parameter owner amend (schema.yaml:4) 3s")
	_, stdout, stderr = chitin("doc")
	wantAll(t, stdout+stderr, `c0["Moat"] --> c1(["Tag"])`, "| Shield.recharge | `default: 3s`, `replicate: owner` |",
		"Adding or removing it is sent to: team.", "| Tag | `replicate: all` |", "| Tower | Gains [Moat](#moat), Health (`max: 9`). |")
}

func TestDoc(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "schema.yaml", layered+"  Health: {components: Health}\n")
	_, stdout, stderr := chitin("doc")
	wantAll(t, stdout+stderr, "```mermaid\ngraph RL\n  c0[\"Tag\"]\n  c1[\"Health\"]\n  c2[\"Shield\"] --> c1\n```",
		"- Is in every kind.", "- Is in [Tower](#tower), [Keep](#keep), [Health](#health-1).",
		"- Requires [Health](#health) (`max: 220`).\n- Handles [Hit](#hit) (before [Health](#health)).\n- Thinkers: Recharge (every recharge).",
		"| `max` | float | `100` | from 1 | all |", "| `lost` | float | step 0.5 | owner |", "| `at` | optional vec3 |",
		"| [Health](#health) | listed | `max: 220`, `owner: (given at spawn)`, `lost: 5` |")

	for range 2 {
		if status, _, stderr := chitin("doc", "--out", "page.md"); status != 0 || read(t, "page.md") != stdout {
			t.Errorf("--out: status %d, %s", status, stderr)
		}
	}
	if status, _, stderr := chitin("doc", "--out", "schema.yaml"); status != 1 || !strings.HasPrefix(read(t, "schema.yaml"), layered) {
		t.Errorf("--out over the schema: status %d, %s", status, stderr)
	}
}

func TestASchemasTextStaysText(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "schema.yaml", `package: game
components:
  end:
    doc: "# <b>a</b>\n\n`+"```"+` [x](y) \e[2J"
    state: {a_b: {type: string, capacity: 20, default: "|`+"`"+`<i>\n", doc: "1. a | b"}}
entities: {K: {doc: "\e[2J 👩\u200d💻", components: end}}
`)
	_, stdout, stderr := chitin("doc")
	wantAll(t, stdout+stderr, `c0["end"]`, "\n\\# \\<b\\>a\\</b\\> \\`\\`\\` \\[x\\](y) \\\\x1b\\[2J\n", "| \"\\|\\`\\<i\\>\\\\n\" | 1\\. a \\| b |")
	if _, stdout, _ := chitin("explain", "schema.yaml", "K"); !strings.Contains(stdout, "\\x1b[2J 👩\u200d💻") {
		t.Errorf("explain: %q", stdout)
	}
}

func TestTheStockReferenceIsUpToDateAndItsLinksLead(t *testing.T) {
	page := read(t, filepath.Join(repoRoot, "docs/reference.md"))
	if _, stdout, stderr := chitin("doc", filepath.Join(repoRoot, "components/schema.yaml")); stdout != page {
		t.Errorf("docs/reference.md is stale: run go generate ./components\n%s", stderr)
	}
	manual := read(t, filepath.Join(repoRoot, "docs/components.md"))
	for _, link := range regexp.MustCompile(`\(reference\.md#(\w+)\)`).FindAllStringSubmatch(manual, -1) {
		if !strings.Contains(strings.ToLower(page), "# "+link[1]+"\n") {
			t.Errorf("%s leads nowhere", link[0])
		}
	}
}
