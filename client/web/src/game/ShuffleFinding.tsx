import { shuffleFindings } from "../words/scores";
import type { Finding } from "./shuffle";

export function ShuffleFinding({ found }: { found: Finding }) {
  const sound = ["fair", "consistent", "chosen"].includes(found);
  return <p class={sound ? "note" : "error"}>{shuffleFindings[found]}</p>;
}
