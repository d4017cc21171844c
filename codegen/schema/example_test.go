package schema_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

func ExampleLoad() {
	s, err := schema.Load("testdata/turret.yaml", schema.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, member := range s.Kinds[0].Members {
		for i, field := range member.Component.Fields {
			value := member.Values[i]
			fmt.Printf("%s.%s is %s, from line %d\n", member.Component.Name, field.Name, value.Text, value.Pos.Line)
		}
	}
	// Output:
	// Health.maxHealth is 220, from line 6
	// Gun.cooldown is 1.5s, from line 12
}

// An editor can check text that has not been saved, and underline each problem.
func ExampleDiagnostics() {
	unsaved := func(string) ([]byte, error) {
		return []byte("components:\n  Health:\n  Gun: {requires: [Helth]}\n"), nil
	}
	_, err := schema.Load("schema.yaml", schema.Options{Read: unsaved})
	problems, _ := errors.AsType[schema.Diagnostics](err)
	for _, problem := range problems {
		fmt.Println(problem.Pos.Line, problem.Pos.Col, problem.Message)
	}
	// Output: 3 20 unknown component "Helth"; did you mean "Health"?
}
