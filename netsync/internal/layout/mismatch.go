package layout

import (
	"fmt"
	"strings"

	"github.com/chitin-ecs/chitin/internal/model"
)

const (
	// differencesShown is how many differences a refusal or a line of the log names.
	differencesShown = 4
	// maxExtraBytes is how much larger than the server's a client's encoded schema
	// may be and still be compared. That bounds what a stranger can make a tick do.
	maxExtraBytes = 128 << 10
)

// ExplainMismatch compares a server's schema with the encoded one of a client whose
// fingerprint is another. The refusal names only what replicates. The log gets the rest.
func ExplainMismatch(server *model.Schema, encoded []byte) (refusal, logged string) {
	if len(encoded) > len(server.Protocol().Encode())+maxExtraBytes {
		return "the schemas differ", fmt.Sprintf("the client's has %d bytes, which is too much to compare", len(encoded))
	}
	client, err := model.Decode(encoded)
	if err != nil {
		return "the schemas differ", "the client's cannot be read: " + err.Error()
	}
	logged = listDifferences(server, client)
	if logged == "" {
		return "the schemas differ", "the client's fingerprint is not that of the schema that it sent"
	}
	if public := listDifferences(server.Public(), client.Public()); public != "" {
		return "the schemas differ: " + public, logged
	}
	return "the schemas differ in what stays on the server, and its log says how", logged
}

func listDifferences(server, client *model.Schema) string {
	differences := model.Match(client.Protocol(), server.Protocol()).Differences()
	var texts []string
	for _, d := range differences[:min(len(differences), differencesShown)] {
		switch d.Change {
		case model.Added:
			texts = append(texts, "only the server has "+d.Subject)
		case model.Removed:
			texts = append(texts, "only the client has "+d.Subject)
		case model.Changed:
			texts = append(texts, fmt.Sprintf("%s is %q on the server and %q on the client", d.Subject, d.New, d.Old))
		case model.Moved:
			texts = append(texts, fmt.Sprintf("%s comes before %s on the server, and after it on the client", d.Subject, d.Old))
		}
	}
	if more := len(differences) - differencesShown; more > 0 {
		texts = append(texts, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(texts, "; ")
}
