// The swarm's spread case: benchmarks/swarm/square.go, in JavaScript. It knows nothing of Colyseus.
import { creature, player, structure } from "./state.js";

export const radius = 100;
export const tickMilliseconds = 100;
export const stepMilliseconds = 20;

const inView = 300;
const speed = 8;
const moverEvery = 5;
const changing = 0.01;
const dying = 0.001;
const cellSide = radius / 2;

// seeded returns a source of numbers from 0 up to 1: the minimal standard generator.
export function seeded(seed) {
  const modulus = 2 ** 31 - 1;
  let state = (seed * 2654435761) % modulus;
  return () => {
    state = (state * 48271) % modulus;
    return state / modulus;
  };
}

class Body {
  vx = 0;
  vy = 0;
  health = 100;
  alive = true;
  cell = null;
  // These are the room's.
  entity = null;
  key = "";
  viewers = 0;
  mark = 0;

  constructor(kind, x, y, yaw) {
    Object.assign(this, { kind, x, y, yaw });
  }
}

export class Game {
  random = seeded(1);
  bodies = [];

  // changed and died are called with a body.
  constructor(entities, changed, died) {
    this.changed = changed;
    this.died = died;
    this.side = Math.sqrt((entities * Math.PI * radius * radius) / inView);
    this.columns = Math.floor(this.side / cellSide) + 1;
    this.cells = Array.from({ length: this.columns ** 2 }, () => []);
    for (let i = 0; i < entities; i++) {
      this.bodies.push(this.spawn(i % moverEvery === 0 ? creature : structure));
    }
  }

  spawnPlayer() {
    return this.spawn(player);
  }

  spawn(kind) {
    const body = new Body(kind, this.random() * this.side, this.random() * this.side, kind === structure ? 0 : this.random() * 360);
    this.file(body, this.cellOf(body));
    return body;
  }

  tick() {
    const { bodies, random } = this;
    for (let i = 0; i < bodies.length; i += moverEvery) {
      this.advance(bodies[i], bodies[i].yaw + 40 * random() - 20, tickMilliseconds);
      this.changed(bodies[i]);
    }
    for (let n = Math.ceil(changing * bodies.length); n > 0; n--) {
      const i = Math.floor(random() * bodies.length);
      if (i % moverEvery !== 0) {
        bodies[i].health -= 1 + Math.floor(random() * 10);
        this.changed(bodies[i]);
      }
    }
    for (let n = Math.ceil(dying * bodies.length); n > 0; n--) {
      const i = Math.floor(random() * bodies.length);
      bodies[i].alive = false;
      this.file(bodies[i], null);
      this.died(bodies[i]);
      bodies[i] = this.spawn(bodies[i].kind);
    }
  }

  // advance moves along a yaw. What leaves the square comes back on the other side.
  advance(body, yaw, milliseconds) {
    const radians = (yaw * Math.PI) / 180;
    body.yaw = yaw;
    body.vx = speed * Math.cos(radians);
    body.vy = speed * Math.sin(radians);
    body.x = this.wrap(body.x + (body.vx * milliseconds) / 1000);
    body.y = this.wrap(body.y + (body.vy * milliseconds) / 1000);
    this.file(body, this.cellOf(body));
  }

  wrap(at) {
    if (at < 0) return at + this.side;
    return at > this.side ? at - this.side : at;
  }

  column(at) {
    return Math.min(Math.max(Math.floor(at / cellSide), 0), this.columns - 1);
  }

  cellOf(body) {
    return this.cells[this.column(body.y) * this.columns + this.column(body.x)];
  }

  // file moves a body to a cell of the grid, or with null takes it out.
  file(body, cell) {
    const old = body.cell;
    if (cell === old) return;
    if (old) {
      old[old.indexOf(body)] = old.at(-1);
      old.pop();
    }
    cell?.push(body);
    body.cell = cell;
  }

  // eachNear visits the bodies within the radius of one.
  eachNear(centre, visit) {
    const left = this.column(centre.x - radius);
    const right = this.column(centre.x + radius);
    const last = this.column(centre.y + radius);
    for (let row = this.column(centre.y - radius); row <= last; row++) {
      for (let column = left; column <= right; column++) {
        for (const body of this.cells[row * this.columns + column]) {
          if (within(centre, body, radius)) visit(body);
        }
      }
    }
  }
}

export function within(a, b, distance) {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return dx * dx + dy * dy <= distance * distance;
}
