/** Making a passkey, and logging in with one. Safari 16 lacks WebAuthn's own JSON helpers. */

import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";
import { createClient } from "@connectrpc/connect";

import { ask, transport } from "../api/client";
import { Problem } from "../api/errors";
import { PasskeyService } from "../gen/arboretum/v1/passkey_service_pb";
import { passkeyWords as words } from "../words/passkeys";
import { deviceName } from "./device";
import { logInBy } from "./session";

export const passkeys = createClient(PasskeyService, transport);

export async function addPasskey(): Promise<void> {
  const { options } = await ask(passkeys.beginPasskey, {});
  const publicKey = readOptions(options) as PublicKeyCredentialCreationOptions;
  const made = await answered(navigator.credentials.create({ publicKey }), words.notMade);
  const { clientDataJSON, attestationObject } = made.response as AuthenticatorAttestationResponse;
  const credential = written(made, { clientDataJSON, attestationObject });
  await ask(passkeys.addPasskey, { credential, label: deviceName() });
}

export async function logInWithPasskey(): Promise<void> {
  const { options } = await ask(passkeys.beginPasskeyLogin, {});
  const publicKey = readOptions(options) as PublicKeyCredentialRequestOptions;
  const used = await answered(navigator.credentials.get({ publicKey }), words.notUsed);
  const { clientDataJSON, authenticatorData, signature, userHandle } =
    used.response as AuthenticatorAssertionResponse;
  const credential = written(used, { clientDataJSON, authenticatorData, signature, userHandle });
  await logInBy((device) => ask(passkeys.logInWithPasskey, { credential, ...device }));
}

/** The challenge is bytes, and so is every id but the site's own. */
function readOptions(json: string): unknown {
  return JSON.parse(json, function (this: object, key, value: unknown) {
    const isBytes =
      key === "challenge" || (key === "id" && ("type" in this || "displayName" in this));
    return isBytes ? base64Decode(value as string) : value;
  });
}

function written(
  { id, rawId, type }: PublicKeyCredential,
  parts: Record<string, ArrayBuffer | null>,
): string {
  const text = (bytes: ArrayBuffer | null) => bytes && base64Encode(new Uint8Array(bytes), "url");
  const response = Object.fromEntries(
    Object.entries(parts).map(([key, part]) => [key, text(part)]),
  );
  return JSON.stringify({ id, rawId: text(rawId), type, response });
}

/** A browser doesn't tell a page whether the person cancelled, or had no passkey. */
async function answered(
  asking: Promise<Credential | null>,
  failure: string,
): Promise<PublicKeyCredential> {
  const credential = await asking.catch((error: unknown) => {
    const held = error instanceof DOMException && error.name === "InvalidStateError";
    throw new Problem(held ? words.alreadyHere : failure);
  });
  if (!credential) throw new Problem(failure);
  return credential as PublicKeyCredential;
}
