import assert from "node:assert/strict";
import { test } from "node:test";

import { base64Decode } from "@bufbuild/protobuf/wire";
import { Code, ConnectError } from "@connectrpc/connect";

import { costlyWait, factsOf, isPassing, namesIn, reasonOf } from "./errors";

/** The values are as the server's protobuf library encodes them. */
function refusal(details: Record<string, string>, debug?: { reason: string }): ConnectError {
  const error = new ConnectError("", Code.ResourceExhausted);
  error.details = Object.entries(details).map(([name, value]) => ({
    type: `google.rpc.${name}`,
    value: base64Decode(value),
    debug,
  }));
  return error;
}

const COSTLY = "ChlFUlJPUl9SRUFTT05fUkFURV9MSU1JVEVEEglhcmJvcmV0dW0aDwoFbGltaXQSBmNvc3RseQ";
const SEVERAL =
  "Ch1FUlJPUl9SRUFTT05fU0VWRVJBTF9BQ0NPVU5UUxIJYXJib3JldHVtGhcKBW5hbWVzEg5ab8OrIEFuYS1TaWx2YQ";

test("a refusal is read from its details' values, whatever their debug fields say", () => {
  const error = refusal({ ErrorInfo: SEVERAL }, { reason: "ERROR_REASON_NOT_LOGGED_IN" });
  assert.equal(reasonOf(error), "SEVERAL_ACCOUNTS");
  assert.deepEqual(factsOf(error).metadata, { names: "Zoë Ana-Silva" });
  assert.deepEqual(namesIn(error), ["Zoë", "Ana-Silva"]);
  assert.equal(isPassing(error), false);
});

test("a costly call waits as long as the server says, or else a second", () => {
  assert.equal(costlyWait(refusal({ RetryInfo: "CggIAhCAyrXuAQ", ErrorInfo: COSTLY })), 2500);
  assert.equal(costlyWait(refusal({ ErrorInfo: COSTLY })), 1000);
  assert.equal(costlyWait(refusal({ ErrorInfo: SEVERAL })), undefined);
});

test("a detail that is cut short, or of another type, gives no reason", () => {
  assert.equal(reasonOf(refusal({ ErrorInfo: COSTLY.slice(0, 12) })), "");
  assert.equal(reasonOf(refusal({ Help: COSTLY })), "");
  assert.equal(reasonOf(new Error("other")), "");
});
