// Package join is a client's side of package host. It compiles none of a server's dependencies.
//
//   - Playing: [Dial] returns a [Session], which follows its player from room to room and from
//     server to server, and comes back after a restart or a lost link.
//   - The player's key and known servers: [Folder].
//   - Finding a server: [Query], [Browse], [LAN] and [Directory].
//   - Running a line on a server's console: [Administer].
//
// docs/host.md is the guide.
package join
