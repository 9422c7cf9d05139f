/** Who is logged in. The login is a cookie that this script can't read. */

import { Code, ConnectError } from "@connectrpc/connect";
import { batch, effect, signal } from "@preact/signals";

import { accounts, ask, headersOf, refusedLogins } from "../api/client";
import { Problem, reasonOf } from "../api/errors";
import { keepLoginSecret } from "../api/loginSecret";
import { newToken } from "../api/random";
import type { Account, Recovery, Token } from "../gen/arboretum/v1/account_service_pb";
import { keysBeginning, recall, remember, whenAnotherTabChanges } from "../shell/storage";
import { toast } from "../shell/Toasts";
import { login } from "../words/login";
import { deviceName } from "./device";

export const account = signal<Account | undefined>(undefined);
/** Why the last login no longer works. */
export const lostLogin = signal<"revoked" | "disabled" | "deleted" | "">("");
/** Whether somebody has been logged in here, whose account this visitor then probably is. */
export const hadAccount = signal(!!(recall("had-account") ?? recall("account")));
/** The id of an account that was made here, until the table has offered it recovery and notices. */
export const newcomer = signal(recall("newcomer"));
/** Counts the accounts that have left this page. No screen outlives the one that it was for. */
export const departures = signal(0);

effect(() => {
  if (refusedLogins.value && account.peek()) {
    lostLogin.value = "revoked";
    become(undefined);
  }
});
// Tabs share the cookie, so this one would otherwise act for one account while showing another.
whenAnotherTabChanges("account", () => location.reload());

export async function resumeLogin(stop: AbortSignal): Promise<void> {
  const hasCookie = await ask(callSession, { method: "POST" }, { stop });
  if (await finishInterruptedLogin(stop)) return;
  try {
    become(hasCookie ? (await ask(accounts.getAccount, {}, { stop })).account : undefined);
  } catch (error) {
    if (!["NOT_LOGGED_IN", "ACCOUNT_DISABLED"].includes(reasonOf(error))) throw error;
    lostLogin.value = reasonOf(error) === "NOT_LOGGED_IN" ? "revoked" : "disabled";
    hadAccount.value = true;
  }
}

/** The same for every try until one succeeds, so that a retry spends no second use of a code. */
let registering: string | undefined;

export async function register(
  name: string,
  admission: { code?: string; invitation?: string },
): Promise<void> {
  if (await finishInterruptedLogin()) return;
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  await withNewToken(
    (token) =>
      ask(accounts.register, { name, token, tokenLabel: deviceName(), timeZone, ...admission }),
    (registering ??= newToken()),
  );
  remember("newcomer", (newcomer.value = account.value?.id));
}

/** A vacation can begin or end with no act of this page's. */
export async function refreshAccount(stop: AbortSignal): Promise<true> {
  const fresh = (await ask(accounts.getAccount, {}, { stop })).account;
  account.value &&= fresh;
  return true;
}

/** `name` may be an address. */
export function logIn(name: string, code: string): Promise<void> {
  return logInBy((device) => ask(accounts.logIn, { name: name.trim(), code, ...device }));
}

export async function logInBy(
  send: (device: { token: string; tokenLabel: string }) => Promise<unknown>,
): Promise<void> {
  if (await finishInterruptedLogin()) return;
  await withNewToken((token) => send({ token, tokenLabel: deviceName() }));
}

export async function logOut(): Promise<void> {
  await revokeCookiesToken();
  await forgetLogin();
}

export async function forgetLogin({ deleted = false } = {}): Promise<void> {
  become(undefined);
  lostLogin.value = deleted ? "deleted" : "";
  remember("had-account", (hadAccount.value = !deleted));
  keepGamesFor(undefined);
  await ask(callSession, { method: "DELETE" });
}

