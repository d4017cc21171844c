// Package store keeps a server's world and its players' characters in a database:
// SQLite by default, or PostgreSQL by a URL.
//
//   - Starting: [Open], [Store.Claim], [Zone.Load] and [Zone.NewServer].
//   - Running and stopping: [Zone.Run], or a loop of your own and [Zone.Close].
//   - Characters: [Config.NewCharacter], [Zone.SetCharacter], [Zone.DespawnCharacter], [CharacterAttribute] and [Zone.Release].
//   - Journals: [NewReplay].
//   - Health: [Zone.Status], [Zone.Checkpoint] and [ErrLeaseLost].
//
// docs/store.md has the guarantees and the tables.
package store
