// A player over boardgame.io's socket protocol. Its own client would also run the game's reducer
// for every move, which would make the load dearer for the rival than for us.
const assert = require("node:assert");
const { io } = require("socket.io-client");

exports.connect = (port, plan, seat, player) => {
  const { playerID, playerCredentials: credentials } = plan.players[seat];
  const socket = io(`http://127.0.0.1:${port}/arboretum`, {
    transports: ["websocket"],
    forceNew: true,
    reconnection: false,
  });
  const fail = (why) => assert.fail(`boardgame.io: ${why}`);
  socket.on("connect_error", fail).on("disconnect", fail);
  socket.on("sync", (_, { state }) => player.onUpdate(state._stateID, 0));
  socket.on("update", (_, state) => {
    assert(state.ctx.gameover || state.G.hands[1 - seat] === null, "a hand isn't hidden");
    player.onUpdate(state._stateID, 1);
  });
  socket.emit("sync", plan.id, playerID, credentials, 2);

  return {
    // A move has no answer but the update.
    send(move) {
      const action = { type: "MAKE_MOVE", payload: { ...move, playerID, credentials } };
      socket.emit("update", action, player.revision, plan.id, playerID);
    },
    close: () => socket.off("disconnect").close(),
  };
};
