import { count } from "./general";

export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
const UNITS = [
  [DAY, "day"],
  [HOUR, "hour"],
  [MINUTE, "minute"],
  [SECOND, "second"],
] as const;

/** Exactly, in the largest unit that divides it. Lengths of time are milliseconds. */
export function length(time: number): string {
  const [size, name] = UNITS.find(([each]) => time % each === 0) ?? UNITS[3];
  return count(time / size, name);
}

/** As the choices of a field. */
export function lengths(times: number[]): [number, string][] {
  return times.map((time) => [time, length(time)]);
}

/** Never more than there is. */
export function timeLeft(time: number): string {
  if (time < SECOND) return "out of time";
  const [size, name] = UNITS.find(([each]) => time >= 2 * each) ?? UNITS[3];
  return `${count(Math.floor(time / size), name)} left`;
}

export function day(date: Date): string {
  return date.toLocaleDateString("en-GB", { day: "numeric", month: "short", year: "numeric" });
}

export function moment(date: Date): string {
  return date.toLocaleString("en-GB", {
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
}
