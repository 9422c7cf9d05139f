import { locale, t } from "./language";

export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

const UNITS = [DAY, HOUR, MINUTE, SECOND];

/** Exactly, in the largest unit that divides it. Lengths of time are milliseconds. */
export function length(time: number): string {
  const unit = UNITS.find((each) => time % each === 0) ?? SECOND;
  const n = time / unit;
  if (unit === DAY) return t("{n, plural, one {# day} other {# days}}", { n });
  if (unit === HOUR) return t("{n, plural, one {# hour} other {# hours}}", { n });
  if (unit === MINUTE) return t("{n, plural, one {# minute} other {# minutes}}", { n });
  return t("{fraction, plural, one {# second} other {# seconds}}", { fraction: n });
}

/** As the choices of a field. */
export function lengths(times: number[]): [number, string][] {
  return times.map((time) => [time, length(time)]);
}

/** Never more than there is. */
export function timeLeft(time: number): string {
  if (time < SECOND) return t("out of time");
  const unit = UNITS.find((each) => time >= 2 * each) ?? SECOND;
  const n = Math.floor(time / unit);
  if (unit === DAY) return t("{n, plural, one {# day left} other {# days left}}", { n });
  if (unit === HOUR) return t("{n, plural, one {# hour left} other {# hours left}}", { n });
  if (unit === MINUTE) return t("{n, plural, one {# minute left} other {# minutes left}}", { n });
  return t("{n, plural, one {# second left} other {# seconds left}}", { n });
}

export function day(date: Date): string {
  return date.toLocaleDateString(locale(), { day: "numeric", month: "short", year: "numeric" });
}

export function moment(date: Date): string {
  return date.toLocaleString(locale(), {
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
}
