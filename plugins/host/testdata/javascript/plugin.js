// A Quorum plugin that shares no code with Quorum: node plugin.js PATH/TO/quorum_engine.proto
// It plays the first legal move, and then sits out its time. It has no TLS, so it is not for Windows.
import path from "node:path";
import grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import { Chess } from "chess.js";

if (process.env.QUORUM_PLUGIN !== "engine") {
  console.error("This program is a Quorum plugin.");
  process.exit(1);
}

const identity = {
  name: "JavaScript",
  author: "Tests",
  options: [{ name: "Contempt", type: "spin", defaultValue: Buffer.from("0"), min: -100, max: 100 }],
};

function firstMove({ position, limits }) {
  const game = new Chess(position?.fen || undefined);
  for (const move of position?.moves ?? []) game.move(move);
  const only = limits?.searchMoves ?? [];
  const legal = game.moves({ verbose: true }).map((move) => move.lan);
  return legal.find((move) => only.length === 0 || only.includes(move)) ?? "";
}

function session(stream) {
  let contempt = 0;
  let running; // the search that has not answered yet

  function search(id, request) {
    const move = firstMove(request);
    const { infinite, ponder, moveTimeUs = 0 } = request.limits ?? {};
    if (move) stream.write({ id, info: { depth: 1, score: { value: contempt }, pv: [move] } });

    let timer;
    const stop = () => {
      clearTimeout(timer);
      running = undefined;
      stream.write({ id, result: { move } });
    };
    const startClock = () => {
      if (!infinite) timer ??= setTimeout(stop, moveTimeUs / 1000);
    };
    running = { id, stop, ponderHit: startClock };
    if (!ponder) startClock();
  }

  function obey({ id, kind, ...command }) {
    switch (kind) {
      case "identify":
        return stream.write({ id, identity });
      case "setOption":
        contempt = Number(command.setOption.value.toString());
        return stream.write({ id, done: {} });
      case "ready":
      case "newGame":
        return stream.write({ id, done: {} });
      case "search":
        return search(id, command.search);
      case "stop":
      case "ponderHit":
        return running?.id === id && running[kind]();
      default:
        throw new Error("the plugin does not know this command");
    }
  }

  stream.on("data", (command) => {
    try {
      obey(command);
    } catch (error) {
      stream.write({ id: command.id, failure: { message: Buffer.from(error.message) } });
    }
  });
  stream.on("end", () => stream.end());
}

const { quorum } = grpc.loadPackageDefinition(loadSync(process.argv[2], { longs: Number, oneofs: true }));
const server = new grpc.Server();
server.addService(quorum.engine.v1.Engine.service, { session });

const socket = path.join(process.env.PLUGIN_UNIX_SOCKET_DIR, "plugin");
server.bindAsync(`unix:${socket}`, grpc.ServerCredentials.createInsecure(), (error) => {
  if (error) throw error;
  console.log(`1|1|unix|${socket}|grpc`);
});

// The input ends when the host has finished with the plugin, or has died.
process.stdin.on("end", () => process.exit(0)).resume();
