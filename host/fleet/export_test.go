package fleet

// CutOff ends a member's heartbeat with no goodbye, as a crash does.
func (m *Member) CutOff() { m.conn.Close() }
