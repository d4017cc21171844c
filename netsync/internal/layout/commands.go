package layout

import "github.com/chitin-ecs/chitin/internal/model"

// CommandTraits is what a schema's commands ask of a connection.
type CommandTraits struct {
	// Replies is by command, and nil for one that has none.
	Replies []*Record
	// HasAnswers says that some command has a reply or is predicted.
	HasAnswers, HasPredictedCommands bool
	// HasLimits may differ between the two sides.
	HasLimits bool
}

func (p *Protocol) addCommandTraits() {
	p.Replies = make([]*Record, len(p.Commands))
	for id, command := range p.Commands {
		if command.Reply != nil {
			p.Replies[id] = p.newRecord([]model.Record{*command.Reply})
		}
		p.HasAnswers = p.HasAnswers || command.Reply != nil || command.Predicted
		p.HasPredictedCommands = p.HasPredictedCommands || command.Predicted
		p.HasLimits = p.HasLimits || command.Record.Limit.Count > 0
	}
}

// ReplyLanes returns those of a command's reply, or nil.
func (r *Record) ReplyLanes() *Record { return r.protocol.Replies[r.ID] }

// HasEffects reports whether a client can predict an event, in a step or a command.
func (p *Protocol) HasEffects() bool { return p.HasInput() || p.HasPredictedCommands }
