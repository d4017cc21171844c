package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chitin-ecs/chitin/cmd/chitin/internal/fma"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

func fmaCommand(flags *flag.FlagSet, args []string, problems *strings.Builder) error {
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return err
	} else if err != nil {
		return usageError{err}
	}
	patterns := flags.Args()
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	for _, pattern := range patterns {
		if strings.HasSuffix(pattern, ".go") || strings.HasPrefix(pattern, "-") {
			return usageError{fmt.Errorf("%q is not a package", pattern)}
		}
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	findings, err := fma.Check(dir, patterns...)
	if err != nil || len(findings) == 0 {
		return err
	}
	for _, finding := range findings {
		file := finding.File
		if relative, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(relative) {
			file = relative
		}
		fmt.Fprintf(problems, "%s:%d: %s\n", yamldoc.Printable(file), finding.Line, yamldoc.Printable(finding.Message))
	}
	return errors.New(`these results depend on the processor
The product may be in an earlier line or in a call. Dividing by a power of two is a product, and doubling is a sum.
To exempt code that only draws, put //chitin:allow-fma above its statement, function or package clause`)
}
