package fleet

import (
	"errors"

	"github.com/nats-io/nats.go"
)

// Publish implements [host.Fleet]. A message is its topic's length in a byte, the topic and the data, so that no text becomes a subject.
func (m *Member) Publish(topic string, data []byte) error {
	if !m.isConnected.Load() {
		return errors.New("fleet: the other servers cannot be reached")
	}
	payload := append(append([]byte{byte(len(topic))}, topic...), data...)
	select {
	case m.outbox <- &nats.Msg{Subject: m.subject("messages"), Data: payload}:
		return nil
	default:
		return errors.New("fleet: too many messages wait to be sent")
	}
}

func (m *Member) sendMessages() {
	isFailing := false
	for m.open.Err() == nil || len(m.outbox) > 0 {
		select {
		case <-m.open.Done():
		case message := <-m.outbox:
			err := m.conn.PublishMsg(message)
			if err != nil && !isFailing {
				m.config.Log.Warn("messages to the fleet are being lost", "err", err)
			}
			isFailing = err != nil
		}
	}
}

func (m *Member) takeMessage(message *nats.Msg) {
	data := message.Data
	if len(data) == 0 || len(data) <= int(data[0]) {
		m.config.Log.Warn("a message of the fleet cannot be read")
		return
	}
	end := 1 + int(data[0])
	m.config.Server.Deliver(string(data[1:end]), data[end:])
}
