import { byId, element } from "./dom.js";

const TABLES_LISTED = 20;
const form = document.forms[0];
const choices = await fetch("/choices").then((response) => response.json());
const title = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

const rows = ["person", "bot", "empty", "empty"].map((chosen, seat) => {
  const options = ["person", "bot", "empty"].map((kind) => new Option(kind, kind));
  const kind = element("select", { ariaLabel: `Seat ${seat + 1}` }, ...options);
  const name = element("input", { ariaLabel: `Name ${seat + 1}`, placeholder: "Name", dir: "auto" });
  kind.onchange = () => (name.disabled = kind.value !== "person");
  kind.value = chosen;
  kind.onchange();
  byId("seats").append(element("div", {}, kind, name));
  return { kind, name };
});
form.bot.append(...choices.bots.map((name) => new Option(choices.bot_notes[name], name)));

// Every rule has its box from the start, so that ticks outlast a change of game.
const ruleLabels = choices.house_rules.map(({ name, text, is_on }) =>
  element(
    "label",
    {},
    element("input", { type: "checkbox", name: "house_rules", value: name, checked: is_on }),
    element("span", {}, element("b", {}, title(name)), `: ${text}`),
  ),
);
byId("house-rules").append(...ruleLabels);
byId("house-rules").closest("details").open = choices.house_rules.some((rule) => rule.is_on);

function showGame() {
  const game = form.game.value;
  const paragraphs = choices.games[game].split("\n").map((line) => element("p", {}, line));
  byId("rule-text").replaceChildren(...paragraphs);
  choices.house_rules.forEach((rule, place) => {
    const label = ruleLabels[place];
    label.hidden = label.firstChild.disabled = ![null, game].includes(rule.game);
  });
  byId("quick").hidden = game !== "quash";
}

// The links are kept in this browser, so that a reload or another deal loses none.
let dealt = [];
function remembered() {
  try {
    dealt = JSON.parse(localStorage.tables ?? "[]");
  } catch {} // Storage is switched off, so they last as long as the page.
  return dealt.filter(({ time }) => Date.now() - time < choices.days_kept * 86_400_000);
}

function remember(table) {
  dealt = [table, ...remembered()].slice(0, TABLES_LISTED);
  try {
    localStorage.tables = JSON.stringify(dealt);
  } catch {}
}

// An address that means "this computer" would mean another one on a friend's device.
const isOwnName = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0", "[::]"].includes(location.hostname);
const friendsOrigin = isOwnName && !choices.is_loopback && choices.address ? choices.address.slice(0, -1) : origin;

function link({ name, link: path }) {
  const anchor = element("a", { href: path, target: "_blank" }, friendsOrigin + path);
  const copy = element("button", { className: "small", ariaLabel: `Copy the link for ${name}` }, "Copy");
  copy.onclick = () => {
    // navigator.clipboard is missing on a plain http:// address, as on a home network.
    getSelection().selectAllChildren(anchor);
    copy.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
  };
  return element("li", {}, element("bdi", {}, name), ": ", anchor, " ", copy);
}

function showTables() {
  const tables = remembered().map(({ game, time, seats }) =>
    element(
      "div",
      {},
      element("h3", {}, `${title(game)}, ${new Date(time).toLocaleString()}`),
      element("ul", {}, ...seats.map(link)),
    ),
  );
  byId("links").replaceChildren(...tables);
  byId("dealt").hidden = !tables.length;
  byId("loopback").hidden = !choices.is_loopback;
}

form.onsubmit = async (event) => {
  event.preventDefault();
  const game = form.game.value;
  const seats = rows
    .filter(({ kind }) => kind.value !== "empty")
    .map(({ kind, name }) => (kind.value === "bot" ? null : name.value));
  const house_rules = new FormData(form).getAll("house_rules");
  byId("deal").disabled = true;
  const answer = await fetch("/tables", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ game, seats, house_rules, bot: form.bot.value, quick: form.quick.checked }),
  })
    .then((response) => response.json())
    .catch(() => ({ error: "The server does not answer." }));
  setTimeout(() => (byId("deal").disabled = false), 400); // So that a double tap deals once.
  byId("refusal").textContent = answer.error ?? "";
  if (answer.error) return byId("refusal").scrollIntoView({ block: "center" });
  remember({ game, time: Date.now(), seats: answer.seats });
  showTables();
  if (answer.seats.length === 1) location.assign(answer.seats[0].link);
  else byId("dealt").scrollIntoView();
};

for (const radio of form.game) radio.onchange = showGame;
showGame();
showTables();
byId("deal").disabled = false;
