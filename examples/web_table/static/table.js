// Draws what the server sends, and sends back what the player chose. It knows no rule of any game.
import { card } from "./cards.js";
import { byId, element } from "./dom.js";
import { openLine } from "./line.js";
import { extendLog, happening, pile, refill, seat } from "./parts.js";

const SETTLE = 350; // After a press is answered, a tap this soon was meant for the old buttons.
const HEARTBEAT = 2000;
const LINE = { up: "", down: "No connection. Trying again…", gone: "This table is gone." };

let update; // The last that was drawn.
let isUp = false;
let selection = []; // Keys such as "Jk#1", the second joker.
let pending; // The press that has yet to be answered.
let isSettling = false;
let presses = 0;

const textOf = (key) => key.split("#")[0];
const canPress = () => isUp && !pending && !isSettling;
const send = openLine(draw, (state) => {
  isUp = state === "up";
  if (!isUp) pending = undefined; // The next update shows whether it arrived.
  byId("line").textContent = LINE[state];
  showState();
});

function press(message) {
  if (!canPress()) return;
  pending = { cursor: update.cursor, ...message, id: ++presses, clock: update.clock };
  byId("refusal").textContent = "";
  send(pending);
  showState();
}

// The action is made here, from the cards that this page shows as selected.
function pressAction(label) {
  const { action, takes } = update.buttons.find((each) => each.label === label);
  const cards = selection.map(textOf);
  if (!takes) return press({ action });
  const wantsOne = !Array.isArray(action[takes]);
  if (wantsOne ? cards.length === 1 : cards.length) {
    press({ action: { ...action, [takes]: wantsOne ? cards[0] : cards }, used: selection });
  } else if (canPress()) {
    byId("refusal").textContent = wantsOne ? "Select one card for that." : "Select cards for that.";
  }
}

function confirmThen(question, message) {
  byId("question").textContent = question;
  byId("go-on").onclick = () => {
    if (!canPress()) return;
    byId("confirm").close();
    press(message);
  };
  byId("confirm").showModal();
}

function settle({ refusal, warning }) {
  const answered = pending;
  pending = undefined;
  isSettling = true;
  setTimeout(() => {
    isSettling = false;
    showState();
  }, SETTLE);
  if (warning) confirmThen(warning, { ...answered, confirmed: true });
  else if (!refusal) selection = selection.filter((key) => !answered.used?.includes(key));
}

function toggle(key) {
  selection = selection.includes(key) ? selection.filter((each) => each !== key) : [...selection, key];
  byId("refusal").textContent = "";
  sendSelection();
  showState();
}

function sendSelection() {
  send({ selected: selection.map(textOf) });
}

function keysOf(hand) {
  const texts = hand.map(({ face }) => face.text);
  return texts.map((text, place) => `${text}#${place - texts.indexOf(text)}`);
}

function button(label, onclick) {
  return element("button", { className: "press", onclick }, label);
}

// What changes with no redrawing: the selection, the lights, and whether buttons can be pressed.
function showState() {
  for (const each of document.querySelectorAll(".press")) each.ariaDisabled = !canPress();
  if (!update) return;
  const judged = update.hand.filter((each) => each.is_selected).map(({ face }) => face.text);
  const isCurrent = String(judged.sort()) === String(selection.map(textOf).sort());
  keysOf(update.hand).forEach((key, place) => {
    const node = byId("hand").children[place];
    const isSelected = selection.includes(key);
    node.ariaPressed = isSelected;
    node.classList.toggle("lit", isCurrent && !isSelected && update.hand[place].is_lit);
  });
  update.buttons.forEach(({ takes, is_legal }, place) => {
    byId("buttons").children[place].classList.toggle("dim", Boolean(takes) && isCurrent && !is_legal);
  });
}

function draw(next) {
  const hasMovedOn = next.cursor !== update?.cursor;
  const isNewDeal = update?.is_over && !next.is_over;
  update = next;
  if (pending && next.answered === pending.id) settle(next);
  const keys = keysOf(next.hand);
  selection = isNewDeal ? [] : selection.filter((key) => keys.includes(key));

  const seatOf = (each) =>
    seat(each, each.can_replace && button("Let a bot play", () => press({ stand_in: each.seat })));
  refill("opponents", next.seats.filter((each) => !each.is_me), seatOf);
  refill("me", next.seats.filter((each) => each.is_me), seatOf);
  refill("piles", next.piles, pile);
  refill("happenings", next.happenings, happening);
  refill("rule-text", next.rules, (line) => element("p", {}, line));
  refill("hand", next.hand.map(({ face }) => face), (face, place) =>
    Object.assign(card(face, "button"), { onclick: () => toggle(keys[place]) }),
  );
  const labels = next.is_over ? ["Play again"] : next.buttons.map(({ label }) => label);
  refill("buttons", labels, (label) =>
    button(label, () => (update.is_over ? press({ again: true }) : pressAction(label))),
  );
  extendLog(next);

  if (hasMovedOn || next.refusal) byId("refusal").textContent = next.refusal;
  if (byId("status").textContent !== next.status) byId("status").textContent = next.status;
  document.title = byId("title").textContent = next.title;
  byId("resign").hidden = !next.is_playing;
  document.body.classList.toggle("over", next.is_over);
  if (next.since === 0) sendSelection();
  showState();
}

byId("show-rules").onclick = () => byId("rules").showModal();
byId("resign").onclick = () => confirmThen("Resign this game?", { resign: true });
setInterval(sendSelection, HEARTBEAT);

addEventListener("keydown", ({ key }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const cards = [...byId("hand").children];
  if (!step || !cards.length) return;
  const place = cards.indexOf(document.activeElement);
  cards.at(place < 0 ? 0 : (place + step) % cards.length).focus();
});
