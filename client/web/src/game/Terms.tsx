import { timestampDate } from "@bufbuild/protobuf/wkt";

import { Origin, type Setup } from "../gen/arboretum/v1/setup_pb";
import { general } from "../words/general";
import { play, waiting } from "../words/play";
import { moment } from "../words/time";

/** The server words what is unusual. That the deal and the rules are the usual ones is said here. */
export function Terms(props: { setup?: Setup; sentences?: string[]; waiting?: boolean }) {
  const { setup, sentences = [] } = props;
  const usualRules = setup?.options?.oneCancelsEight && !setup.options.openingDiscards;
  return (
    <ul class="terms">
      {sentences.map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
      {usualRules && <li>{play.usualRules}</li>}
      {setup?.origin === Origin.FAIR && <li>{play.fairDeal}</li>}
      {props.waiting && setup?.expireTime && (
        <li>{waiting.expires(moment(timestampDate(setup.expireTime)))}</li>
      )}
    </ul>
  );
}

/** What is at stake in a game: its players' ratings, and points in a league. */
export function Tags({ setup }: { setup?: Setup }) {
  if (!setup?.rated && !setup?.pairing) return null;
  return (
    <p class="tags">
      {setup.rated && <span class="tag">{general.rated}</span>}
      {setup.pairing && (
        <a href={`/league/${setup.pairing.leagueId}`}>
          <bdi>{setup.pairing.title}</bdi>
        </a>
      )}
    </p>
  );
}
