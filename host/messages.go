package host

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
)

// Topics that start with hostTopics are the host's own.
const (
	hostTopics    = "host."
	shoutTopic    = hostTopics + "shout"
	announceTopic = hostTopics + "announce"
)

// topics are a room's subscriptions, and the messages that wait for its next turn.
type topics struct {
	mutex    sync.Mutex
	handlers map[string][]func([]byte)
	waiting  []message
	dropped  int
}

type message struct {
	topic string
	data  []byte
}

// Subscribe has handle run between ticks for each message of a topic. It must not change the data.
// What it does to the world needs an entry in the journal, as that does not record messages.
func (r *Room) Subscribe(topic string, handle func(data []byte)) {
	t := &r.topics
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.handlers == nil {
		t.handlers = map[string][]func([]byte){}
	}
	t.handlers[topic] = append(t.handlers[topic], handle)
}

// Publish sends up to 64 KiB to each room that subscribes to a topic, on this server and on the others of its fleet. It does not wait.
// A room gets a sender's messages in order and at most once. If the others cannot be reached, this server's
// rooms still get it, and the error says so. Any goroutine may call it.
func (r *Room) Publish(topic string, data []byte) error {
	switch {
	case strings.HasPrefix(topic, hostTopics) || len(topic) > maxNameBytes:
		return fmt.Errorf("host: a topic has at most %d bytes, and does not start with %q", maxNameBytes, hostTopics)
	case len(data) > maxMessageBytes:
		return fmt.Errorf("host: the message has %d bytes, and the limit is %d", len(data), maxMessageBytes)
	}
	return r.server.publish(topic, bytes.Clone(data))
}

func (s *Server) publish(topic string, data []byte) error {
	s.Deliver(topic, data)
	if fleet := s.fleet.Load(); fleet != nil {
		return (*fleet).Publish(topic, data)
	}
	return nil
}

// Deliver gives the server's rooms a message from another server. It keeps the data.
func (s *Server) Deliver(topic string, data []byte) {
	for _, r := range s.Rooms() {
		t := &r.topics
		t.mutex.Lock()
		switch {
		case t.handlers[topic] == nil:
		case len(t.waiting) >= waitingMessages:
			t.dropped++
		default:
			t.waiting = append(t.waiting, message{topic, data})
		}
		t.mutex.Unlock()
	}
}

func (r *Room) subscribeToChat() {
	r.Subscribe(announceTopic, func(text []byte) { r.TellAll(string(text)) })
	r.Subscribe(shoutTopic, func(text []byte) {
		if r.server.settings.Load().chat == chatAll {
			r.TellAll(string(text))
		}
	})
}

func (r *Room) deliverMessages() {
	t := &r.topics
	t.mutex.Lock()
	waiting := t.waiting
	dropped := t.dropped
	t.waiting = nil
	t.dropped = 0
	t.mutex.Unlock()
	if dropped > 0 {
		r.log.Warn("messages were dropped, as too many came in one tick", "count", dropped)
	}
	for _, m := range waiting {
		for _, handle := range t.handlers[m.topic] { // only this goroutine writes those
			handle(m.data)
		}
	}
}
