package ecs

import "github.com/chitin-ecs/chitin/internal/model"

// Audience says which clients get a field or an event.
type Audience = model.Audience

// The audiences. Viewers is only for events.
const (
	Nobody      Audience = model.Nobody
	Everyone    Audience = model.Everyone    // for a field, every client that sees the entity
	Teammates   Audience = model.Teammates   // clients of the entity's team, and its owner
	Owner       Audience = model.Owner       // the client that owns the entity
	Viewers     Audience = model.Viewers     // clients that see an event's subject
	Subscribers Audience = model.Subscribers // clients that subscribe to the entity, and its owner
)
