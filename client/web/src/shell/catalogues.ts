/** Fetching a language's catalogue. It has two parts: the first load's messages, and the chunks'. */

import { type Catalogue, ENGLISH, speak } from "../words/language";

/** The build gives each PO file's language the addresses of its parts. */
declare const CATALOGUES: Record<string, string[]>;

const PATIENCE_MS = 10_000;

export const LANGUAGES = [ENGLISH, ...Object.keys(CATALOGUES)];

const fetched = new Map<string, Catalogue>();
let [wanted, parts] = [ENGLISH, 1];

/** The first of these tags that the page has. A region with no catalogue gets its language's. */
export function firstOffered(tags: readonly unknown[]): string {
  const named = (tag?: string) =>
    LANGUAGES.find((code) => code.toLowerCase() === tag?.toLowerCase());
  const found = tags.map(
    (tag) => typeof tag === "string" && (named(tag) ?? named(tag.split("-")[0])),
  );
  return found.find((code) => typeof code === "string") ?? ENGLISH;
}

/** Of two calls that overlap, the later one decides. */
export async function showIn(code: string): Promise<void> {
  wanted = code;
  const asked = parts;
  const catalogue = await fetchCatalogue(code);
  if (wanted === code && parts === asked) speak(code, catalogue);
}

export async function fetchCatalogue(code: string): Promise<Catalogue> {
  return (await Promise.all(CATALOGUES[code]?.slice(0, parts).map(fetchPart) ?? [])).flat();
}

/** To wait for before a chunk is shown. */
export function fetchChunksWords(): Promise<void> {
  parts = 2;
  return showIn(wanted);
}

async function fetchPart(address: string): Promise<Catalogue> {
  if (!fetched.has(address)) {
    const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
    fetched.set(address, (await response.json()) as Catalogue);
  }
  return fetched.get(address) ?? [];
}
