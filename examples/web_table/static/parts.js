// The parts of the table that are only looked at.
import { card } from "./cards.js";
import { byId, element } from "./dom.js";
import { placeKey } from "./flights.js";

export function seat({ seat, name, note, cards, wins, is_me, is_due }, hasTally, replaceButton) {
  const backs = Array.from({ length: is_me ? 0 : Math.min(cards, 10) }, () => card(null));
  const node = element(
    "div",
    { className: is_due ? "seat due" : "seat" },
    element("b", { dir: "auto" }, name),
    hasTally && element("small", { className: "wins" }, `won ${wins}`),
    element("small", {}, note),
    !is_me && element("div", { className: "fan", ariaHidden: "true" }, ...backs),
    replaceButton,
  );
  node.dataset.place = `seat/${seat}`;
  return node;
}

export function pile({ place, label, top, is_empty, before }, onclick) {
  const shown = is_empty ? element("span", { className: "card outline" }) : card(top);
  shown.dataset.place = placeKey(place);
  return element(
    "figure",
    { onclick, className: onclick ? "tappable" : "" },
    shown,
    before && element("small", { className: "before" }, before.label, card(before.face)),
    element("figcaption", { dir: "auto" }, label),
  );
}

// The log follows the game until its reader scrolls up, and again once they are back at its end.
const log = byId("log");
let isFollowing = true;
let lastTop = 0;

function follow() {
  if (isFollowing) log.scrollTop = log.scrollHeight;
  lastTop = log.scrollTop;
}

function noteScrolling() {
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
  isFollowing = isAtEnd || (isFollowing && log.scrollTop >= lastTop);
  lastTop = log.scrollTop;
}

log.onscroll = noteScrolling;
new ResizeObserver(follow).observe(log);

export function extendLog({ since, log: lines }) {
  noteScrolling();
  if (since === 0) log.replaceChildren();
  log.append(...lines.map((line) => element("li", {}, line)));
  follow();
}

// Redrawing must not take the keyboard's place away, nor swallow a click in progress.
// Returns whether anything changed.
export function refill(id, items, drawItem) {
  const section = byId(id);
  const contents = JSON.stringify(items);
  if (section.contents === contents) return false;
  section.contents = contents;
  const buttons = () => [...section.querySelectorAll("button")];
  const place = buttons().indexOf(document.activeElement);
  section.replaceChildren(...items.map(drawItem));
  const nearest = buttons()[place] ?? buttons().at(-1) ?? byId("hand").firstChild ?? log;
  if (place >= 0) nearest.focus({ preventScroll: true });
  return true;
}
