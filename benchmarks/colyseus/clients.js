// The clients' process. Each is Colyseus's own client, with a socket, and runs about at random.
import { Client } from "@colyseus/sdk";

import { seeded, stepMilliseconds, tickMilliseconds } from "./game.js";
import { serve } from "./serve.js";
import { State, describe, inputMessage, runButton, unpack, wholeDegrees } from "./state.js";

const rooms = [];

// play sends a tick's steps in one message. TCP loses none, so none is repeated.
function play(room, random) {
  let yaw = 360 * random();
  const send = () => {
    const steps = Buffer.alloc((2 * tickMilliseconds) / stepMilliseconds);
    for (let i = 0; i < steps.length; i += 2) {
      yaw += 10 * random() - 5;
      steps.writeUInt16LE(runButton | wholeDegrees(yaw), i);
    }
    room.sendBytes(inputMessage, steps);
  };
  setTimeout(() => setInterval(send, tickMilliseconds), tickMilliseconds * random());
}

await serve({
  // join adds some more clients.
  async join({ url, room: id, clients }) {
    const joining = Array.from({ length: clients }, () => new Client(url).joinById(id, {}, State));
    for (const room of await Promise.all(joining)) {
      room.reconnection.enabled = false;
      room.onLeave((code) => {
        console.error(`a Colyseus client was disconnected, with code ${code}`);
        process.exit(1);
      });
      rooms.push(room);
      play(room, seeded(rooms.length + 1));
    }
  },

  views() {
    return rooms.map(({ sessionId, state }) => ({
      client: sessionId,
      entities: [...state.entities.values()].map((entity) => describe(unpack(entity))),
      avatar: [...state.entities.keys()].indexOf(sessionId),
    }));
  },
});
