export function playerPath(name: string): string {
  return `/player/${encodeURIComponent(name)}`;
}

/** The name in a path. One that can't be decoded is kept as it is, and then names nobody. */
export function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
