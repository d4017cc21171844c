package session

// QueuedCommand is one that a client keeps until the server has it.
type QueuedCommand struct {
	Message []byte // in the layout of its server
	Given   GivenCommand
}

// GivenCommand is a command as the game gave it. That is kept for a server of another version, which may have fields that the last one lacked.
type GivenCommand struct {
	ID int
	// words leaves out the zeros, so that a short text in a large field takes little memory.
	words []placedWord
}

type placedWord struct {
	index int
	value uint64
}

// NewGivenCommand copies the words.
func NewGivenCommand(id int, words []uint64) GivenCommand {
	given := GivenCommand{ID: id}
	for i, word := range words {
		if word != 0 {
			given.words = append(given.words, placedWord{i, word})
		}
	}
	return given
}

// Words returns them again, given how many there were.
func (c GivenCommand) Words(count int) []uint64 {
	words := make([]uint64, count)
	for _, word := range c.words {
		words[word.index] = word.value
	}
	return words
}
