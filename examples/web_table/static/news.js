// What has happened since the player's last move, in order, as far as there is room for it.
import { card } from "./cards.js";
import { byId, element } from "./dom.js";
import { refill } from "./parts.js";

const TIME_TO_READ = 6000; // A notable line stays this long, even if the player moves.
const news = byId("news");
const list = byId("happenings");

let shown = [];

function line({ text, cards, is_mine, is_notable, weight }) {
  const faces = cards.slice(0, 7).map((face) => card(face));
  const fan = element("span", { className: "shown", ariaHidden: "true" }, ...faces);
  const className = is_mine || is_notable ? "important" : "";
  return element("p", { className, weight }, element("span", {}, text), cards.length && fan);
}

// Whole lines give way: those of least weight first, and of those the oldest. One always stays.
export function fitNews() {
  const lines = [...list.children];
  const spare = [...lines].sort((one, other) => one.weight - other.weight);
  spare.pop();
  for (const each of lines) each.hidden = false;
  byId("more").textContent = news.style.minHeight = "";
  for (const [place, each] of spare.entries()) {
    if (list.offsetHeight <= news.offsetHeight) break;
    each.hidden = true;
    byId("more").textContent = `${place + 1} more`;
  }
  if (list.offsetHeight > news.offsetHeight) news.style.minHeight = `${list.offsetHeight}px`;
}

export function showNews(happenings, isNewDeal) {
  const now = performance.now();
  const find = (lines, { number }) => lines.find((each) => each.number === number);
  if (isNewDeal) shown = [];
  const unread = shown.filter((each) => each.is_notable && now - each.time < TIME_TO_READ);
  const fresh = happenings.map((each) => find(shown, each) ?? { ...each, time: now });
  shown = [...unread.filter((each) => !find(fresh, each)), ...fresh];
  refill("happenings", shown, line);
}
