// Plays the trivial game and prints the moves a second: node clients.js PORT CLIENTS SECONDS MOVES_A_MATCH
// It speaks the server's own protocol, so that no time goes on the library's client-side reducer.
const { io } = require("socket.io-client");

const [port, clients, seconds, movesAMatch] = process.argv.slice(2).map(Number);
const site = `http://127.0.0.1:${port}`;
const next = (socket, name) => new Promise((resolve) => socket.once(name, (...parts) => resolve(parts)));

async function play(socket, until) {
  let moves = 0;
  while (performance.now() < until) {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: '{"numPlayers": 1}' };
    const { matchID } = await (await fetch(`${site}/games/counter/create`, request)).json();
    socket.emit("sync", matchID, "0", undefined, 1);
    let [, { state }] = await next(socket, "sync");
    while (state.G.count < movesAMatch && performance.now() < until) {
      const move = { type: "MAKE_MOVE", payload: { type: "add", args: [], playerID: "0" } };
      socket.emit("update", move, state._stateID, matchID, "0");
      [, state] = await next(socket, "update");
      moves++;
    }
  }
  return moves;
}

(async () => {
  const options = { transports: ["websocket"], forceNew: true };
  const sockets = Array.from({ length: clients }, () => io(`${site}/counter`, options));
  await Promise.all(sockets.map((socket) => next(socket, "connect")));
  const began = performance.now();
  const moves = await Promise.all(sockets.map((socket) => play(socket, began + seconds * 1000)));
  console.log((1000 * moves.reduce((sum, each) => sum + each)) / (performance.now() - began));
  process.exit(0);
})();
