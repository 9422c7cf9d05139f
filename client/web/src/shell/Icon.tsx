const STROKES = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  backTwice: "M12 6l-6 6 6 6M19 6l-6 6 6 6",
  nextTwice: "M5 6l6 6-6 6M12 6l6 6-6 6",
  play: "M9 6l9 6-9 6z",
  pause: "M9 6v12M15 6v12",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  chat: "M4 5h16v11H10l-5 4v-4H4z",
  cards: "M9 4h10v14H9zM5 7v14h10",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  games: "M12 21v-5M12 3l5 7h-2l4 6H5l4-6H7z",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9.5 9.5c0-3 5-3 5 0 0 2-2.5 2-2.5 4M12 16.8v.1",
  language: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18",
  add: "M12 5v14M5 12h14",
  lobby: "M9 11a3 3 0 1 0 0-6 3 3 0 0 0 0 6zM3 19c0-7 12-7 12 0M16 5a3 3 0 0 1 0 6M18 14q3 1 3 5",
  leagues: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H4q0 5 3.3 5.5M17 6h3q0 5-3.3 5.5M12 15v5M8 20h8",
  history: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2",
  account: "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8zM4 21c0-8 16-8 16 0",
};

export type IconName = keyof typeof STROKES;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}

export function IconLink(props: { name: IconName; href: string; label: string; badge?: number }) {
  return (
    <a class="icon-button" href={props.href} aria-label={props.label} title={props.label}>
      <Icon name={props.name} />
      {!!props.badge && <span class="badge" data-text={props.badge} />}
    </a>
  );
}
