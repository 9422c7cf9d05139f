import { useLayoutEffect, useRef } from "preact/hooks";

/** Keeps a list that grows at its end scrolled to there. */
export function useScrolledToEnd<Box extends HTMLElement>(length: number) {
  const box = useRef<Box>(null);
  useLayoutEffect(() => {
    const frame = requestAnimationFrame(() => box.current?.scrollTo(0, box.current.scrollHeight));
    return () => cancelAnimationFrame(frame);
  }, [length]);
  return box;
}
