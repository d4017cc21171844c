package model

// Lose hears of a value that cannot be kept as it is. what names a field, as
// in "game.Bag.slots.count", and why says what becomes of it.
type Lose func(what, why string, cause Cause)

// IgnoreLoss is a [Lose] that does nothing.
func IgnoreLoss(string, string, Cause) {}

// Cause says why something is lost.
type Cause uint8

// The causes.
const (
	// CauseRemoved means that a declaration is gone, such as a field, also within a struct.
	CauseRemoved Cause = iota
	// CauseRetyped means that the old type cannot become the new. The value keeps
	// the numbers that it started with, but names nothing, as for CauseUnnamed.
	CauseRetyped
	// CauseUnfit means that this value exceeds a width, length or capacity. It becomes the nearest that fits.
	CauseUnfit
	// CauseUnnamed means that this enum value, flag or kind is gone. It becomes [Unknown], is cleared, or becomes none.
	CauseUnnamed
)
