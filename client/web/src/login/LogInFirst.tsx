import { signal } from "@preact/signals";

import { route } from "../shell/router";
import { login } from "../words/login";

/** The secret of the link that the visitor came by, while they log in. It must reach no server. */
export const keptHash = signal("");

/** Leads to logging in, and from there back to this screen. */
export function LogInFirst({ label = login.haveAccount }) {
  const { path, search, hash } = route.value;
  const back = path !== "/" && path !== "/register";
  const then = back ? `?${new URLSearchParams({ then: path + search }).toString()}` : "";
  return (
    <a class="button" href={`/login${then}`} onClick={() => (keptHash.value = hash)}>
      {label}
    </a>
  );
}
