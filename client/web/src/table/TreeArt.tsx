import type { ComponentChild } from "preact";

/** Each species has an outline of its own. A crown takes the fill, and wood the current colour. */
const DRAWINGS: Record<string, ComponentChild> = {
  B: (
    <>
      <path d="M24 36v10" stroke="currentColor" stroke-width="4" />
      <path d="M24 1l8 13h-4l9 12h-5l10 13H6l10-13h-5l9-12h-4z" />
    </>
  ),
  C: (
    <>
      <path d="M24 32v14" stroke="currentColor" stroke-width="3.5" />
      <path d="M24 1l18 18-18 18L6 19z" />
      <path
        d="M24 11v.1M17 19v.1M31 19v.1M24 27v.1"
        stroke="#fff"
        stroke-opacity=".75"
        stroke-width="4"
        stroke-linecap="round"
      />
    </>
  ),
  D: (
    <>
      <path d="M24 26v20" stroke="currentColor" stroke-width="3" />
      <path d="M24 9C19-3 1 1 7 13q2 4 7 5C1 22 5 39 17 34q5-2 7-7 2 5 7 7c12 5 16-12 3-16q5-1 7-5C47 1 29-3 24 9z" />
      <circle cx="24" cy="18" r="3.5" fill="#fff" fill-opacity=".8" />
    </>
  ),
  H: (
    <>
      <path d="M24 46V14m0 23L11 26m13 8 13-9" fill="none" stroke="currentColor" stroke-width="3" />
      <circle cx="24" cy="10" r="9" />
      <circle cx="9.5" cy="24" r="8" />
      <circle cx="38.5" cy="24" r="8" />
    </>
  ),
  J: (
    <>
      <path d="M24 35 4 15a6 6 0 0 1 8-7 7 7 0 0 1 12-3 7 7 0 0 1 12 3 6 6 0 0 1 8 7z" />
      <path
        d="M24 28V12m-2 17-8-13m12 13 8-13"
        stroke="#fff"
        stroke-opacity=".6"
        stroke-width="1.5"
      />
      <path d="M24 31v15" stroke="currentColor" stroke-width="3.5" />
    </>
  ),
  M: (
    <>
      <path d="M24 30v16" stroke="currentColor" stroke-width="3.5" />
      <path d="M24 1l5 9 4-2-1 11 7-7 1 5 6 1-10 11 2 6-14-2-14 2 2-6L2 18l6-1 1-5 7 7-1-11 4 2z" />
    </>
  ),
  O: (
    <>
      <path d="M20 28h8q0 13 4 18H16q4-5 4-18z" fill="currentColor" />
      <path d="M11 33a8.5 8.5 0 0 1-4-16 8 8 0 0 1 8-9 10 10 0 0 1 18 0 8 8 0 0 1 8 9 8.5 8.5 0 0 1-4 16z" />
    </>
  ),
  R: (
    <>
      <path
        d="M24 46V19m0 16L11 20m13 15 13-15"
        fill="none"
        stroke="currentColor"
        stroke-width="3"
      />
      <path d="M1 22C3 4 45 4 47 22z" />
    </>
  ),
  T: (
    <>
      <path d="M24 32v14" stroke="currentColor" stroke-width="3.5" />
      <path d="M12 3l7 8 5-10 5 10 7-8v20c0 18-24 18-24 0z" />
    </>
  ),
  W: (
    <>
      <path d="M24 16v30" stroke="currentColor" stroke-width="3.5" />
      <path d="M4 41C1 12 12 3 24 3s23 9 20 38q-4-6-4-17l-3 16q-3-7-3-18l-3 13q-3-8-3-15h-8q0 7-3 15l-3-13q0 11-3 18L8 24q0 11-4 17z" />
    </>
  ),
};

/** Once on each page. Every tree refers to it. */
export function TreeDrawings() {
  return (
    <svg class="drawings" aria-hidden="true">
      {Object.entries(DRAWINGS).map(([letter, drawing]) => (
        <symbol key={letter} id={`tree-${letter}`} viewBox="0 0 48 48">
          {drawing}
        </symbol>
      ))}
    </svg>
  );
}

export function TreeArt({ letter }: { letter: string }) {
  return (
    <svg class={`tree ${letter}`} aria-hidden="true">
      <use href={`#tree-${letter}`} />
    </svg>
  );
}
