import { bytesToHex } from "@noble/hashes/utils.js";

export function randomBytes(count: number): Uint8Array {
  return crypto.getRandomValues(new Uint8Array(count));
}

/** `crypto.randomUUID` is missing on plain HTTP, as on a home network. */
export function newRequestId(): string {
  return bytesToHex(randomBytes(16));
}

export function newToken(): string {
  return `arb_${bytesToHex(randomBytes(32))}`;
}
