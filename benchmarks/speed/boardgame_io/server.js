// A trivial game on boardgame.io, stored in PostgreSQL: node server.js DATABASE_URL PORT
const http = require("http");
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const [url, port] = process.argv.slice(2);
const counter = {
  name: "counter",
  setup: () => ({ count: 0 }),
  turn: { maxMoves: 1 },
  moves: { add: ({ G }) => void G.count++ },
};
const db = new PostgresStore(url, { logging: false });
// It has no setting for its address, and would listen on every interface.
const { listen } = http.Server.prototype;
http.Server.prototype.listen = function (chosen, ready) {
  return listen.call(this, chosen, "127.0.0.1", ready);
};
Server({ games: [counter], db, origins: [] }).run(Number(port));
