// A small client, compiled against types generated from `quickquash schema`. Each
// ts-expect-error marks a mistake that those types must catch.
import type * as Quash from "./quash";
import type { Action, Card, Error as Refusal, Event, Update } from "./quicky";

export function choose(update: Update, selected: Card[]): Action | undefined {
  if (selected.length > 1 && update.legal.types.includes("play")) {
    return { type: "play", cards: selected };
  }
  return update.legal.choices[0];
}

export function cardsShown(event: Event): Card[] {
  switch (event.type) {
    case "played":
      return event.combo.cards;
    case "drew":
    case "moved":
      return event.cards ?? [];
    default:
      return [];
  }
}

export function follow(log: Event[], reply: Update | Refusal): Event[] {
  if (reply.type === "error") return reply.code === "stale" ? log : [];
  return reply.reset ? reply.events : [...log, ...reply.events];
}

export const deckSize = (view: Quash.View): number | undefined => view.deck_sizes[0];
export const block: Action = { type: "block_steal", wild: "Ks" };

// @ts-expect-error: no such card
export const typo: Action = { type: "steal", wild: "Kx", victim: 1 };
// @ts-expect-error: a steal names its victim
export const vague: Action = { type: "steal", wild: "Ks" };
// @ts-expect-error: an action of the other game
export const astray: Quash.Action = { type: "draw" };