export async function allTokens(stop?: AbortSignal): Promise<Token[]> {
  const tokens: Token[] = [];
  let pageToken = "";
  do {
    const page = await ask(accounts.listTokens, { pageToken }, { stop });
    tokens.push(...page.tokens);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return tokens;
}

export async function getRecovery(stop: AbortSignal): Promise<Recovery | undefined> {
  return (await ask(accounts.getAccount, {}, { stop })).recovery;
}

/** In how many ways the account could be reached again if this browser forgot it. */
export function meansOfRecovery(recovery?: Recovery): number {
  return recovery ? Number(recovery.byMail) + recovery.passkeys + recovery.otherDevices : 0;
}

/** The token is saved until it is in the cookie, so that no lost reply can lose the account. */
async function withNewToken(
  send: (token: string) => Promise<unknown>,
  token = newToken(),
): Promise<void> {
  remember("new-token", token);
  try {
    await send(token);
  } catch (error) {
    if (reasonOf(error) && reasonOf(error) !== "STORE_UNAVAILABLE") remember("new-token");
    throw error;
  }
  await keep(token);
}

async function finishInterruptedLogin(stop?: AbortSignal): Promise<boolean> {
  const token = recall("new-token");
  if (typeof token !== "string") return false;
  try {
    await ask(accounts.getAccount, {}, { stop, token });
  } catch (error) {
    if (!["NOT_LOGGED_IN", "ACCOUNT_DISABLED"].includes(reasonOf(error))) throw error;
    remember("new-token");
    return false;
  }
  await keep(token);
  return true;
}

async function keep(token: string): Promise<void> {
  const before = account.value && (await cookiesToken());
  const { tokens } = before ? await ask(accounts.listTokens, { pageSize: 250 }, { token }) : {};
  // The login that is replaced would stay among its account's devices, and go on getting pushes.
  if (before && tokens?.find((each) => each.current)?.id !== before.id) await revoke(before);
  await ask(callSession, { method: "POST", token });
  if (!(await ask(callSession, { method: "POST" }))) throw new Problem(login.noCookies);
  remember("new-token");
  registering = undefined;
  lostLogin.value = "";
  become((await ask(accounts.getAccount, {})).account);
}

async function revokeCookiesToken(): Promise<void> {
  const token = await cookiesToken();
  if (token) await revoke(token);
}

async function cookiesToken(): Promise<Token | undefined> {
  return (await allTokens().catch(unlessLoggedOut))?.find((token) => token.current);
}

async function revoke(token: Token): Promise<void> {
  await ask(accounts.revokeToken, { tokenId: token.id }).catch(unlessLoggedOut);
}

/** A repeat of a call that has ended the login is refused for that very reason. */
export function unlessLoggedOut(error: unknown): undefined {
  if (reasonOf(error) !== "NOT_LOGGED_IN") throw error;
}

function become(who: Account | undefined): void {
  const before = account.peek();
  if (who) keepGamesFor(who.id);
  if (who ?? hadAccount.peek()) remember("had-account", true);
  batch(() => {
    if (before && before.id !== who?.id) {
      hadAccount.value = true;
      departures.value = departures.peek() + 1;
      toast("");
    }
    account.value = who;
  });
  remember("account", who?.id);
}

/** Unsaved notes and moves outlast a login that was revoked, but only for the same account. */
function keepGamesFor(accountId: string | undefined): void {
  const owner = recall("games-of") ?? recall("account");
  if (!accountId || owner !== accountId) for (const key of keysBeginning("game:")) remember(key);
  remember("games-of", accountId);
}

/** Sets, renews or removes the cookie, and tells whether there now is one. */
async function callSession(request: { method: string; token?: string }): Promise<boolean> {
  const { method, token } = request;
  const options = { method, headers: headersOf(token), signal: AbortSignal.timeout(10_000) };
  const response = await fetch("/session", options).catch(() => undefined);
  if (response?.status === 403) {
    throw new Problem(((await response.json()) as { message: string }).message);
  }
  if (!response?.ok) throw new ConnectError("", Code.Unavailable);
  keepLoginSecret(response);
  return response.status === 200;
}
