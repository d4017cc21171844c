// Command server is Ember's dedicated server.
package main

import (
	"github.com/chitin-ecs/chitin/examples/ember/zones"
	"github.com/chitin-ecs/chitin/host/cli"
)

func main() { cli.Main(zones.Game()) }
