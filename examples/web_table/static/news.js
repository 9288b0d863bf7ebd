// What has happened since the player's last move, in order, as far as there is room for it.
import { card } from "./cards.js";
import { byId, element } from "./dom.js";
import { refill } from "./parts.js";

const news = byId("news");
const list = byId("happenings");

function line({ text, cards, is_mine }) {
  const faces = cards.slice(0, 7).map((face) => card(face));
  const fan = element("span", { className: "shown", ariaHidden: "true" }, ...faces);
  return element("p", { className: is_mine ? "mine" : "" }, element("span", {}, text), cards.length && fan);
}

// Whole lines give way, oldest first. Those about the player's own cards go last, and one always stays.
function fit() {
  const lines = [...list.children];
  const spare = [...lines.filter((each) => !each.className), ...lines.filter((each) => each.className)];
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

export function showNews(happenings) {
  refill("happenings", happenings, line);
  fit();
}

addEventListener("resize", fit);
