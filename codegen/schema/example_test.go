package schema_test

import (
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
