// The parts of the table that are only looked at.
import { card } from "./cards.js";
import { byId, element } from "./dom.js";

export function seat({ name, note, cards, is_me, is_due }, replaceButton) {
  const backs = Array.from({ length: is_me ? 0 : Math.min(cards, 10) }, () => card(null));
  return element(
    "div",
    { className: is_due ? "seat due" : "seat" },
    element("b", { dir: "auto" }, name),
    element("small", {}, note),
    !is_me && element("div", { className: "fan", ariaHidden: "true" }, ...backs),
    replaceButton,
  );
}

export function pile({ label, top, is_empty, before }) {
  return element(
    "figure",
    {},
    is_empty ? element("span", { className: "card outline" }) : card(top),
    before && element("small", { className: "before" }, before.label, card(before.face)),
    element("figcaption", { dir: "auto" }, label),
  );
}

export function happening({ text, cards }) {
  const fan = element("span", { className: "shown", ariaHidden: "true" }, ...cards.map((face) => card(face)));
  return element("p", {}, element("span", {}, text), cards.length && fan);
}

// The log follows the game only for a reader who is at its end.
export function extendLog({ since, log: lines }) {
  const log = byId("log");
  const top = log.scrollTop;
  const isAtEnd = log.scrollHeight - top - log.clientHeight < 8;
  if (since === 0) log.replaceChildren();
  log.append(...lines.map((line) => element("li", {}, line)));
  if (lines.length) log.scrollTop = isAtEnd ? log.scrollHeight : top;
}

// Redrawing must not take the keyboard's place away, nor swallow a click in progress.
export function refill(id, items, drawItem) {
  const section = byId(id);
  const contents = JSON.stringify(items);
  if (section.contents === contents) return false;
  section.contents = contents;
  const place = [...section.children].indexOf(document.activeElement);
  section.replaceChildren(...items.map(drawItem));
  if (place >= 0) (section.children[place] ?? section.lastChild)?.focus();
  return true;
}
