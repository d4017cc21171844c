package schema_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/internal/model"
)

func onAPlace(text string) files {
	return files{
		"game/schema.yaml": "import: [stock]\n" + text,
		"stock/schema.yaml": `components:
  Place: {state: {at: {type: vec3, replicate: all}, near: entity}}
entities:
  Base: {interest: [teammates, owner, nearby], save: false}
  Other:
events:
  Bang: [{name: at, type: vec3}]`,
	}
}

func TestMistakesInRelationsInterestsCommandsAndSaving(t *testing.T) {
	for text, want := range map[string]string{
		"components: {A: {state: {n: {type: int, relation: parent}}}}":      `2:51: only an entity field can be a relation, and the type of n is int`,
		"components: {A: {state: {n: {type: entity, relation: parnet}}}}":   `2:54: unknown relation "parnet"; did you mean "parent"?`,
		"resources: {A: {state: {n: {type: entity, relation: parent}}}}":    `2:53: A is a resource, which is never despawned`,
		"resources: {A: {state: {n: {type: int, replicate: subscribers}}}}": `2:51: A is a resource, which has no subscribers`,
		"amend: {components: {Place: {at: {relation: link}}}}":              `2:45: only an entity field can be a relation`,
		"entities: {K: {interest: [nearby, teamates]}}":                     `2:35: unknown interest "teamates"; did you mean "teammates"?`,
		"entities: {K: {interest: []}}":                                     `2:26: the list is empty`,
		"entities: {K: {save: never}}":                                      `2:22: expected true or false`,
		"commands: {C: {limit: 5}}":                                         `2:23: expected a limit, as in {count: 5, per: 1s}`,
		"commands: {C: {limit: {count: 5, per: 0s}}}":                       `2:39: per must be longer than 0`,
		"commands: {C: {reply: {made: entity}}}":                            `2:24: the fields of a message, command or event are a list`,
		"commands: {C: {reply: [{name: s, type: string}]}}":                 `2:40: a string in a command or event needs a capacity`,
		"amend: {events: {Bang: {al: {step: 1}}}}":                          `2:25: Bang has no field "al"`,
		"amend: {events: {Bang: {at: {step: 0}}}}":                          `2:36: step must be greater than 0`,

		"components: {A: {replicate: all, derives: [Place.at]}}":                                     `2:43: A can derive only fields of the components that it lists under requires`,
		"components: {A: {requires: Place, derives: [Place.at]}}":                                    `2:44: what A derives is never sent`,
		"components: {A: {requires: Place, derives: {fields: Place.at, while: n}, state: {n: int}}}": `2:44: while needs an entity field`,
		"components: {A: {requires: Place, derives: []}}":                                            `2:44: derives needs at least one field`,

		"components: {A: {parameters: {n: {type: int, save: false}}}}\nentities: {K: {components: [A]}}":                       `3:12: K leaves A.n open, and it is not saved`,
		"components: {A: {save: false, parameters: {n: int}}}\nentities: {K: {components: [A]}}":                               `3:12: K leaves A.n open, and it is not saved`,
		"components: {A: {save: false, parameters: {n: int}}}\nentities: {K: {components: [A]}, L: {extends: K, save: false}}": `3:12: K leaves A.n open`,
	} {
		wantProblems(t, onAPlace(text), want)
	}
}

func TestOptionsReachTheModelAndItsEncoding(t *testing.T) {
	linked := onAPlace(`
components:
  Held: {save: false, requires: Place, derives: {fields: Place.at, while: by}, state: {by: {type: entity, relation: parent}}}
entities:
  Heir: {extends: Base}
  Kept: {extends: Base, save: true, interest: subscribers}
commands:
  Craft: {reply: [{name: made, type: entity}], predicted: true, limit: {count: 3, per: 2s}}
amend:
  components: {Place: {near: {relation: link, save: false}}}
  entities: {Other: {interest: owner, save: false}}
  events: {Bang: {at: {step: 0.5}}}`).mustLoad(t).Model()
	m, err := model.Decode(linked.Encode())
	if err != nil {
		t.Fatal(err)
	}
	if differences := model.Match(linked, m).Differences(); len(differences) > 0 {
		t.Errorf("the encoding loses %v", differences)
	}
	near, held, craft := m.Components[0].Fields[1], m.Components[1], m.Commands[0]
	for what, holds := range map[string]bool{
		"an amended field":   near.Relation == model.Link && near.Transient,
		"a component":        held.Transient && held.Fields[0].Relation == model.Parent && held.Derives.While == "by" && held.Derives.Fields[0] == "stock.Place.at",
		"a list":             m.Kinds[0].Interest == model.InterestNearby|model.InterestTeammates,
		"an amended kind":    m.Kinds[1].Interest == model.InterestOwner && m.Kinds[1].Transient,
		"an heir":            m.Kinds[2].Interest == 0 && m.Kinds[2].Transient,
		"an heir that saves": m.Kinds[3].Interest == model.InterestSubscribers && !m.Kinds[3].Transient,
		"a command":          craft.Predicted && craft.Limit == model.Limit{Count: 3, Per: 2000} && craft.Reply.Words == 1,
		"an amended event":   m.Events[0].Fields[0].Type.Step == 0.5,
	} {
		if !holds {
			t.Errorf("the options of %s are wrong", what)
		}
	}
}
