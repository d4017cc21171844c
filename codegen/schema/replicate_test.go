package schema_test

import (
	"strings"
	"testing"
)

func withAudiences(text string) files {
	return files{
		"game/schema.yaml": "import: [stock]\n" + text,
		"stock/schema.yaml": `components:
  Tag:
  Shown: {replicate: all}
  Hidden: {replicate: none, state: {n: int}}
  Sent: {state: {n: {type: int, replicate: all}}}
  Odd: {state: {replicate: int}}
resources:
  Match: {state: {round: int}}`,
	}
}

func TestReplicateOnAComponent(t *testing.T) {
	for amendment, want := range map[string]string{
		"Tag: {}":                            "",
		"Shown: {}":                          "all",
		"Hidden: {n: {default: 1}}":          "none",
		"Tag: {replicate: team}":             "team",
		"Shown: {replicate: none}":           "none",
		"Shown: {replicate: null}":           "",
		"Hidden: {n: {replicate: owner}}":    "",
		"Odd: {replicate: owner}":            "owner",
		"Odd: {replicate: {replicate: all}}": "",

		"Sent: {replicate: none, n: {replicate: none}}": "none",
	} {
		s := withAudiences("amend: {components: {" + amendment + "}}").mustLoad(t)
		for _, c := range s.Components {
			if strings.HasPrefix(amendment, c.Name+":") && c.Replicate != want {
				t.Errorf("with %s, it is %q, want %q", amendment, c.Replicate, want)
			}
		}
	}
}

func TestAudiencesThatCannotBeMet(t *testing.T) {
	for text, want := range map[string]string{
		"components: {A: {replicate: tean}}":                                          `2:29: unknown audience "tean"; did you mean "team"?`,
		"components: {A: {replicate: none, state: {n: {type: int, replicate: all}}}}": `2:29: none keeps A on the server, but its field n is replicated (2:69)`,
		"amend: {components: {Sent: {replicate: none}}}":                              `2:40: none keeps Sent on the server`,
		"amend: {components: {Hidden: {replicate: none, n: {replicate: all}}}}":       `2:42: none keeps Hidden on the server`,
		"resources: {R: {replicate: team}}":                                           `2:28: R is a resource, which has no team`,
		"resources: {R: {state: {n: {type: int, replicate: owner}}}}":                 `2:51: R is a resource, which has no owner`,
		"amend: {resources: {Match: {replicate: owner}}}":                             `2:40: Match is a resource, which has no owner`,
		"amend: {resources: {Match: {round: {replicate: team}}}}":                     `2:48: Match is a resource, which has no team`,
	} {
		wantProblems(t, withAudiences(text), want)
	}
}
