package ecs

import "github.com/chitin-ecs/chitin/internal/model"

// The model's types, for the packages that have yet to import it.
type (
	Field      = model.Field
	Type       = model.Type
	Base       = model.Base
	Audience   = model.Audience
	Rename     = model.Rename
	Enum       = model.Enum
	RecordInfo = model.Record
	RecordRole = model.Role
)

// The model's constants, likewise.
const (
	Nobody        = model.Nobody
	Everyone      = model.Everyone
	Teammates     = model.Teammates
	Owner         = model.Owner
	Viewers       = model.Viewers
	TypeBool      = model.TypeBool
	TypeButton    = model.TypeButton
	TypeInt8      = model.TypeInt8
	TypeInt16     = model.TypeInt16
	TypeInt32     = model.TypeInt32
	TypeInt64     = model.TypeInt64
	TypeUint8     = model.TypeUint8
	TypeUint16    = model.TypeUint16
	TypeUint32    = model.TypeUint32
	TypeUint64    = model.TypeUint64
	TypeFloat     = model.TypeFloat
	TypeAngle     = model.TypeAngle
	TypeVec2      = model.TypeVec2
	TypeVec3      = model.TypeVec3
	TypeQuat      = model.TypeQuat
	TypeDuration  = model.TypeDuration
	TypeTime      = model.TypeTime
	TypeEntity    = model.TypeEntity
	TypeKind      = model.TypeKind
	TypeEnum      = model.TypeEnum
	TypeFlags     = model.TypeFlags
	TypeString    = model.TypeString
	TypeList      = model.TypeList
	TypeStruct    = model.TypeStruct
	InputRecord   = model.InputRecord
	CommandRecord = model.CommandRecord
	EventRecord   = model.EventRecord
)

// ComponentInfo describes a component or resource of the schema.
type ComponentInfo struct {
	model.Component
	Thinkers []ThinkerInfo
}

// ThinkerInfo describes a thinker.
type ThinkerInfo struct {
	Name   string
	Manual bool
}

// Components describes the schema's components and resources, in their order.
func (r Raw) Components() (infos []ComponentInfo) {
	for _, c := range r.w.model.Components {
		info := ComponentInfo{Component: c}
		for _, t := range c.Thinkers {
			info.Thinkers = append(info.Thinkers, ThinkerInfo{t.Name, t.Manual()})
		}
		infos = append(infos, info)
	}
	return infos
}

// Enums describes the enums and flags types, with amendments.
func (r Raw) Enums() []Enum { return r.w.model.Enums }

// Records describes the inputs, commands or events.
func (r Raw) Records(role RecordRole) (records []*RecordInfo) {
	for i := range r.w.model.Records(role) {
		records = append(records, &r.w.model.Records(role)[i])
	}
	return records
}
