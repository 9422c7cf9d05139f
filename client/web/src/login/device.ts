import { login } from "../words/login";

// Most browsers claim to be several others too, so the order matters.
const BROWSERS = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrom|CriOS/, Safari: /Safari/ };
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  Linux: /Linux|CrOS/,
};

/** What the list of devices calls this one, such as "Safari on iPhone". */
export function deviceName(): string {
  const [browser, system] = [BROWSERS, SYSTEMS].map(
    (names) => Object.entries(names).find(([, sign]) => sign.test(navigator.userAgent))?.[0],
  );
  return login.device(browser, system);
}
