package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const postgresVariable = "CHITIN_TEST_POSTGRES"

func isPostgresInstalled() bool {
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // the pattern is sound
	_, err := exec.LookPath("initdb")
	return len(debian) > 0 || err == nil
}

// startPostgres runs the repository's script around a command that lasts as long as its input. So the
// script removes its server once stop is called or this process has ended, however that happens.
func startPostgres() (url string, stop func() error, err error) {
	script, err := findAbove(filepath.Join("scripts", "with-postgres.sh"))
	if err != nil {
		return "", nil, err
	}
	command := exec.Command(script, "sh", "-c", `echo "$`+postgresVariable+`" && cat`)
	command.Stderr = os.Stderr
	command.SysProcAttr = ownGroup()
	input, err := command.StdinPipe()
	if err != nil {
		return "", nil, err
	}
	output, err := command.StdoutPipe()
	if err != nil {
		return "", nil, err
	}
	if err := command.Start(); err != nil {
		return "", nil, fmt.Errorf("starting PostgreSQL: %w", err)
	}
	stop = func() error {
		_ = input.Close() // Wait reports what became of the script
		return command.Wait()
	}
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		return "", nil, fmt.Errorf("PostgreSQL did not start: %w", errors.Join(err, stop()))
	}
	return strings.TrimSpace(line), stop, nil
}

// findAbove looks in the working folder, and then in those that hold it.
func findAbove(name string) (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for ; ; dir = filepath.Dir(dir) {
		path := filepath.Join(dir, name)
		if _, err := os.Stat(path); err == nil {
			return path, nil
		}
		if dir == filepath.Dir(dir) {
			return "", fmt.Errorf("%s is missing: run this inside the repository, or set %s", name, postgresVariable)
		}
	}
}
