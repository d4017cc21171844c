// The game as a Colyseus room, with a StateView for each client.
import { Room } from "@colyseus/core";
import { StateView } from "@colyseus/schema";

import { Game, radius, stepMilliseconds, tickMilliseconds, within } from "./game.js";
import { Entity, State, inputMessage, kinds, pack, runButton } from "./state.js";

// What is in view stays so out to this distance, as in Chitin, so that little enters and leaves.
const outerRadius = 1.1 * radius;

// A stock view adds every changed Entity that it does not see to a WeakSet, on every
// tick, which is costly. Only fields with view tags need that set.
class LeanView extends StateView {
  invisible = { add() {}, delete() {}, has: () => false };
}

export class SwarmRoom extends Room {
  state = new State();
  autoDispose = false;
  players = [];
  frozen = false;
  keys = 0;
  dead = [];
  spares = kinds.map(() => []);
  marks = 0;
  // The benchmark reads these. Bytes are the payloads of WebSocket messages.
  ticks = 0;
  sent = 0;
  received = 0;
  afterTick = () => {};

  onCreate({ entities, stockViews }) {
    this.stockViews = stockViews;
    this.game = new Game(entities, (body) => this.changed(body), (body) => this.dead.push(body));
    this.onMessageBytes(inputMessage, (client, steps) => this.walk(client.userData, steps));
  }

  // start is for once all have joined, which a server that is behind with its ticks would not let them.
  start() {
    this.setSimulationInterval(() => this.tick(), tickMilliseconds);
    this.patchRate = null; // each tick sends its own patch
  }

  onJoin(client) {
    client.view = this.stockViews ? new StateView() : new LeanView();
    client.userData = { client, avatar: this.game.spawnPlayer(), seen: [] };
    client.userData.avatar.key = client.sessionId;
    this.players.push(client.userData);

    const raw = client.raw.bind(client);
    client.raw = (data, options, done) => {
      this.sent += data.length;
      raw(data, options, done);
    };
    client.ref.on("message", (data) => {
      this.received += data.length;
    });
  }

  walk({ avatar }, steps) {
    for (let i = 0; i < steps.length && !this.frozen; i += 2) {
      const input = steps.readUInt16LE(i);
      if (input & runButton) this.game.advance(avatar, input - runButton, stepMilliseconds);
    }
    this.changed(avatar);
  }

  tick() {
    if (!this.frozen) this.game.tick();
    for (const player of this.players) this.updateView(player);
    this.broadcastPatch();
    this.recycle();
    this.ticks++;
    this.afterTick();
  }

  // Colyseus visits each changed Entity for each view, so one that nobody sees is left as it was.
  changed(body) {
    if (body.viewers > 0) pack(body, body.entity);
  }

  // recycle keeps the Entities of the dead, now out of every view. Deleting one would walk the whole state.
  recycle() {
    for (const { kind, entity } of this.dead) {
      if (entity) this.spares[kind].push(entity);
    }
    this.dead.length = 0;
  }

  // updateView tells Colyseus only of what enters and leaves.
  updateView({ client, avatar, seen }) {
    const mark = ++this.marks;
    let kept = 0;
    for (const body of seen) {
      if (body.alive && within(avatar, body, outerRadius)) {
        body.mark = mark;
        seen[kept++] = body;
      } else {
        body.viewers--;
        client.view.remove(body.entity);
      }
    }
    seen.length = kept;
    this.game.eachNear(avatar, (body) => {
      if (body.mark === mark) return;
      if (body.viewers === 0) this.publish(body);
      body.viewers++;
      seen.push(body);
      client.view.add(body.entity);
    });
  }

  // publish brings a body's Entity up to date, and adds it to the state the first time.
  publish(body) {
    body.entity ??= this.spares[body.kind].pop();
    if (!body.entity) {
      body.entity = new Entity({ kind: body.kind });
      body.key ||= (this.keys++).toString(36);
      this.state.entities.set(body.key, body.entity);
    }
    pack(body, body.entity);
  }
}
