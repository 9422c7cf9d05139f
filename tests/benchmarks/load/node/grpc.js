// A player over gRPC. The requests come encoded, and of a reply only the revision and the tag are
// read. A whole gRPC client would take as much CPU as the servers that are being measured.
const assert = require("node:assert");
const http2 = require("node:http2");

// Field numbers in game_service.proto and game.proto.
const RESPONSE = { update: 1, heartbeat: 2 };
const UPDATE = { events: 1, game: 2 };
const VIEW = { revision: 2, tag: 3 };
const EXPECTED_TAG = 5;
const [VARINT, BYTES] = [0, 2];

// The values of a message's fields up to the number `last`, in a list for each number.
function fields(message, last) {
  const found = [];
  let at = 0;
  const varint = () => {
    for (let value = 0, scale = 1; ; scale *= 128) {
      value += (message[at] & 127) * scale;
      if (!(message[at++] & 128)) return value;
    }
  };
  while (at < message.length) {
    const key = varint();
    if (key >> 3 > last) break;
    assert((key & 7) === VARINT || (key & 7) === BYTES);
    const value = varint();
    (found[key >> 3] ??= []).push((key & 7) === BYTES ? message.subarray(at, (at += value)) : value);
  }
  return found;
}

exports.connect = (port, plan, seat, player) => {
  const { token, watch } = plan.players[seat];
  const session = http2.connect(`http://127.0.0.1:${port}`, {
    settings: { initialWindowSize: 4 << 20 }, // as in gRPC's own clients
  });
  session.on("connect", () => session.setLocalWindowSize(4 << 20));
  let tag;

  function call(method, ...parts) {
    const stream = session.request({
      ":method": "POST",
      ":path": `/arboretum.v1.GameService/${method}`,
      "content-type": "application/grpc",
      te: "trailers",
      authorization: `Bearer ${token}`,
    });
    const frame = Buffer.concat([Buffer.alloc(5), ...parts]);
    frame.writeUInt32BE(frame.length - 5, 1);
    const requireOk = ({ "grpc-status": status = "0", "grpc-message": why }) => {
      if (status !== "0") assert.fail(`${method} failed with status ${status}: ${why}`);
    };
    return stream.on("response", requireOk).on("trailers", requireOk).end(frame);
  }

  function read(message) {
    const response = fields(message, RESPONSE.heartbeat);
    if (response[RESPONSE.heartbeat]) player.heartbeats++;
    if (!response[RESPONSE.update]) return;
    const update = fields(response[RESPONSE.update][0], UPDATE.game);
    const view = fields(update[UPDATE.game][0], VIEW.tag);
    [tag] = view[VIEW.tag];
    player.onUpdate(view[VIEW.revision]?.[0] ?? 0, update[UPDATE.events]?.length ?? 0);
  }

  let unread = Buffer.alloc(0);
  call("WatchGame", Buffer.from(watch, "hex")).on("data", (data) => {
    unread = unread.length ? Buffer.concat([unread, data]) : data;
    for (let end; unread.length >= 5 && unread.length >= (end = 5 + unread.readUInt32BE(1)); ) {
      read(unread.subarray(5, end));
      unread = unread.subarray(end);
    }
  });

  return {
    send: (request) =>
      new Promise((resolve) => {
        const key = Buffer.from([(EXPECTED_TAG << 3) | BYTES, tag.length]);
        call("Submit", Buffer.from(request, "hex"), key, tag).on("trailers", resolve).resume();
      }),
    close: () => session.destroy(),
  };
};
