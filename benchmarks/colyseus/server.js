// The server's process.
import { Server, matchMaker } from "@colyseus/core";
import { Encoder } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { SwarmRoom } from "./room.js";
import { serve } from "./serve.js";
import { describe } from "./state.js";

let room;

await serve({
  async listen({ entities, clients, stockViews }) {
    // One buffer holds a tick's patches for all views. If it overflows, Colyseus encodes again.
    Encoder.BUFFER_SIZE = (clients + 1) * 32 * 1024;
    const transport = new WebSocketTransport();
    const server = new Server({ transport, greet: false, gracefullyShutdown: false });
    server.define("swarm", SwarmRoom);
    await server.listen(0, "127.0.0.1");
    const { roomId } = await matchMaker.createRoom("swarm", { entities, stockViews });
    room = matchMaker.getLocalRoomById(roomId);
    return { url: `http://127.0.0.1:${transport.server.address().port}`, room: roomId };
  },

  start() {
    room.start();
  },

  // advance waits for some ticks, and returns the totals at the end of the last.
  advance(ticks) {
    const last = room.ticks + ticks;
    return new Promise((resolve) => {
      room.afterTick = () => {
        if (room.ticks !== last) return;
        const { user, system } = process.cpuUsage();
        resolve({ ticks: room.ticks, milliseconds: performance.now(), cpu: (user + system) / 1000, sent: room.sent, received: room.received });
      };
    });
  },

  freeze() {
    room.frozen = true;
  },

  // world returns the game's own exact values, with the players first.
  world() {
    const avatars = room.players.map(({ avatar }) => avatar);
    return { players: avatars.map(({ key }) => key), entities: [...avatars, ...room.game.bodies].map(describe) };
  },
});
