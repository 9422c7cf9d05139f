// boardgame.io's server. Its arguments are a port and, for the file store, a folder.
const net = require("node:net");
const { FlatFile, Origins, Server } = require("boardgame.io/server");
const { arboretum } = require("./game.js");

const [port, dir] = process.argv.slice(2);
const db = dir && new FlatFile({ dir });
const server = Server({ games: [arboretum], origins: [Origins.LOCALHOST], db });

// Two routes for the benchmark's checks, which are called only between rounds.
server.router.post("/flush", async (context) => {
  // A write of the log leads to one of the state.
  for (let n = 0; n < 3; n++) await Promise.all(Object.values(db?.fileQueues ?? {}));
  context.body = {};
});
server.router.post("/stored/:id", async (context) => {
  const { state, log } = await server.db.fetch(context.params.id, { state: true, log: true });
  const moves = log.filter(({ action }) => action.type === "MAKE_MOVE").length;
  context.body = { moves, totals: state.ctx.gameover?.totals };
});

// `run` takes no host, and would listen on every address.
const loopback = net.createServer().listen(Number(port), "127.0.0.1", async () => {
  await server.run({ port: loopback });
  // The store would read all its files every two minutes, and die on one that is being written.
  db?.games.stopExpiredKeysInterval();
});
