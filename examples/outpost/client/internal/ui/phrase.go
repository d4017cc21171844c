package ui

import (
	"strconv"
	"time"
)

const scratchBytes = 16 << 10

// Phrase builds text for one frame without allocating, as fmt would.
// Finish one before starting another.
type Phrase struct {
	ui    *UI
	start int
}

// Say starts a phrase with some text.
func (u *UI) Say(text string) Phrase { return Phrase{u, len(u.scratch)}.Text(text) }

// Number returns a whole number as text for this frame.
func (u *UI) Number(n int) string { return u.Say("").Int(n).Done() }

// Borrow returns bytes, such as an ecs.String's, as text for this frame.
func (u *UI) Borrow(text []byte) string { return u.Say("").Bytes(text).Done() }

// Text adds text.
func (p Phrase) Text(text string) Phrase {
	p.ui.scratch = append(p.ui.scratch, text...)
	return p
}

// Bytes adds text.
func (p Phrase) Bytes(text []byte) Phrase {
	p.ui.scratch = append(p.ui.scratch, text...)
	return p
}

// Int adds a whole number.
func (p Phrase) Int(n int) Phrase {
	p.ui.scratch = strconv.AppendInt(p.ui.scratch, int64(n), 10)
	return p
}

// More adds "and N more", for a list that leaves some out.
func (p Phrase) More(n int) Phrase { return p.Text("and ").Int(n).Text(" more") }

// Float adds a number with some decimal places.
func (p Phrase) Float(x float32, places int) Phrase {
	p.ui.scratch = strconv.AppendFloat(p.ui.scratch, float64(x), 'f', places, 32)
	return p
}

// Clock adds a time as minutes and seconds.
func (p Phrase) Clock(d time.Duration) Phrase {
	seconds := max(int(d/time.Second), 0)
	return p.Int(seconds / 60).Text(":").Int(seconds % 60 / 10).Int(seconds % 10)
}

// Done returns the text. The next frame writes over it, so do not keep it.
func (p Phrase) Done() string { return borrowText(p.ui.scratch[p.start:]) }
