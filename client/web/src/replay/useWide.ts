import { useEffect, useState } from "preact/hooks";

/** The same as in replay.css. */
const wide = matchMedia("(min-width: 1000px) and (min-height: 560px)");

/** Whether the screen has room for every seat, with the panel beside them. */
export function useWide(): boolean {
  const [matches, setMatches] = useState(wide.matches);
  useEffect(() => {
    const follow = () => setMatches(wide.matches);
    wide.addEventListener("change", follow);
    return () => wide.removeEventListener("change", follow);
  }, []);
  return matches;
}
