// Package deploy has the files that run Outpost's server under Docker, Compose, Agones and systemd.
// Its only code is their tests.
package deploy
