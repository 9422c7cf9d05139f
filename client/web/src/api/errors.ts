import { Code, ConnectError } from "@connectrpc/connect";

import { general } from "../words/general";

/** A failure that the page itself has put into words. */
export class Problem extends Error {}

/** The server's reason for a refusal, such as "NOT_YOUR_TURN". Empty for any other error. */
export function reasonOf(error: unknown): string {
  const details = error instanceof ConnectError ? error.details : [];
  for (const detail of details) {
    const info = "debug" in detail ? (detail.debug as { reason?: string } | undefined) : undefined;
    if (info?.reason) return info.reason.replace("ERROR_REASON_", "");
  }
  return "";
}

/** What the server tells of a refusal beside its sentence. */
export function factsOf(error: unknown): {
  metadata?: Partial<Record<string, string>>;
  retryDelay?: string;
} {
  const details = error instanceof ConnectError ? error.details : [];
  return Object.assign(
    {},
    ...details.map((detail) => ("debug" in detail ? detail.debug : undefined)),
  ) as object;
}

/** How many milliseconds to wait, if a call was refused only as one costly call too many. */
export function costlyWait(error: unknown): number | undefined {
  const { metadata, retryDelay = "1s" } = factsOf(error);
  return metadata?.limit === "costly" ? parseFloat(retryDelay) * 1000 : undefined;
}

/** Whether the same request may well succeed later. It may also have been stored already. */
export function isPassing(error: unknown): boolean {
  if (!(error instanceof ConnectError)) return false;
  const passing = [Code.Unavailable, Code.DeadlineExceeded, Code.Unknown, Code.Canceled];
  // A connection that breaks in the middle of a message is reported under several other codes.
  return passing.includes(error.code) || !reasonOf(error);
}

export function messageOf(error: unknown): string {
  if (isPassing(error)) return general.unreachable;
  if (error instanceof ConnectError) return error.rawMessage;
  if (error instanceof Problem) return error.message;
  console.error(error);
  return general.broken;
}
