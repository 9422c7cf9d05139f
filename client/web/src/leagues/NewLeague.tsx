import { ask } from "../api/client";
import { duration } from "../api/durations";
import { LeagueFormat } from "../gen/arboretum/v1/leagues_pb";
import { Form } from "../shell/actions";
import { Select, Switch, TextField, useChoices } from "../shell/fields";
import { navigate } from "../shell/router";
import { Screen } from "../shell/Screen";
import { newLeague as words } from "../words/leagues";
import { newGame } from "../words/lists";
import { DAY, HOUR, lengths, MINUTE } from "../words/time";
import { leagues } from "./api";

const CLOCKS = [MINUTE, 5 * MINUTE, HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY];
const VACATIONS = [DAY, 3 * DAY, 7 * DAY, 14 * DAY, 30 * DAY];

export function NewLeague() {
  const [chosen, bound] = useChoices({
    name: "",
    format: LeagueFormat.ROUND_ROBIN,
    tableSize: 2,
    clock: 3 * DAY,
    skipWeekends: false,
    rated: false,
    private: false,
    playing: true,
    double: false,
    rounds: "",
    gamesAtOnce: "4",
    timeToAccept: 0,
    vacationLimit: 14 * DAY,
    takebacks: false,
    oneCancelsEight: true,
    openingDiscards: false,
  });
  const swiss = chosen.format === LeagueFormat.SWISS;

  async function create(requestId: string) {
    const { name, format, tableSize, rated, oneCancelsEight, openingDiscards } = chosen;
    const settings = {
      format,
      tableSize,
      rated,
      private: chosen.private,
      takebacks: chosen.takebacks,
      ...(swiss
        ? { rounds: Number(chosen.rounds) }
        : { doubleRoundRobin: chosen.double, gamesAtOnce: Number(chosen.gamesAtOnce) }),
      clock: { perTurn: duration(chosen.clock), strict: true, skipWeekends: chosen.skipWeekends },
      options: { oneCancelsEight, openingDiscards },
      timeToAccept: duration(chosen.timeToAccept),
      vacationLimit: duration(chosen.vacationLimit),
    };
    const { league } = await ask(leagues.createLeague, { requestId, name: name.trim(), settings });
    if (!league) return;
    if (chosen.playing) {
      await ask(leagues.joinLeague, { leagueId: league.id, requestId: `${requestId}-join` });
    }
    navigate(`/league/${league.id}`, { replace: true });
  }

  return (
    <Screen title={words.title}>
      <Form action={create} submit={words.create}>
        <TextField label={words.name} required maxLength={60} {...bound("name")} />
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
          choices={lengths(CLOCKS)}
          {...bound("clock")}
        />
        <Switch
          label={newGame.skipWeekends}
          help={newGame.skipWeekendsHelp}
          {...bound("skipWeekends")}
        />
        <Switch label={words.playing} {...bound("playing")} />
        <Switch label={words.private} help={words.privateHelp} {...bound("private")} />
        <Switch label={newGame.rated} help={words.ratedHelp(chosen.private)} {...bound("rated")} />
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
              choices={[[0, words.oneTurn], ...lengths(CLOCKS)]}
              {...bound("timeToAccept")}
            />
            <Select
              label={words.vacationLimit}
              choices={lengths(VACATIONS)}
              {...bound("vacationLimit")}
            />
            <Switch
              label={newGame.takebacks}
              help={newGame.takebacksHelp}
              {...bound("takebacks")}
            />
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
    </Screen>
  );
}
