import { TreeArt } from "../table/TreeArt";

const TREES = ["B", "H", "W", "M", "O", "J", "C"];

/** The picture at the top of a first screen. */
export function Garden() {
  return (
    <div class="garden" aria-hidden="true">
      {TREES.map((letter) => (
        <TreeArt key={letter} letter={letter} />
      ))}
    </div>
  );
}
