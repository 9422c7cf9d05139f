/** Milliseconds as a request gives them. 0 leaves the field unset, for the server's default. */
export function duration(time: number): { seconds: bigint } | undefined {
  return time ? { seconds: BigInt(time / 1000) } : undefined;
}
