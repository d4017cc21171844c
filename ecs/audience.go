package ecs

import "github.com/chitin-ecs/chitin/internal/model"

// Audience says which clients get a field or an event.
type Audience = model.Audience

// The audiences. A field's is Nobody, Everyone, Teammates or Owner.
const (
	Nobody    Audience = model.Nobody
	Everyone  Audience = model.Everyone  // for a field, every client that sees the entity
	Teammates Audience = model.Teammates // clients of the entity's team, and its owner
	Owner     Audience = model.Owner     // the client that owns the entity
	Viewers   Audience = model.Viewers   // clients that see an event's subject
)
