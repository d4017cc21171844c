package save

import "github.com/chitin-ecs/chitin/ecs"

// Extract moves an entity and its descendants out of a world: it saves them for [Schema.ParseEntity], and despawns
// them all at once. After an error the world is as it was.
//
// Removal hooks and methods run, but what they spawn is never made, as the entities are saved with all that they
// hold. A saved component that has an OnCreate does not run its OnRemove, as [Entity.Spawn] does not run the first.
//
// apart, which may be nil, picks descendants that stay in the world with their own, such as another
// player who is being carried. Their parent fields that named one that goes become [ecs.None].
func Extract(w *ecs.World, e ecs.Entity, apart func(ecs.Entity) bool) ([]byte, error) {
	data, saved, err := marshalTree(w, e, apart, nil)
	if err != nil {
		return nil, err
	}
	withdrawal := ecs.Withdrawal{Apart: apart, Saved: true}
	for _, member := range saved.trees[0] {
		withdrawal.Entities = append(withdrawal.Entities, ecs.Entity(member))
	}
	defer ecs.Provide(w, extracting(Extracting(w)))
	ecs.Provide(w, extracting(true))
	return data, w.Raw().Withdraw(withdrawal)
}

type extracting bool

// Extracting reports whether [Extract] is despawning entities, so that a removal hook can tell that from a death.
func Extracting(w *ecs.World) bool {
	now, _ := ecs.Service[extracting](w)
	return bool(now)
}
