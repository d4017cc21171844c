package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chitin-ecs/chitin/benchmarks/internal/swarmrun"
)

// resolve returns the short hash of a commit in the repository at root.
func resolve(root, commit string) (string, error) {
	// An unpacked archive may lie within some other repository, so the history must be the root's own.
	if _, err := os.Stat(filepath.Join(root, ".git")); err != nil {
		return "", fmt.Errorf("%s has no git history to take %s from: use a clone", root, commit)
	}
	hash, err := swarmrun.Output(root, "git", "rev-parse", "--short", "--verify", "--end-of-options", commit+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("git finds no commit %q; a shallow clone needs git fetch --unshallow: %w", commit, err)
	}
	return strings.TrimSpace(string(hash)), nil
}

// buildEarlier builds the module's swarm, as it is now, with a commit's library and generator.
// It unpacks the commit in the folder tree, and puts the program in the folder programs.
func buildEarlier(module, commit, tree, programs string) (swarmrun.Program, error) {
	packed, err := swarmrun.Output(filepath.Dir(module), "git", "archive", "--format=zip", "-0", commit)
	if err != nil {
		return "", err
	}
	files, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return "", err
	}
	if err := os.CopyFS(tree, files); err != nil {
		return "", err
	}
	earlier := filepath.Join(tree, "benchmarks")
	if _, err := os.Stat(filepath.Join(earlier, "go.mod")); err != nil {
		return "", fmt.Errorf("commit %s is too early: it has no benchmarks module", commit)
	}
	for _, folder := range []string{"swarm", "internal"} {
		if err := os.RemoveAll(filepath.Join(earlier, folder)); err != nil {
			return "", err
		}
		if err := os.CopyFS(filepath.Join(earlier, folder), os.DirFS(filepath.Join(module, folder))); err != nil {
			return "", err
		}
	}
	if _, err := swarmrun.Output(earlier, "go", "generate", "./swarm/..."); err != nil {
		return "", fmt.Errorf("commit %s cannot generate the swarm's code: %w", commit, err)
	}
	program, err := swarmrun.Build(earlier, programs, "swarm-"+commit)
	if err != nil {
		return "", fmt.Errorf("the swarm does not build against commit %s: %w", commit, err)
	}
	return program, nil
}
