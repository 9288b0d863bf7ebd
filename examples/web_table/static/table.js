// Draws what the server sends, and sends back what the player chose. It knows no rule of any game.
import { card } from "./cards.js";
import { byId, element } from "./dom.js";
import { fly } from "./flights.js";
import { layOut } from "./layout.js";
import { openLine } from "./line.js";
import { showNews } from "./news.js";
import { extendLog, pile, refill, seat } from "./parts.js";

const SETTLE = 350; // After a press is answered, a tap this soon was meant for the old buttons.
const NEW_QUESTION = 700; // The same, after a question covers or uncovers the buttons.
const REPEAT = 900; // A second tap on the same spot is ignored for longer.
const SAME_SPOT = 30; // In pixels.
const TIME_TO_READ = 1500; // "Play again" waits this long after the result appears.
const LONG_LABEL = 22; // In letters.
const HEARTBEAT = 2000;
const LINE = { up: "", down: "No connection. Trying again…", gone: "This table is gone." };

let update; // The last that was drawn.
let isUp = false;
let selection = []; // Keys such as "Jk#1", the second joker.
let pending; // The press that has yet to be answered.
let holds = 0; // The pauses that are running. Presses are ignored during any of them.
let presses = 0;
let lastTap = { time: -Infinity };
let finishedAt;

const textOf = (key) => key.split("#")[0];
const canPress = () => isUp && !pending && !holds;
const send = openLine(draw, (state, cause) => {
  isUp = state === "up";
  if (!isUp) pending = undefined; // The next update shows whether it arrived.
  byId("line").textContent = cause ?? LINE[state];
  showState();
});

function press(message) {
  if (!canPress()) return;
  pending = { cursor: update.cursor, ...message, id: ++presses, clock: update.clock };
  byId("refusal").textContent = "";
  send(pending);
  showState();
}

