import { fromBinary } from "@bufbuild/protobuf";
import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import { durationMs, DurationSchema } from "@bufbuild/protobuf/wkt";
import { Code, ConnectError } from "@connectrpc/connect";

import { general } from "../words/general";

/** A failure that the page itself has put into words. */
export class Problem extends Error {}

/** The server's reason for a refusal, such as "NOT_YOUR_TURN". Empty for any other error. */
export function reasonOf(error: unknown): string {
  return text(field(detailOf(error, "ErrorInfo"), 1)[0]).replace("ERROR_REASON_", "");
}

/** What the server tells of a refusal beside its sentence. */
export function factsOf(error: unknown): { metadata?: Partial<Record<string, string>> } {
  const entries = field(detailOf(error, "ErrorInfo"), 3).map(
    (entry) => [text(field(entry, 1)[0]), text(field(entry, 2)[0])] as const,
  );
  return { metadata: Object.fromEntries(entries) };
}

/** The accounts that share an address. */
export function namesIn(error: unknown): string[] {
  return factsOf(error).metadata?.names?.split(" ") ?? [];
}

/** How many milliseconds to wait, if a call was refused only as one costly call too many. */
export function costlyWait(error: unknown): number | undefined {
  if (factsOf(error).metadata?.limit !== "costly") return undefined;
  const [delay] = field(detailOf(error, "RetryInfo"), 1);
  return delay ? durationMs(fromBinary(DurationSchema, delay)) : 1000;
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

function detailOf(error: unknown, name: string): Uint8Array | undefined {
  for (const detail of error instanceof ConnectError ? error.details : []) {
    if ("type" in detail && detail.type === `google.rpc.${name}`) return detail.value;
  }
  return undefined;
}

/** The values of a field of strings or messages. Google's two details need no more of a schema. */
function field(message: Uint8Array | undefined, wanted: number): Uint8Array[] {
  const [reader, values] = [new BinaryReader(message ?? new Uint8Array()), [] as Uint8Array[]];
  try {
    while (reader.pos < reader.len) {
      const [number, type] = reader.tag();
      if (number === wanted && type === WireType.LengthDelimited) values.push(reader.bytes());
      else reader.skip(type, number);
    }
  } catch {
    return [];
  }
  return values;
}

function text(bytes?: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}
