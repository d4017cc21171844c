package lens

import "github.com/chitin-ecs/chitin/internal/model"

// maxRelatives is how many entities a group lists.
const maxRelatives = 50

// Relatives is the entities that one field relates to another entity.
type Relatives struct {
	Role     string `json:"role"` // parent, children or linked from
	Field    string `json:"field"`
	Entities []Name `json:"entities"`
	More     int    `json:"more,omitempty"` // how many are left out
}

// relatives lists an entity's parents, then its children, and then what links to it.
func (v View) relatives(s subject) (groups []Relatives) {
	for _, f := range v.fields {
		if f.declared.Relation != model.Parent {
			continue
		}
		if parent, ok := v.subject(v.reference(s, f)); ok {
			groups = append(groups, Relatives{Role: "parent", Field: f.name, Entities: []Name{v.name(parent)}})
		}
	}
	groups = v.appendReferrers(groups, s, model.Parent, "children")
	return v.appendReferrers(groups, s, model.Link, "linked from")
}

func (v View) appendReferrers(groups []Relatives, target subject, of model.Relation, role string) []Relatives {
	for _, f := range v.fields {
		if f.declared.Relation != of {
			continue
		}
		group := Relatives{Role: role, Field: f.name}
		relation, _ := v.raw.Relation(f.component, model.FieldIndex(v.schema.Components[f.component].Fields, f.declared.Name))
		for e := range relation.Referrers(target.entity) {
			switch s, ok := v.subject(e); {
			case !ok || v.reference(s, f) != target.entity: // a client's view lacks the entity or the field
			case len(group.Entities) == maxRelatives:
				group.More++
			default:
				group.Entities = append(group.Entities, v.name(s))
			}
		}
		if len(group.Entities) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}
