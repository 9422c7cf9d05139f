// The load. It reads one command a line, as JSON, and answers each with a line.
// Whatever goes wrong ends the process, which fails the benchmark.
const assert = require("node:assert");
const { createInterface } = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");

const PATIENCE_MS = 600_000;
// A server that has fallen behind refuses the calls that pile up, so arrivals wait for it.
const GAMES_ARRIVING = 15;
let games = [];

// One player's connection and watch. A protocol's `connect` gives `send` and `close`, and reports
// each update with the revision that it reaches and the number of events in it.
class Player {
  heartbeats = 0;

  constructor(protocol, port, plan, seat) {
    this.revision = plan.revision;
    this.ready = new Promise((resolve) => (this.wake = resolve));
    this.wire = require(`./${protocol}.js`).connect(port, plan, seat, this);
  }

  onUpdate(revision, events) {
    assert.equal(revision, this.revision + events, "a watcher met a gap or a repeat");
    this.revision = revision;
    this.wake(performance.now());
  }

  nextUpdate() {
    return new Promise((resolve) => (this.wake = resolve));
  }
}

// An action is sent once the last has been answered and both players have seen it.
async function playOut({ plan, players }, delays) {
  for (const [seat, move] of plan.moves) {
    const updates = players.map((player) => player.nextUpdate());
    const sent = performance.now();
    const seenAt = await Promise.all([...updates, players[seat].wire.send(move)]);
    delays.push(seenAt[1 - seat] - sent);
  }
}

const commands = {
  // Connects every player, evenly over `seconds`, and waits for each one's first update.
  async sit({ protocol, port, plans, seconds = 0 }) {
    const start = performance.now();
    for (const [n, plan] of plans.entries()) {
      const early = start + (1000 * seconds * n) / plans.length - performance.now();
      if (early > 0) await sleep(early);
      await games[n - GAMES_ARRIVING]?.ready;
      const players = [0, 1].map((seat) => new Player(protocol, port, plan, seat));
      games.push({ plan, players, ready: Promise.all(players.map((player) => player.ready)) });
    }
    await Promise.all(games.map((game) => game.ready));
    return {};
  },

  async play() {
    const delays = [];
    const start = performance.now();
    await Promise.all(games.map((game) => playOut(game, delays)));
    return { seconds: (performance.now() - start) / 1000, delays };
  },

  // Waits until every player has had a heartbeat.
  async idle() {
    while (games.some(({ players }) => players.some((p) => !p.heartbeats))) await sleep(200);
    return {};
  },

  async leave() {
    const reports = games.map(({ players }) => ({ seen: players.map((p) => p.revision) }));
    for (const { players } of games) for (const player of players) player.wire.close();
    games = [];
    return reports;
  },
};

(async () => {
  for await (const line of createInterface({ input: process.stdin })) {
    const [name, options] = JSON.parse(line);
    const watchdog = setTimeout(() => assert.fail(`"${name}" never finished`), PATIENCE_MS);
    console.log(JSON.stringify(await commands[name](options)));
    clearTimeout(watchdog);
  }
  process.exit();
})();
