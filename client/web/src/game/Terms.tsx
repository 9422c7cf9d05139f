import { Origin, type Setup } from "../gen/arboretum/v1/setup_pb";
import { play } from "../words/play";

/** The server words what is unusual. That the deal and the rules are the usual ones is said here. */
export function Terms({ setup, sentences = [] }: { setup?: Setup; sentences?: string[] }) {
  const usualRules = setup?.options?.oneCancelsEight && !setup.options.openingDiscards;
  return (
    <ul class="terms">
      {sentences.map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
      {usualRules && <li>{play.usualRules}</li>}
      {setup?.origin === Origin.FAIR && <li>{play.fairDeal}</li>}
    </ul>
  );
}
