// Package save keeps a whole world in a file: its entities and their order,
// references, thinkers, resources, clock, random source and tuned values. A
// loaded world goes on exactly as the saved one would have, but for what the schema does not save.
//
//   - Saving: [WriteFile], or [Marshal] for storage other than a file.
//   - Loading: [ReadFile] or [Parse], then [Save.Note] to learn what world to make, and [Save.Load].
//   - After the schema has changed: [Losses], [Save.LoadWithLosses], and [Migrate] for a hook.
//   - With what the schema's `save: false` leaves out: [MarshalAll] and [ParseAll].
//   - One entity with its children: [MarshalEntity], [ParseEntity] and [Entity.Spawn]; [Extract] and [Schema] for many.
//   - Encoding off the tick: [Copy].
//   - Side tables: [Loading].
//
// docs/saves.md has the rules of migration and the format.
package save
