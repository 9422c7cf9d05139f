import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { offers, server } from "../api/server";
import { needed, NeedsCounter } from "../games/needs";
import { Feature } from "../gen/arboretum/v1/server_service_pb";
import { account } from "../login/session";
import { TreeArt } from "../table/TreeArt";
import { brand } from "../words/brand";
import { general } from "../words/general";
import { Icon, type IconName } from "./Icon";
import { LanguageSwitch } from "./LanguageSwitch";
import { route } from "./router";
import { ServerNotice } from "./ServerNotice";

const PLACES: [IconName, string, keyof typeof general.places][] = [
  ["games", "/", "games"],
  ["add", "/new", "new"],
  ["lobby", "/lobby", "lobby"],
  ["leagues", "/leagues", "leagues"],
  ["hint", "/puzzles", "puzzles"],
  ["history", "/history", "history"],
  ["account", "/account", "account"],
];

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title === brand ? brand : `${title} · ${brand}`;
  }, [title]);
}

/** Any screen but the table: the navigation, a heading, and a column of content. */
export function Screen(props: {
  title: string;
  /** Of the tab, if that differs from the heading. */
  tab?: string;
  above?: ComponentChildren;
  wide?: boolean;
  children: ComponentChildren;
}) {
  const heading = useRef<HTMLHeadingElement>(null);
  useTitle(props.tab ?? props.title);
  useEffect(() => {
    scrollTo(0, 0);
    // A screen reader then starts at the new screen, as it would on a new page.
    if (!document.querySelector("dialog")) heading.current?.focus({ preventScroll: true });
  }, [props.title]);
  const section = `/${route.value.path.split("/")[1] ?? ""}`.replace(/^\/(league|puzzle)$/, "$&s");
  const places = PLACES.filter(([icon]) => icon !== "leagues" || !offers(Feature.PRIVATE));
  return (
    <div class={`screen ${account.value ? "with-places" : ""}`}>
      <header>
        <a class="brand" href="/">
          <TreeArt letter="O" />
          <bdi>{server.value.name || brand}</bdi>
        </a>
        {account.value && (
          <nav aria-label={general.navigation}>
            {places.map(([icon, path, name]) => (
              <a
                key={path}
                href={path}
                aria-current={path === section ? "page" : undefined}
                aria-label={
                  path === "/" && needed.value ? general.gamesNeeding(needed.value) : undefined
                }
              >
                <Icon name={icon} />
                {path === "/" && needed.value > 0 && (
                  <span class="badge" data-text={needed.value} />
                )}
                {general.places[name]}
              </a>
            ))}
            {section !== "/" && <NeedsCounter />}
          </nav>
        )}
        <LanguageSwitch named={!account.value} />
      </header>
      <main class={props.wide ? "wide" : ""}>
        <ServerNotice />
        {props.above}
        <h1 ref={heading} tabIndex={-1}>
          {props.title}
        </h1>
        {props.children}
      </main>
    </div>
  );
}
