// Package netsync carries a world from a server to its clients, and their input back.
//
// A [Server] steps an [ecs.World] and sends each client what it may see. A
// [Client] keeps a mirror of that, which the game draws with ordinary queries.
// They talk over a [Conn]: QUIC from package quicnet, a [Pipe] within one
// process, or a simulated link from package nettest.
//
//   - Who sees what: [ServerConfig], [Rule], [Clusters], [Peer], [SetRule], [Server.SetOwner].
//   - Subscribers and groups: [Peer.Subscribe], [Subscribe], [Group], [EmitTo].
//   - Watching the mirror: [Client.OnEnter], [Client.OnLeave], [OnChange], [OnEvent].
//   - Commands: [Send], [OnCommand], [Call], [OnCall], [Predict], [Client.OnRefused], [Client.OnUndelivered].
//   - Input and prediction: [SetInput], [Step], [Input], [Effect], [Rewind], [Puppet].
//
// A server and a client are each for one goroutine at a time, which runs their hooks.
// docs/netcode.md has the guarantees and tuning,
// docs/wire.md the format, and docs/architecture.md the parts.
package netsync
