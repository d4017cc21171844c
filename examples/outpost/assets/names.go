package assets

// The channels that models heed, for [model.Pose.Set]. All but the first two go from 0 to 1.
const (
	ChannelYaw    = "yaw"    // of a turret or the Overmind's gaze, in degrees from the model's own
	ChannelPitch  = "pitch"  // of the same, or of a creature's aim, in degrees above level
	ChannelAttack = "attack" // follows [Look.Attack]
	ChannelCharge = "charge" // a pounce, trample or Lucifer winds up, or a spiker is armed
	ChannelActive = "active" // while [Look.Active] runs, or a trigger is held
	ChannelAir    = "air"    // off the ground
	ChannelCrouch = "crouch" // a human crouches, a barricade ducks, or a rocket pod shuts
	ChannelDead   = "dead"   // a body has fallen, or a building is dead or without power
	ChannelReload = "reload" // a gun is lowered, to reload or to switch
)

// The parts that a game locates on a model. Things leave along a part's +x.
const (
	PartMuzzle = "muzzle" // where shots, flames and sprays start
	PartCore   = "core"   // where a building's light and idle effect are
	PartHand   = "hand"   // where a human holds a weapon's model
	PartBack   = "back"   // where a human wears a pack's model
)

// The cues that go on: stream their effects, and loop their sounds.
const (
	CueBurning  = "burning"
	CuePoisoned = "poisoned"
	CueBoosted  = "boosted"
	CueSlowed   = "slowed"
	CueAmbience = "ambience" // comes from no place
	CueDoorRun  = "doorRun"
	CueLiftRun  = "liftRun" // also of a train, as are its start and stop
	CueRotorRun = "rotorRun"
)

// The cues that happen once, at a place.
const (
	CueZap          = "zap" // also stream it once along the bolt
	CueEvolve       = "evolve"
	CueDeconstruct  = "deconstruct"
	CuePowerDown    = "powerDown"
	CuePowerUp      = "powerUp"
	CueJump         = "jump"
	CueLand         = "land"
	CuePounce       = "pounce"
	CueTrample      = "trample"
	CueMedkit       = "medkit"
	CueBuy          = "buy"
	CueReload       = "reload"
	CueEmptyClick   = "emptyClick"
	CueWeaponSwitch = "weaponSwitch"
	CueBounce       = "bounce"
	CueDoorStart    = "doorStart"
	CueDoorStop     = "doorStop"
	CueLiftStart    = "liftStart"
	CueLiftStop     = "liftStop"
	CueButton       = "button"
)

// The cues of the interface, which are sounds from no place.
const (
	CueHitMark     = "hitMark"
	CueBaseWarning = "baseWarning"
	CueUnlock      = "unlock"
	CueChat        = "chat"
	CueMenuClick   = "menuClick"
	CueRefusal     = "refusal"
	CueVictory     = "victory"
	CueDefeat      = "defeat"
)

var cueNames = []string{
	CueBurning, CuePoisoned, CueBoosted, CueSlowed, CueAmbience, CueZap, CueEvolve,
	CueDeconstruct, CuePowerDown, CuePowerUp, CueJump, CueLand, CuePounce, CueTrample,
	CueMedkit, CueBuy, CueReload, CueEmptyClick, CueWeaponSwitch, CueBounce, CueHitMark,
	CueBaseWarning, CueUnlock, CueChat, CueMenuClick, CueRefusal, CueVictory, CueDefeat,
	CueDoorStart, CueDoorRun, CueDoorStop, CueLiftStart, CueLiftRun, CueLiftStop, CueButton, CueRotorRun,
}
