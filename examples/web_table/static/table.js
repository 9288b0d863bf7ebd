// Draws what the server sends, and sends back clicks. It knows no rule of either game.
import { card } from "./cards.js";
import { byId, element } from "./dom.js";

const NO_SUCH_SEAT = 4404;
let socket;

function connect() {
  socket = new WebSocket(`${origin.replace("http", "ws")}${location.pathname}`);
  socket.onmessage = (message) => draw(JSON.parse(message.data));
  socket.onclose = ({ code }) => {
    byId("status").textContent = code === NO_SUCH_SEAT ? "This table is gone." : "Reconnecting…";
    if (code !== NO_SUCH_SEAT) setTimeout(connect, 1000);
  };
}

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function seat({ name, note, cards, is_me, is_due }) {
  const backs = Array.from({ length: is_me ? 0 : Math.min(cards, 10) }, () => card(null));
  return element(
    "div",
    { className: is_due ? "seat due" : "seat" },
    element("b", {}, name),
    element("small", {}, note),
    !is_me && element("div", { className: "fan", ariaHidden: "true" }, ...backs),
  );
}

function pile({ label, top, is_empty, before }) {
  return element(
    "figure",
    {},
    is_empty ? element("span", { className: "card outline" }) : card(top),
    element("figcaption", {}, label),
    before && element("small", { className: "before" }, before.label, card(before.face)),
  );
}

function handCard({ face, is_selected, is_lit, is_wild }) {
  const node = card(face, "button");
  node.ariaPressed = is_selected;
  node.classList.toggle("lit", is_lit);
  node.classList.toggle("wild", is_wild);
  node.onclick = () => send({ toggle: face.text, selected: !is_selected });
  return node;
}

function button({ label, action, is_legal }) {
  const className = is_legal ? "" : "dim";
  return element("button", { className, onclick: () => send({ action }) }, label);
}

// Redrawing must not take the keyboard's place away, nor swallow a click in progress.
function refill(id, items, drawItem) {
  const section = byId(id);
  const contents = JSON.stringify(items);
  if (section.contents === contents) return;
  section.contents = contents;
  const place = [...section.children].indexOf(document.activeElement);
  section.replaceChildren(...items.map(drawItem));
  if (place >= 0) (section.children[place] ?? section.lastChild)?.focus();
}

function draw(update) {
  refill("opponents", update.seats.filter((each) => !each.is_me), seat);
  refill("me", update.seats.filter((each) => each.is_me), seat);
  refill("piles", update.piles, pile);
  refill("hand", update.hand, handCard);
  refill("buttons", update.buttons, button);
  for (const id of ["title", "status", "refusal"]) byId(id).textContent = update[id];
  document.title = update.title;
  document.body.classList.toggle("over", update.is_over);

  const log = byId("log");
  if (update.since === 0) log.replaceChildren();
  log.append(...update.log.map((line) => element("li", {}, line)));
  if (update.log.length) log.scrollTop = log.scrollHeight;
}

addEventListener("keydown", ({ key }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const cards = [...byId("hand").children];
  if (!step || !cards.length) return;
  const place = cards.indexOf(document.activeElement);
  cards.at(place < 0 ? 0 : (place + step) % cards.length).focus();
});

connect();
