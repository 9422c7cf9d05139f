import { useEffect, useState } from "preact/hooks";

import { ask, notices } from "../api/client";
import { duration } from "../api/durations";
import { offers, server } from "../api/server";
import { Feature, Registration } from "../gen/arboretum/v1/server_service_pb";
import { BotLevel } from "../gen/arboretum/v1/setup_pb";
import { account } from "../login/session";
import { Form } from "../shell/actions";
import { Select, Switch, TextField, useChoices } from "../shell/fields";
import { useLoading } from "../shell/loading";
import { route } from "../shell/router";
import { Screen } from "../shell/Screen";
import { recall, remember } from "../shell/storage";
import { sentences } from "../words/general";
import { language } from "../words/language";
import { newGame as words } from "../words/newGame";
import { DAY, HOUR, lengths, MINUTE } from "../words/time";
import { BotChoice, useBots } from "./Bots";
import { RecentOpponents } from "./RecentOpponents";
import { choose, type Opponent, seating, type Who } from "./seating";
import { startGame } from "./starting";

const CLOCKS = [MINUTE, 5 * MINUTE, HOUR, DAY, 3 * DAY, 7 * DAY];
const [NO_CLOCK, OTHER_CLOCK] = [0, -1];
const USUAL = {
  clock: NO_CLOCK,
  amount: "2",
  unit: DAY,
  strict: false,
  skipWeekends: false,
  rated: false,
  starter: 0,
  watchable: undefined as boolean | undefined,
  takebacks: undefined as boolean | undefined,
  oneCancelsEight: true,
  openingDiscards: false,
  seed: "",
  guestLanguage: "",
};

/** The form, while its player is away adding an address. The mailed link may open another tab. */
interface Draft {
  opponents: Opponent[];
  chosen: typeof USUAL;
}
const draftKey = () => `game:new:${account.value?.id}`;

