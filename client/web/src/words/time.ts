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

/** Never more than there is. It names two units where one would leave out much. */
export function timeLeft(time: number): string {
  if (time < SECOND) return t("out of time");
  const unit = time < 2 * MINUTE ? SECOND : (UNITS.find((each) => time >= each) ?? SECOND);
  const n = Math.floor(time / unit);
  const rest = Math.floor((time % unit) / (UNITS[UNITS.indexOf(unit) + 1] ?? SECOND));
  if (rest && unit === DAY) return t("{n}d {rest}h left", { n, rest });
  if (rest && unit === HOUR) return t("{n}h {rest}m left", { n, rest });
  if (rest && unit === MINUTE && n < 10) return t("{n}m {rest}s left", { n, rest });
  if (unit === DAY) return t("{n, plural, one {# day left} other {# days left}}", { n });
  if (unit === HOUR) return t("{n, plural, one {# hour left} other {# hours left}}", { n });
  if (unit === MINUTE) return t("{n, plural, one {# minute left} other {# minutes left}}", { n });
  return t("{n, plural, one {# second left} other {# seconds left}}", { n });
}

/** For a minute or more. */
export function ago(time: number): string {
  const [unit, name] =
    time >= DAY
      ? [DAY, "day" as const]
      : time >= HOUR
        ? [HOUR, "hour" as const]
        : [MINUTE, "minute" as const];
  return new Intl.RelativeTimeFormat(locale()).format(-Math.floor(time / unit), name);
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
