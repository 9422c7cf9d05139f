import assert from "node:assert/strict";
import { test } from "node:test";

import { transport } from "./connection.js";

test("only loopback goes in the clear", () => {
  const local = ["localhost:1", "127.0.0.2:1", "[::1]:1"];
  const others = ["192.0.2.1:1", "example.org:1", "127.0.0.1.example.org:1"];
  const clear = [...local, ...others].filter((server) => !transport(server)._isSecure());
  assert.deepEqual(clear, local);
});
