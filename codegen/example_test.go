package codegen_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/chitin-ecs/chitin/codegen"
)

// This is what chitin gen does, for a build tool of your own.
func Example() {
	dir, err := os.MkdirTemp("", "game")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, "schema.yaml")
	const text = `
package: game
messages:
  Damage: [{name: amount, type: float}]
components:
  Health: {state: {lost: float}, messages: [Damage]}
`
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		log.Fatal(err)
	}

	// The second run finds the handler that the first started.
	for run := range 2 {
		files, err := codegen.Generate(path, codegen.Options{})
		if err == nil {
			err = codegen.Write(files)
		}
		if err != nil {
			log.Fatal(err)
		}
		for _, file := range files {
			fmt.Println(run, filepath.Base(file.Path), file.Skeletons)
		}
	}
	// Output:
	// 0 schema_gen.go []
	// 0 health_handlers.go [Health.HandleDamage]
	// 1 schema_gen.go []
}
