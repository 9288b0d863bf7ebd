import { byId, element } from "./dom.js";

const rows = ["person", "bot", "empty", "empty"].map((chosen, seat) => {
  const options = ["person", "bot", "empty"].map((kind) => new Option(kind, kind));
  const kind = element("select", { ariaLabel: `Seat ${seat + 1}` }, ...options);
  const name = element("input", { ariaLabel: `Name ${seat + 1}`, placeholder: "Name", maxLength: 24 });
  kind.onchange = () => (name.disabled = kind.value !== "person");
  kind.value = chosen;
  kind.onchange();
  byId("seats").append(element("div", {}, kind, name));
  return { kind, name };
});

document.forms[0].onsubmit = async (event) => {
  event.preventDefault();
  const seats = rows
    .filter(({ kind }) => kind.value !== "empty")
    .map(({ kind, name }) => (kind.value === "bot" ? null : name.value));
  const answer = await fetch("/tables", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ game: event.target.game.value, seats }),
  })
    .then((response) => response.json())
    .catch(() => ({ error: "The server does not answer." }));
  byId("refusal").textContent = answer.error ?? "";
  if (answer.error) return;
  if (answer.seats.length === 1) return location.assign(answer.seats[0].link);
  const items = answer.seats.map(({ name, link }) =>
    element("li", {}, `${name}: `, element("a", { href: link, target: "_blank" }, origin + link)),
  );
  byId("links").replaceChildren(...items);
  byId("dealt").hidden = false;
};
