// Cards that fly from place to place. The table underneath is already drawn as it will be.
import { card } from "./cards.js";
import { byId } from "./dom.js";

const FLIGHT = 380;
const STAGGER = 60;
const LONGEST_WAIT = 1500; // What would start later than this is skipped, so the table never lags.
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

let freeAt = 0;

export const placeKey = ({ name, seat }) => `${name}/${seat}`;

function centreOf(place) {
  const find = (key) => document.querySelector(`[data-place="${CSS.escape(key)}"]`);
  const node = find(placeKey(place)) ?? find(`seat/${place.seat}`) ?? byId("piles");
  const box = node.getBoundingClientRect();
  return `${box.x + box.width / 2}px ${box.y + box.height / 2}px`;
}

// Each group is one event's cards. They fly together, and the groups one after another.
export function fly(groups) {
  if (prefersStillness.matches || document.hidden) return;
  for (const group of groups) {
    const wait = Math.max(0, freeAt - performance.now());
    if (wait > LONGEST_WAIT) return;
    group.forEach(({ from, to, face }, place) => {
      const node = byId("sky").appendChild(card(face));
      const path = { translate: [centreOf(from), centreOf(to)], visibility: ["visible", "visible"] };
      const timing = { duration: FLIGHT, delay: wait + place * STAGGER, easing: "ease-in-out" };
      node.animate(path, timing).onfinish = () => node.remove();
    });
    freeAt = performance.now() + wait + FLIGHT * 0.7 + group.length * STAGGER;
  }
}
