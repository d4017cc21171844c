// The replicated state. Colyseus spends a byte on each changed field and has no
// quantised types, so values are packed by hand, at the steps of the swarm's schema.
import { schema } from "@colyseus/schema";

export const kinds = ["Structure", "Creature", "Player"];
export const [structure, creature, player] = kinds.keys();

const stepsPerUnit = 100;
const velocityBias = 1024; // so 11 bits hold any speed of the game

export const Entity = schema({
  kind: "uint8",
  region: "uint16", // the high 8 bits of x and of y, which seldom change
  place: "uint32", // their low 16 bits
  motion: "uint32", // velocity in 11 bits for each axis, and yaw in 9; a structure has none
  health: "number", // a byte for the usual values
});

export const State = schema({ entities: { map: Entity, view: true } });

// pack writes a body of the game to its Entity. Colyseus sends only what changes.
export function pack(body, entity) {
  const x = Math.round(body.x * stepsPerUnit);
  const y = Math.round(body.y * stepsPerUnit);
  entity.region = ((x >> 16) << 8) | (y >> 16);
  entity.place = (x << 16) | (y & 0xffff);
  entity.health = body.health;
  if (body.kind !== structure) {
    const vx = Math.round(body.vx * stepsPerUnit) + velocityBias;
    const vy = Math.round(body.vy * stepsPerUnit) + velocityBias;
    entity.motion = (vx << 20) | (vy << 9) | wholeDegrees(body.yaw);
  }
}

export function unpack({ kind, region, place, motion, health }) {
  const body = { kind, health, vx: 0, vy: 0, yaw: 0 };
  body.x = (((region >> 8) << 16) | (place >>> 16)) / stepsPerUnit;
  body.y = (((region & 0xff) << 16) | (place & 0xffff)) / stepsPerUnit;
  if (kind !== structure) {
    body.vx = ((motion >> 20) - velocityBias) / stepsPerUnit;
    body.vy = (((motion >> 9) & 0x7ff) - velocityBias) / stepsPerUnit;
    body.yaw = motion & 0x1ff;
  }
  return body;
}

// describe gives a body as package views reads it.
export function describe({ kind, x, y, vx, vy, yaw, health }) {
  return { kind: kinds[kind], position: [x, y, 0], velocity: [vx, vy, 0], yaw: yaw % 360, health };
}

export function wholeDegrees(yaw) {
  return ((Math.round(yaw) % 360) + 360) % 360;
}

// A message of input has 16 bits for each step: the yaw, and this button.
export const inputMessage = 0;
export const runButton = 1 << 9;