export function NewGame() {
  const alone = offers(Feature.PRIVATE);
  const asked = new URLSearchParams(route.value.search);
  const [fromLobby, challenged] = [asked.get("with") === "anyone", asked.get("invite")];
  const usual: Who = alone ? BotLevel.EASY : fromLobby ? "anyone" : "link";
  const [draft] = useState(() =>
    challenged ? undefined : (recall(draftKey()) as Draft | undefined),
  );
  useEffect(() => remember(draftKey()), []);
  const [opponents, setOpponents] = useState<Opponent[]>(
    draft?.opponents ?? [{ who: challenged ? "name" : usual, name: challenged ?? "" }],
  );
  const [chosen, bound] = useChoices({ ...USUAL, ...draft?.chosen });
  const inLobby = opponents.some((each) => each.who === "anyone");
  const mayBeRated = opponents.every(
    ({ who }) => typeof who === "string" && who !== "here" && who !== "program",
  );
  const challenges = opponents.some(({ who }) => who === "program");
  const bots = useBots(challenges);
  const rated = mayBeRated && chosen.rated;
  const watchable = inLobby || (chosen.watchable ?? rated);
  const takebacks = chosen.takebacks ?? !rated;
  const mails = opponents.some(({ who }) => who === "mail");
  const guestLanguage = chosen.guestLanguage || language.value;
  const needsCode = server.value.registration === Registration.INVITE;

  function start(requestId: string) {
    const { clock, strict, skipWeekends, seed, oneCancelsEight, openingDiscards } = chosen;
    const perTurn = clock === OTHER_CLOCK ? Number(chosen.amount) * chosen.unit : clock;
    return startGame({
      requestId,
      ...seating(opponents, account.value?.name ?? "", chosen.starter),
      clock: clock ? { perTurn: duration(perTurn), strict, skipWeekends } : undefined,
      private: !watchable,
      options: { oneCancelsEight, openingDiscards },
      seed: rated ? "" : seed,
      rated,
      takebacks,
      guestLanguage: mails ? guestLanguage : "",
    });
  }

  function rename(at: number, name: string) {
    setOpponents(opponents.map((each, n) => (n === at ? { ...each, name } : each)));
  }

  function resize(players: number) {
    const like = { who: opponents.at(-1)?.who ?? usual, name: "" };
    setOpponents(Array.from({ length: players - 1 }, (_, at) => opponents[at] ?? { ...like }));
    if (chosen.starter > players) bound("starter").onChange(0);
  }

  const byMail = offers(Feature.MAIL) ? (["mail"] as const) : [];
  const people = alone
    ? (["here"] as const)
    : (["link", ...byMail, "name", "anyone", "here"] as const);
  const programs = bots.length || challenges ? (["program"] as const) : [];
  const kinds = [...people, ...server.value.botLevels, ...programs].map(
    (who) => [who, words.who(who)] as const,
  );
  const starters = [0, 1, ...opponents.map((_, at) => at + 2)].map(
    (n) => [n, words.starterChoice(n)] as const,
  );
  return (
    <Screen title={words.title}>
      {mails && <OwnAddressFirst onLeave={() => remember(draftKey(), { opponents, chosen })} />}
      <Form action={start} submit={words.start}>
        <Select
          label={words.players}
          value={opponents.length + 1}
          onChange={resize}
          choices={[2, 3, 4].map((n) => [n, words.playerCount(n)])}
        />
        {opponents.map(({ who, name }, at) => (
          <div key={at} class="form">
            <Select<Who>
              label={words.opponent(at + 2)}
              value={who}
              choices={kinds}
              onChange={(kind) => setOpponents(choose(opponents, at, kind))}
            />
            {(who === "name" || who === "mail") && (
              <TextField
                label={who === "mail" ? words.addressOf(at + 2) : words.nameOf(at + 2)}
                help={who === "mail" ? words.addressHelp : undefined}
                type={who === "mail" ? "email" : undefined}
                required
                value={name}
                onChange={(typed) => rename(at, typed)}
              />
            )}
            {who === "name" && (
              <RecentOpponents
                typed={name}
                taken={opponents.flatMap((each) => (each.who === "name" ? [each.name] : []))}
                onPick={(picked) => rename(at, picked)}
              />
            )}
            {who === "program" && (
              <BotChoice
                label={words.botOf(at + 2)}
                bots={bots}
                chosen={name}
                onPick={(picked) => rename(at, picked)}
              />
            )}
          </div>
        ))}
        {mails && (
          <Select
            label={words.guestLanguage}
            choices={server.value.languages.map(({ code, name }) => [code, name])}
            {...bound("guestLanguage")}
            value={guestLanguage}
          />
        )}
        {needsCode && opponents.some(({ who }) => who === "mail" || who === "link") && (
          <p class="note">{words.needsCode}</p>
        )}
        <Select
          label={words.clock}
          help={chosen.clock ? words.clockHelp : undefined}
          choices={[[NO_CLOCK, words.noClock], ...lengths(CLOCKS), [OTHER_CLOCK, words.otherClock]]}
          {...bound("clock")}
        />
        {chosen.clock === OTHER_CLOCK && (
          <div class="pair">
            <TextField
              label={words.amount}
              type="number"
              min={1}
              max={9999}
              required
              {...bound("amount")}
            />
            <Select label={words.unit} choices={words.units} {...bound("unit")} />
          </div>
        )}
        {chosen.clock !== NO_CLOCK && (
          <>
            <Switch
              label={words.skipWeekends}
              help={words.skipWeekendsHelp}
              {...bound("skipWeekends")}
            />
            <Switch label={words.strict} help={words.strictHelp} {...bound("strict")} />
          </>
        )}
        {mayBeRated && (
          <Switch
            label={words.rated}
            help={words.ratedHelp(rated, watchable)}
            {...bound("rated")}
          />
        )}
        <details>
          <summary>{words.moreOptions}</summary>
          <div class="form">
            <Select label={words.starter} choices={starters} {...bound("starter")} />
            {!inLobby && (
              <Switch
                label={words.watchable}
                help={words.watchableHelp}
                {...bound("watchable")}
                value={watchable}
              />
            )}
            <Switch
              label={words.takebacks}
              help={words.takebacksHelp}
              {...bound("takebacks")}
              value={takebacks}
            />
            <Switch
              label={words.oneCancelsEight}
              help={words.oneCancelsEightHelp}
              {...bound("oneCancelsEight")}
            />
            <Switch
              label={words.openingDiscards}
              help={words.openingDiscardsHelp}
              {...bound("openingDiscards")}
            />
            {!rated && (
              <TextField
                label={words.seed}
                help={words.seedHelp}
                maxLength={200}
                {...bound("seed")}
              />
            )}
          </div>
        </details>
      </Form>
    </Screen>
  );
}

function OwnAddressFirst({ onLeave }: { onLeave: () => void }) {
  const { data } = useLoading((stop) => ask(notices.getNotices, {}, { stop }));
  if (!data || data.notices?.address) return null;
  return (
    <div class="warning" role="status">
      <p>{sentences([words.ownAddressFirst, words.formIsKept])}</p>
      <a class="button" href="/account/notices" onClick={onLeave}>
        {words.addAddress}
      </a>
    </div>
  );
}
