/** Giving an account an address, and confirming it. */

import { useState } from "preact/hooks";

import { ask, notices as service } from "../api/client";
import { namesIn, reasonOf } from "../api/errors";
import type { Notices } from "../gen/arboretum/v1/notice_service_pb";
import { ActionButton, Form } from "../shell/actions";
import { TextField } from "../shell/fields";
import { navigate, route } from "../shell/router";
import { mail as words } from "../words/account";

export interface NoticesPart {
  notices: Notices;
  /** Takes a call that answers with the new settings. */
  change: (call: Promise<{ notices?: Notices }>) => Promise<void>;
}

export function Address({ notices, change, quiet = false }: NoticesPart & { quiet?: boolean }) {
  const carried = new URLSearchParams(route.value.hash.slice(1)).get("code");
  const [address, setAddress] = useState("");
  const [typed, setCode] = useState<string>();
  /** The other accounts that have the address. */
  const [sharers, setSharers] = useState<string[]>([]);
  const code = typed ?? carried ?? "";
  async function confirm(unlessShared: boolean) {
    try {
      await change(ask(service.confirmAddress, { code, unlessShared }));
    } catch (error) {
      if (reasonOf(error) !== "ADDRESS_IN_USE") throw error;
      setSharers(namesIn(error));
      return;
    }
    setSharers([]);
    setCode("");
    setAddress("");
    if (carried) navigate(route.value.path, { replace: true });
  }
  async function send(requestId: string) {
    await change(ask(service.setAddress, { address: address.trim(), requestId }));
    setSharers([]);
  }
  const awaited = notices.pendingAddress || carried || (address && address === notices.address);
  return (
    <>
      {sharers.length > 0 ? (
        <div class="warning">
          <p role="alert">{words.shared(sharers)}</p>
          <a class="button primary" href="/login">
            {words.logInInstead}
          </a>
          <ActionButton action={() => confirm(false)}>{words.share}</ActionButton>
        </div>
      ) : (
        awaited && (
          <Form action={() => confirm(true)} submit={words.confirm}>
            <TextField
              label={words.code(notices.pendingAddress || notices.address)}
              required
              autocomplete="one-time-code"
              value={code}
              onChange={setCode}
            />
          </Form>
        )
      )}
      {notices.mailAvailable && (
        <Form
          action={send}
          submit={words.send}
          look={quiet || notices.address || notices.pendingAddress ? "" : "primary"}
        >
          <TextField
            label={notices.address ? words.newAddress : words.address}
            type="email"
            required
            autocomplete="email"
            value={address}
            onChange={setAddress}
          />
        </Form>
      )}
    </>
  );
}
