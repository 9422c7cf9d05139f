import type { ComponentChildren } from "preact";

import { Icon } from "../shell/Icon";

/** A figure, which leads to what is behind it. */
export function Row(props: { to: string; figure?: string; children: ComponentChildren }) {
  return (
    <li>
      <a class="player-row leads-on" href={props.to}>
        <span>{props.children}</span>
        {props.figure && <b class="rating-figure">{props.figure}</b>}
        <Icon name="next" />
      </a>
    </li>
  );
}
