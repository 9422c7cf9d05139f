/** One form makes a league, changes it, and makes its next season. */

import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";

import { ask } from "../api/client";
import { LeagueFormat, LeagueStatus } from "../gen/arboretum/v1/leagues_pb";
import { account } from "../login/session";
import { Form } from "../shell/actions";
import { Select, Switch, TextField, useChoices } from "../shell/fields";
import { navigate } from "../shell/router";
import { Screen } from "../shell/Screen";
import { toast } from "../shell/Toasts";
import { newLeague as words } from "../words/leagues";
import { newGame } from "../words/newGame";
import { organising } from "../words/organising";
import { DAY, HOUR, lengths, MINUTE } from "../words/time";
import { leagues } from "./api";
import { BotChoices } from "./BotChoices";
import {
  type Choices,
  choicesOf,
  hasBots,
  settingsOf,
  type Start,
  startTimeOf,
  USUAL,
} from "./choices";
import { TextArea } from "./TextArea";
import type { SheetProps } from "./useLeague";

const CLOCKS = [MINUTE, 5 * MINUTE, HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY];
const VACATIONS = [DAY, 3 * DAY, 7 * DAY, 14 * DAY, 30 * DAY];
const REPEATS = [HOUR, 6 * HOUR, DAY, 7 * DAY, 30 * DAY];
const EXTRA_TIMES = [HOUR, ...VACATIONS];

export function NewLeague() {
  async function create(chosen: Choices, requestId: string) {
    const { league } = await ask(leagues.createLeague, { requestId, ...planOf(chosen) });
    if (!league) return;
    if (chosen.playing && mayPlay(chosen)) {
      await ask(leagues.joinLeague, { leagueId: league.id, requestId: `${requestId}-join` });
    }
    navigate(`/league/${league.id}`, { replace: true });
  }
  return (
    <Screen title={words.title}>
      <LeagueForm first={choicesOf()} asksToPlay submit={words.create} save={create} />
    </Screen>
  );
}

export function EditLeague({ league, changed, close }: SheetProps) {
  const [first] = useState(() => choicesOf(league));
  const forming = league.status === LeagueStatus.FORMING;
  async function save(chosen: Choices, requestId: string) {
    const { name, about, settings, startTime } = planOf(chosen);
    // Any start that is sent replaces the league's, which may be finer than this form can show.
    const moved = chosen.start !== first.start || chosen.date !== first.date;
    const start = moved &&
      chosen.start !== "whenAnswered" && { startTime, noStartTime: !startTime };
    const changes = forming
      ? { name, settings, ...start }
      : chosen.repeat !== first.repeat && { settings };
    await ask(leagues.updateLeague, { leagueId: league.id, requestId, about, ...changes });
    toast(organising.saved);
    changed();
    close();
  }
  return (
    <LeagueForm
      first={first}
      status={league.status}
      mayAwaitAnswers={first.start === "whenAnswered"}
      submit={organising.save}
      save={save}
    >
      <p>{organising.editMeans(league)}</p>
    </LeagueForm>
  );
}

export function NextSeason({ league }: SheetProps) {
  async function create(chosen: Choices) {
    const request = { leagueId: league.id, start: chosen.start === "whenAnswered" };
    const next = await ask(leagues.createNextSeason, { ...request, ...planOf(chosen) });
    if (next.league) navigate(`/league/${next.league.id}`, { replace: true });
  }
  return (
    <LeagueForm
      first={choicesOf(league)}
      mayAwaitAnswers
      submit={organising.createNextSeason}
      save={create}
    >
      <p>{organising.nextSeasonMeans}</p>
    </LeagueForm>
  );
}

function mayPlay({ botsOnly }: Choices): boolean {
  return !botsOnly || !!account.value?.isBot;
}

function planOf(chosen: Choices) {
  const [name, about] = [chosen.name.trim(), chosen.about.trim()];
  return { name, about, settings: settingsOf(chosen), startTime: startTimeOf(chosen) };
}

