package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"

	"github.com/chitin-ecs/chitin/benchmarks/internal/child"
	"github.com/chitin-ecs/chitin/benchmarks/internal/swarmrun"
)

// installed returns an error unless a folder has the packages that its package.json names.
func installed(folder string) error {
	_, err := swarmrun.Output(folder, "npm", "ls", "--all")
	return err
}

func install(folder string) error {
	if _, err := exec.LookPath("npm"); err != nil {
		return fmt.Errorf("this benchmark needs Node.js and npm: %w", err)
	}
	if installed(folder) == nil {
		return nil
	}
	log.Print("running npm ci")
	_, err := swarmrun.Output(folder, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	return err
}

// startNode runs a script. A young generation larger than Node's default saves it collections.
func startNode(folder, script string) (*child.Process, error) {
	command := exec.Command("node", "--min-semi-space-size=64", "--max-semi-space-size=64", script)
	command.Dir = folder
	command.Env = append(os.Environ(), "NODE_ENV=production")
	return child.Start("Colyseus's "+script, command)
}
