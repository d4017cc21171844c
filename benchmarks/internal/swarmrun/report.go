package swarmrun

// Report is what swarm prints with --json. Times are in milliseconds, and bytes are for one client in a second.
type Report struct {
	Entities int `json:"entities"`
	Clients  int `json:"clients"`

	P50      float64 `json:"tick_ms_p50"`
	P99      float64 `json:"tick_ms_p99"`
	Joining  float64 `json:"joining_tick_ms"`
	Receive  float64 `json:"receive_ms_p50"`
	Simulate float64 `json:"simulate_ms_p50"`
	Capture  float64 `json:"capture_ms_p50"`
	Send     float64 `json:"send_ms_p50"`
	// PerClient is Send for one client: selecting and encoding.
	PerClient float64 `json:"send_us_per_client"`
	// CPU is the server's mean processor time, of all its threads, in user and system mode.
	CPU float64 `json:"cpu_ms_per_tick"`

	Visible float64 `json:"visible_per_client"`
	// Bytes and Upstream are payload: what netsync gives to the transport, and takes from it.
	Bytes    float64 `json:"bytes_per_client_s"`
	Upstream float64 `json:"bytes_from_client_s"`
	Heap     float64 `json:"server_heap_mb"`
	Verified int     `json:"clients_verified"`
	Threads  int     `json:"threads"`

	// The rest is only for QUIC, where time is real. The wire has whole IP packets.
	Rate           float64 `json:"ticks_per_second,omitempty"`
	WireUpstream   float64 `json:"wire_bytes_from_client_s,omitempty"`
	WireDownstream float64 `json:"wire_bytes_per_client_s,omitempty"`
	PacketsUp      float64 `json:"packets_from_client_s,omitempty"`
	PacketsDown    float64 `json:"packets_per_client_s,omitempty"`
	ClientFrames   float64 `json:"client_frames_per_second,omitempty"`
	ClientsCPU     float64 `json:"clients_cpu_ms_per_tick,omitempty"`
}

// KeptUp reports whether a run over QUIC held 10 Hz. Clients that fall short of
// their 50 frames a second send less, which would flatter the server, so they count too.
func (r Report) KeptUp() bool { return r.Rate >= 9.9 && r.ClientFrames >= 45 }