function LeagueForm(props: {
  first: Choices;
  submit: string;
  save: (chosen: Choices, requestId: string) => Promise<void>;
  asksToPlay?: boolean;
  mayAwaitAnswers?: boolean;
  /** Of the league that it changes. */
  status?: LeagueStatus;
  children?: ComponentChildren;
}) {
  const { first, status = LeagueStatus.FORMING } = props;
  const [chosen, bound] = useChoices(first);
  const swiss = chosen.format === LeagueFormat.SWISS;
  const starts: Start[] = ["byHand", "onDate"];
  if (props.mayAwaitAnswers) starts.push("whenAnswered");
  const form = {
    submit: props.submit,
    action: (requestId: string) => props.save(chosen, requestId),
  };
  const about = (
    <TextArea label={words.about} help={words.aboutHelp} maxLength={1000} {...bound("about")} />
  );
  const repeat = (
    <Select
      label={words.repeat}
      help={chosen.repeat ? words.repeatHelp : undefined}
      choices={[[0, words.noRepeat], ...lengthsWith(REPEATS, first.repeat)]}
      {...bound("repeat")}
    />
  );
  /** A bot that is offline mustn't be awaited for days, so unchanged times follow. */
  function setBotsOnly(on: boolean) {
    const [from, to] = on ? [3 * DAY, MINUTE] : [MINUTE, 3 * DAY];
    bound("botsOnly").onChange(on);
    if (chosen.clock === from) bound("clock").onChange(to);
    if (chosen.vacationLimit === (on ? 14 * DAY : 0))
      bound("vacationLimit").onChange(on ? 0 : 14 * DAY);
  }
  if (status !== LeagueStatus.FORMING) {
    return (
      <Form {...form}>
        {props.children}
        {about}
        {status === LeagueStatus.RUNNING && repeat}
      </Form>
    );
  }
  return (
    <Form {...form}>
      {props.children}
      <TextField label={words.name} required maxLength={60} {...bound("name")} />
      {about}
      <Select
        label={words.start}
        choices={starts.map((start) => [start, words.starts[start]])}
        {...bound("start")}
      />
      {chosen.start === "onDate" && <StartDate {...bound("date")} />}
      {repeat}
      <Select
        label={words.format}
        help={swiss ? words.swissHelp : words.roundRobinHelp}
        choices={words.formats}
        {...bound("format")}
      />
      <Select
        label={words.tableSize}
        choices={[2, 3, 4].map((n) => [n, newGame.playerCount(n)])}
        {...bound("tableSize")}
      />
      <Select
        label={newGame.clock}
        help={words.clockHelp}
        choices={lengthsWith(CLOCKS, first.clock)}
        {...bound("clock")}
      />
      <Switch
        label={newGame.skipWeekends}
        help={newGame.skipWeekendsHelp}
        {...bound("skipWeekends")}
      />
      {props.asksToPlay && mayPlay(chosen) && (
        <Switch label={words.playing} {...bound("playing")} />
      )}
      <Switch label={words.private} help={words.privateHelp} {...bound("private")} />
      <Switch
        label={words.botsOnly}
        help={words.botsOnlyHelp}
        value={chosen.botsOnly}
        onChange={setBotsOnly}
      />
      <BotChoices {...bound("bots")} />
      {!hasBots(chosen) && (
        <Switch label={newGame.rated} help={words.ratedHelp(chosen.private)} {...bound("rated")} />
      )}
      <details>
        <summary>{newGame.moreOptions}</summary>
        <div class="form">
          {swiss ? (
            <TextField
              label={words.rounds}
              help={words.roundsHelp}
              type="number"
              min={1}
              max={30}
              {...bound("rounds")}
            />
          ) : (
            <>
              <Switch label={words.double} help={words.doubleHelp} {...bound("double")} />
              <TextField
                label={words.gamesAtOnce}
                type="number"
                min={1}
                max={20}
                {...bound("gamesAtOnce")}
              />
            </>
          )}
          <Select
            label={words.timeToAccept}
            help={words.timeToAcceptHelp}
            choices={[[USUAL, words.oneTurn], ...lengthsWith(CLOCKS, first.timeToAccept)]}
            {...bound("timeToAccept")}
          />
          <Select
            label={words.extraTime}
            help={words.extraTimeHelp}
            choices={[
              [USUAL, words.threeTurns],
              [0, words.noTime],
              ...lengthsWith(EXTRA_TIMES, first.extraTime),
            ]}
            {...bound("extraTime")}
          />
          <Select
            label={words.vacationLimit}
            choices={[[0, words.noTime], ...lengthsWith(VACATIONS, first.vacationLimit)]}
            {...bound("vacationLimit")}
          />
          <Switch label={newGame.takebacks} help={newGame.takebacksHelp} {...bound("takebacks")} />
          <Switch
            label={newGame.oneCancelsEight}
            help={newGame.oneCancelsEightHelp}
            {...bound("oneCancelsEight")}
          />
          <Switch
            label={newGame.openingDiscards}
            help={newGame.openingDiscardsHelp}
            {...bound("openingDiscards")}
          />
        </div>
      </details>
    </Form>
  );
}

/** A terminal can give a league any length, and the form must keep it. */
function lengthsWith(usual: number[], own: number) {
  return lengths([...new Set([...usual, own])].filter((time) => time > 0).sort((a, b) => a - b));
}

function StartDate({ value, onChange }: { value: string; onChange: (date: string) => void }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{words.date}</label>
      <input
        id={id}
        type="datetime-local"
        required
        max="9999-12-31T23:59"
        value={value}
        aria-describedby={`${id}-help`}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <small id={`${id}-help`}>{words.dateHelp}</small>
    </div>
  );
}
