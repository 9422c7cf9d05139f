import { server } from "../api/server";
import type { BotLevel } from "../gen/arboretum/v1/setup_pb";
import { Switch } from "../shell/fields";
import { newLeague as words } from "../words/leagues";
import { newGame } from "../words/newGame";

/** A switch for each of the server's levels that can play here, or is in the league already. */
export function BotChoices(props: { value: BotLevel[]; onChange: (levels: BotLevel[]) => void }) {
  const { value, onChange } = props;
  const levels = [...new Set([...server.value.botLevels, ...value])].sort();
  return (
    <fieldset class="league-bots">
      <legend>{words.bots}</legend>
      <small>{words.botsHelp}</small>
      {levels.map((level) => (
        <Switch
          key={level}
          label={newGame.who(level)}
          value={value.includes(level)}
          onChange={(on) => onChange(on ? [...value, level] : value.filter((it) => it !== level))}
        />
      ))}
    </fieldset>
  );
}
