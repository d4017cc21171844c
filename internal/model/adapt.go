package model

import (
	"fmt"
	"slices"
	"strings"
)

// Severity says what a difference between a server's schema and a client's does to play.
type Severity uint8

// The severities.
const (
	Note  Severity = iota // they play together, and one side lacks something
	Risk                  // they play together, but some value would end the session or make a command fail
	Break                 // the client is refused
)

// Finding is one such difference.
type Finding struct {
	Severity      Severity
	Subject, Text string // as in "game.Health.lost" and "it is a string on the server, and a float on the client"
}

func (f Finding) String() string { return f.Subject + ": " + f.Text }

// Adaptation is how a client plays on a server of another version.
type Adaptation struct {
	Server, Client *Schema
	Findings       []Finding

	down, up *Mapping // from the server, and to it
}

// Adapt compares two schemas. The server's may be whole, or its public form.
func Adapt(server, client *Schema) *Adaptation {
	a := &Adaptation{Server: server, Client: client, down: Match(server, client), up: Match(client, server)}
	a.compareComponents()
	a.compareFields()
	a.compareKinds()
	for role := range StructRecord {
		a.compareRecords(role)
	}
	return a
}

// Breaks returns the findings for which the client is refused.
func (a *Adaptation) Breaks() []Finding {
	return slices.DeleteFunc(slices.Clone(a.Findings), func(f Finding) bool { return f.Severity != Break })
}

func (a *Adaptation) find(severity Severity, subject, format string, args ...any) {
	a.Findings = append(a.Findings, Finding{severity, subject, fmt.Sprintf(format, args...)})
}

func (a *Adaptation) compareComponents() {
	added := 0
	for _, c := range a.down.Components {
		switch {
		case c.New != nil:
			a.compareDerives(c.Old, c.New)
			a.compareComponentAudiences(c.Old, c.New)
		case !c.Old.isPublic():
			a.compareDerives(c.Old, &Component{})
		case a.Client.Component(c.Old.Name) != nil:
			a.find(Break, c.Old.Name, "the client has something else of that name")
		default:
			added++
			a.find(Note, c.Old.Name, "only the server has it, so the client holds it with no Go type")
			a.compareDerives(c.Old, &Component{})
		}
	}
	if len(a.Client.Components)+added > maxComponents {
		a.find(Break, "the components", "the two sides have more than %d between them", maxComponents)
	}
	for _, c := range a.up.Components {
		if c.New == nil && c.Old.isPublic() {
			a.find(Note, c.Old.Name, "only the client has it, so it keeps the values that it starts with")
		}
	}
}

// compareDerives looks for a field that both sides have, and only one works out.
func (a *Adaptation) compareDerives(server, client *Component) {
	if len(server.Derives.Fields)+len(client.Derives.Fields) == 0 {
		return
	}
	sameWhile := server.Derives.While == "" && client.Derives.While == "" || slices.ContainsFunc(a.down.Fields, func(f ComponentField) bool {
		return f.From == server && f.To == client && f.Old.Name == server.Derives.While && f.New.Name == client.Derives.While
	})
	for _, f := range a.down.Fields {
		name := f.From.Name + "." + f.Old.Name
		onServer := slices.Contains(server.Derives.Fields, name)
		onClient := slices.Contains(client.Derives.Fields, f.To.Name+"."+f.New.Name)
		if isReplicated(*f.Old) && (onServer != onClient || onServer && !sameWhile) {
			a.find(Break, server.Name, "it does not derive %s alike on both sides", name)
		}
	}
}

func (a *Adaptation) compareFields() {
	for _, f := range a.down.Fields {
		name := f.From.Name + "." + f.Old.Name
		switch {
		case isReplicated(*f.Old) && (isReplicated(*f.New) || f.Carries()):
			a.compareTypes(name, &f.Old.Type, &f.New.Type, toClient)
			a.compareFieldOptions(name, f.Old, f.New)
		case isReplicated(*f.Old):
			a.find(Note, name, "the client has it with another type, and is not sent it")
		case isReplicated(*f.New):
			a.find(Note, name, "the server does not replicate it, so it reads as its kind's value")
		}
	}
	a.findLoneFields(a.down, onlyOnServer)
	a.findLoneFields(a.up, onlyOnClient)
}

const (
	onlyOnServer = "only the server has it, so the client does not see it"
	onlyOnClient = "only the client has it, so it reads as its default"
)

func (a *Adaptation) findLoneFields(m *Mapping, text string) {
	for _, c := range m.Components {
		for _, f := range c.Fields {
			if c.New != nil && f.New == nil && !f.Moved && isReplicated(*f.Old) {
				a.find(Note, c.Old.Name+"."+f.Old.Name, "%s", text)
			}
		}
	}
}

func (a *Adaptation) compareKinds() {
	for _, k := range a.Server.Kinds {
		if _, known := a.down.Kind(k.ID); known == nil {
			a.find(Note, k.Name, "only the server has this kind, so the client has no constant for it")
		} else {
			a.findLostComponents(&k, known)
		}
	}
	for _, k := range a.Client.Kinds {
		if _, known := a.up.Kind(k.ID); known == nil {
			a.find(Note, k.Name, "only the client has this kind, so it never appears, and cannot be sent")
		}
	}
}

func (a *Adaptation) compareRecords(role Role) {
	to := [...]direction{InputRecord: inputToServer, CommandRecord: commandToServer, EventRecord: recordToClient}[role]
	for _, r := range a.down.Records[role] {
		if r.New == nil {
			a.find(Note, r.Old.Name, "only the server has it")
			continue
		}
		a.compareStructs(r.Old.Name, r.Old.Fields, r.New.Fields, to)
		a.compareRecordOptions(r.Old, r.New)
		switch {
		case r.New.Reply == nil:
		case r.Old.Reply == nil:
			a.find(Risk, r.Old.Name, "it has no reply on the server, so Call fails")
		default:
			a.compareStructs(r.Old.Reply.Name, r.Old.Reply.Fields, r.New.Reply.Fields, recordToClient)
		}
	}
	for _, r := range a.up.Records[role] {
		switch {
		case r.New != nil:
		case role == CommandRecord:
			a.find(Risk, r.Old.Name, "only the client has this command, so Send fails")
		default:
			a.find(Note, r.Old.Name, "only the client has it")
		}
	}
}

// Describe lists the first few findings in one line.
func Describe(findings []Finding) string {
	const most = 3
	var texts []string
	for _, f := range findings[:min(len(findings), most)] {
		texts = append(texts, f.String())
	}
	if more := len(findings) - most; more > 0 {
		texts = append(texts, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(texts, "; ")
}
