import { useRef } from "preact/hooks";

import { ask } from "../api/client";
import { messageOf } from "../api/errors";
import { Switch } from "../shell/fields";
import { Loaded } from "../shell/Loaded";
import { useLoading } from "../shell/loading";
import { Screen } from "../shell/Screen";
import { toast } from "../shell/Toasts";
import { profile, settings as words } from "../words/players";
import { service } from "./service";

type Setting = keyof typeof words;

export function useSettings() {
  return useLoading(async (stop) => (await ask(service.getProfileSettings, {}, { stop })).settings);
}

export function ProfileSettings() {
  const loading = useSettings();
  const saving = useRef<Promise<unknown>>(Promise.resolve());

  /** The switch moves at once. Changes go out in order, so that the last one stands. */
  function change(setting: Setting, value: boolean) {
    loading.replace(loading.data && { ...loading.data, [setting]: value });
    saving.current = saving.current
      .then(() => ask(service.updateProfileSettings, { [setting]: value }))
      .catch((error: unknown) => {
        toast(messageOf(error));
        loading.reload();
      });
  }

  return (
    <Screen title={profile.settings}>
      <Loaded from={loading}>
        {(chosen) => (
          <section class="panel">
            {(Object.keys(words) as Setting[]).map((setting) => (
              <Switch
                key={setting}
                label={words[setting][0]}
                help={words[setting][1]}
                value={chosen[setting]}
                onChange={(value) => change(setting, value)}
              />
            ))}
          </section>
        )}
      </Loaded>
    </Screen>
  );
}
