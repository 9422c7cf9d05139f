import type { ComponentChildren } from "preact";

import { takesPasskeys } from "../api/server";
import { chunks } from "../chunks";
import { route } from "../shell/router";
import { login } from "../words/login";

/** Leads to logging in, and from there back to this screen. A link's secret stays after the "#". */
export function loginPath(): string {
  const { path, search, hash } = route.value;
  if (path === "/" || path === "/register") return "/login";
  return `/login?${new URLSearchParams({ then: path + search }).toString()}${hash}`;
}

export function LogInFirst({ label = login.haveAccount }) {
  return (
    <a class="button" href={loginPath()}>
      {label}
    </a>
  );
}

/** For a visitor who probably has an account. The children make one, and are folded away. */
export function LogInOrRegister(props: { newcomer?: string; children?: ComponentChildren }) {
  return (
    <>
      <a class="button primary" href={loginPath()}>
        {login.logIn}
      </a>
      {takesPasskeys() && chunks.partOfLogin((chunk) => <chunk.PasskeyLogin />)}
      {props.children && (
        <details>
          <summary>{props.newcomer ?? login.newHere}</summary>
          <div class="form">{props.children}</div>
        </details>
      )}
    </>
  );
}