// The move is made with the cards that this page shows as selected, whatever the server last heard.
function pressButton(label, { clientX: x, clientY: y, timeStamp: time, detail }) {
  const isRepeat = time - lastTap.time < REPEAT && Math.hypot(x - lastTap.x, y - lastTap.y) < SAME_SPOT;
  const isByPointer = detail > 0;
  if (!canPress() || (isByPointer && isRepeat)) return;
  lastTap = { x, y, time };
  const takes = update.buttons.find((each) => each.label === label)?.takes;
  press({ press: label, selected: selection.map(textOf), used: takes ? selection : [] });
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

function hold(milliseconds) {
  holds += 1;
  setTimeout(() => {
    holds -= 1;
    showState();
  }, milliseconds);
}

function settle({ refusal, warning }) {
  const answered = pending;
  pending = undefined;
  hold(SETTLE);
  if (warning) confirmThen(warning, { ...answered, confirmed: true });
  else if (!refusal) selection = selection.filter((key) => !answered.used?.includes(key));
  if (warning || refusal) lastTap.time = -Infinity;
}

function toggle(key) {
  selection = selection.includes(key) ? selection.filter((each) => each !== key) : [...selection, key];
  byId("refusal").textContent = "";
  lastTap.time = -Infinity;
  send({ selected: selection.map(textOf), tapped: true });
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
  const className = label.length > LONG_LABEL ? "press long" : "press";
  return element("button", { className, title: label, onclick }, label);
}

// Whether the server's lights and buttons are for the cards that are selected now.
function isCurrent() {
  const judged = update.hand.filter((each) => each.is_selected).map(({ face }) => face.text);
  return String(judged.sort()) === String(selection.map(textOf).sort());
}

// What changes with no redrawing: the selection, the lights, and whether buttons can be pressed.
function showState() {
  for (const each of document.querySelectorAll(".press")) each.ariaDisabled = !canPress();
  if (!update) return;
  keysOf(update.hand).forEach((key, place) => {
    const node = byId("hand").children[place];
    const isSelected = selection.includes(key);
    node.ariaPressed = isSelected;
    node.classList.toggle("lit", isCurrent() && !isSelected && update.hand[place].is_lit);
    node.classList.toggle("chosen", update.hand[place].is_chosen);
  });
  for (const node of document.querySelectorAll("#buttons button")) {
    const offer = update.buttons.find((each) => each.label === node.title);
    node.classList.toggle("off", !offer);
    node.classList.toggle("dim", !offer?.is_legal || (offer.takes && !isCurrent()));
  }
  const isRead = performance.now() - finishedAt >= TIME_TO_READ;
  byId("again").ariaDisabled = !canPress() || !isRead || Boolean(update.again?.is_pressed);
}

// A turn's usual buttons never move. A question's answers cover them while it is open.
function drawButtons({ buttons, slots }) {
  const usual = slots.map((label, slot) => buttons.find((each) => each.slot === slot)?.label ?? label);
  const others = buttons.map(({ label }) => label).filter((label) => !usual.includes(label));
  const isQuestion = others.length > 0 && others.length === buttons.length;
  const make = (label) => button(label, (event) => pressButton(label, event));
  const hadFocus = byId("buttons").contains(document.activeElement);
  refill("usual", isQuestion ? usual : [...usual, ...others], make);
  const isFirstDrawing = byId("answers").contents === undefined;
  if (refill("answers", isQuestion ? others : [], make) && !isFirstDrawing) hold(NEW_QUESTION);
  byId("usual").style.setProperty("--slots", slots.length);
  byId("buttons").classList.toggle("asking", isQuestion);
  if (hadFocus && isQuestion && !byId("answers").contains(document.activeElement)) {
    (byId("hand").firstChild ?? byId("answers").firstChild).focus({ preventScroll: true });
  }
}

function drawResult({ again, last_result, is_over }) {
  // The keyboard's place moves to "Play again" when the buttons go, and back to the hand after it.
  if (!again && document.activeElement === byId("again")) byId("hand").firstChild?.focus();
  byId("again").hidden = !again;
  if (!again) finishedAt = undefined;
  else if (finishedAt === undefined) {
    finishedAt = performance.now();
    setTimeout(showState, TIME_TO_READ + 20);
    byId("again").focus({ preventScroll: true });
  }
  byId("again").textContent = again?.label ?? "";
  byId("last-result").textContent = last_result && !is_over ? `Last game: ${last_result}` : "";
}

function draw(next) {
  const hasMovedOn = next.cursor !== update?.cursor;
  const isNewDeal = update && next.game_number !== update.game_number;
  update = next;
  if (isNewDeal || !next.is_playing) byId("confirm").close();
  if (pending && next.answered === pending.id) settle(next);
  const keys = keysOf(next.hand);
  selection = isNewDeal ? [] : selection.filter((key) => keys.includes(key));

  const hasTally = next.is_over || next.game_number > 0;
  const standIn = (each) => button("Let a bot play", () => press({ stand_in: each.seat }));
  const seatOf = (each) => seat(each, hasTally, each.can_replace && standIn(each));
  const seats = next.seats.map((each) => ({ ...each, hasTally }));
  refill("opponents", seats.filter((each) => !each.is_me), seatOf);
  refill("me", seats.filter((each) => each.is_me), seatOf);
  refill("piles", next.piles, (each) =>
    pile(each, each.place.name === "draw pile" ? (event) => pressButton("Draw", event) : null),
  );
  byId("piles").style.setProperty("--piles", next.piles.length);
  refill("signs", next.signs, (text) => element("span", {}, text));
  refill("rule-text", next.rules, (line) => element("p", {}, line));
  refill("hand", next.hand.map(({ face }) => face), (face, place) =>
    Object.assign(card(face, "button"), { onclick: () => toggle(keys[place]) }),
  );
  byId("hand").dataset.place = `hand/${next.seats.findIndex((each) => each.is_me)}`;
  byId("hand").style.setProperty("--cards", next.hand.length);
  drawButtons(next);
  drawResult(next);
  extendLog(next);

  if (hasMovedOn || next.refusal) byId("refusal").textContent = next.refusal;
  if (byId("status").textContent !== next.status) byId("status").textContent = next.status;
  byId("line").textContent = next.problem;
  document.title = byId("title").textContent = next.title;
  byId("resign").hidden = !next.is_playing;
  document.body.classList.toggle("over", next.is_over);
  if ((hasMovedOn || next.since === 0 || next.answered) && !isCurrent()) sendSelection();
  showState();
  showNews(next.happenings, isNewDeal);
  layOut();
  fly(next.flights);
}

byId("show-rules").onclick = () => byId("rules").showModal();
byId("resign").onclick = () => confirmThen("Resign this game?", { resign: true });
byId("again").onclick = () => byId("again").ariaDisabled === "true" || press({ again: true });
setInterval(sendSelection, HEARTBEAT);

addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault(); // Holding it is one press.
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const cards = [...byId("hand").children];
  if (!step || !cards.length) return;
  const place = cards.indexOf(document.activeElement);
  cards.at(place < 0 ? 0 : (place + step) % cards.length).focus();
});
