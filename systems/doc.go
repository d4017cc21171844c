// Package systems runs the stock components: what happens on every tick, and on
// every step of a player's input.
//
//   - Per tick: [Add].
//   - Per step, on the server and a predicting client alike: [Steps], which is
//     [Movement] and then [Shoot]. A game adds its own moves through [Move].
//   - Hit tests in the shooter's view: [Rewound].
//   - Replication by position, team and the level's visibility: [ServerConfig].
//
// docs/systems.md is the manual.
package systems
