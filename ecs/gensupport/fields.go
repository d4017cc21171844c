package gensupport

import "github.com/chitin-ecs/chitin/internal/model"

// Generated code describes fields in the model's own types, which it cannot import.
type (
	Field      = model.Field
	Type       = model.Type
	Base       = model.Base
	Rename     = model.Rename
	Limit      = model.Limit
	Opt[T any] = model.Opt[T]
)

// Some returns an option that is present.
func Some[T any](value T) Opt[T] { return model.Some(value) }

// The relations and interests.
const (
	RelationNone   = model.Unrelated
	RelationParent = model.Parent
	RelationLink   = model.Link

	InterestNearby      = model.InterestNearby
	InterestTeammates   = model.InterestTeammates
	InterestAlways      = model.InterestAlways
	InterestOwner       = model.InterestOwner
	InterestSubscribers = model.InterestSubscribers
)

// The base types.
const (
	TypeBool     = model.TypeBool
	TypeButton   = model.TypeButton
	TypeInt8     = model.TypeInt8
	TypeInt16    = model.TypeInt16
	TypeInt32    = model.TypeInt32
	TypeInt64    = model.TypeInt64
	TypeUint8    = model.TypeUint8
	TypeUint16   = model.TypeUint16
	TypeUint32   = model.TypeUint32
	TypeUint64   = model.TypeUint64
	TypeFloat    = model.TypeFloat
	TypeAngle    = model.TypeAngle
	TypeVec2     = model.TypeVec2
	TypeVec3     = model.TypeVec3
	TypeQuat     = model.TypeQuat
	TypeDuration = model.TypeDuration
	TypeTime     = model.TypeTime
	TypeEntity   = model.TypeEntity
	TypeKind     = model.TypeKind
	TypeEnum     = model.TypeEnum
	TypeFlags    = model.TypeFlags
	TypeString   = model.TypeString
	TypeList     = model.TypeList
	TypeStruct   = model.TypeStruct
	TypeArray    = model.TypeArray
	TypeBytes    = model.TypeBytes
)
