package schema

import (
	"cmp"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// The bounds of a command's limit.
const (
	maxLimitCount  = 1_000_000
	maxLimitPeriod = 24 * time.Hour
)

func (l *loader) defineMessages(pkg *Package) {
	for _, message := range pkg.Messages {
		l.defineMessage(message, inMessage)
	}
	for _, command := range pkg.Commands {
		l.defineCommand(command)
	}
	for _, event := range pkg.Events {
		keys := l.defineMessage(event, inPacket, "to", "reliable", "was")
		recipients := []string{"viewers", "all", "team", "owner", "subscribers"}
		index, _ := l.OneOf(keys["to"], "audience", recipients...)
		event.To = recipients[index]
		event.Reliable, _ = l.Bool(keys["reliable"])
	}
	for _, pair := range l.entries(pkg, "input") {
		pkg.Input = l.addField(pkg.Input, pkg, pair.Key, pair.Value, inInput)
	}
	for _, field := range pkg.Input {
		l.readOptions(field)
	}
	checkWas(l, pkg.Input)
	checkWas(l, pkg.Commands)
	checkWas(l, pkg.Events)
}

// defineMessage reads a list of fields, or a mapping that holds one under fields.
func (l *loader) defineMessage(message *Message, where *place, extraKeys ...string) (keys map[string]*node) {
	list := message.body
	if list.Is(yamldoc.Map) {
		known := append(extraKeys, "fields", "doc")
		if l.refuseMappedFields(message, list, known) {
			return nil
		}
		keys = l.Fields(list, known...)
		l.describe(&message.Decl, keys)
		if list = keys["fields"]; list.Is(yamldoc.Map) && l.refuseMappedFields(message, list, nil) {
			return keys
		}
	}
	l.defineListedFields(message, list, where)
	return keys
}

func (l *loader) defineListedFields(message *Message, list *node, where *place) {
	message.Fields = l.addListedFields(nil, message.Package, list, where)
	for _, field := range message.Fields {
		l.readOptions(field)
	}
	checkWas(l, message.Fields)
}

// refuseMappedFields reports the first field that is written as a component's would be, and whether there is one.
func (l *loader) refuseMappedFields(message *Message, mapping *node, otherKeys []string) bool {
	for _, pair := range mapping.Pairs {
		written := cmp.Or(pair.Value.Get("type"), pair.Value)
		if !written.Is(yamldoc.Scalar) || slices.Contains(otherKeys, pair.Key.Text) {
			continue
		}
		if builtin(written.Text) != Invalid || len(l.types.matches(message.Package, written.Text)) > 0 {
			l.Errorf(pair.Key.Pos, "the fields of a message, command or event are a list, as in fields: [{name: %s, type: %s}]",
				pair.Key.Flow(), written.Flow())
			return true
		}
	}
	return false
}

func (l *loader) defineCommand(command *Message) {
	keys := l.defineMessage(command, inPacket, "was", "reply", "predicted", "limit")
	command.Predicted, _ = l.Bool(keys["predicted"])
	if !keys["limit"].IsNull() {
		command.Limit = l.readLimit(keys["limit"])
	}
	list := keys["reply"]
	if list == nil {
		return
	}
	command.Reply = &Message{Decl: Decl{Name: command.Name + "Reply", Pos: list.Pos, Package: command.Package}}
	if list.Is(yamldoc.Map) && l.refuseMappedFields(command, list, nil) {
		return
	}
	l.defineListedFields(command.Reply, list, inPacket)
}

func (l *loader) readLimit(n *node) model.Limit {
	if !n.Is(yamldoc.Map) {
		l.Expected(n, "a limit, as in {count: 5, per: 1s}")
		return model.Limit{}
	}
	keys := l.Fields(n, "count", "per")
	l.Require(n, "count", "per")
	count, _ := l.Int(keys["count"], 1, maxLimitCount)
	per, ok := l.Duration(keys["per"])
	if ok && (per <= 0 || per > maxLimitPeriod) {
		l.Errorf(keys["per"].Pos, "per must be longer than 0, and at most 24h")
	}
	return model.Limit{Count: int(count), Per: per.Milliseconds()}
}

// Replies returns those of the package's commands.
func (p *Package) Replies() (replies []*Message) {
	for _, command := range p.Commands {
		if command.Reply != nil {
			replies = append(replies, command.Reply)
		}
	}
	return replies
}
