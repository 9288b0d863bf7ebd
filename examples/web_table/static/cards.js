import { element } from "./dom.js";

// Where the pips go, as [x, y] in percent of the card's middle.
const sides = (...ys) => ys.flatMap((y) => [[0, y], [100, y]]);
const middle = (...ys) => ys.map((y) => [50, y]);
const PIPS = {
  2: middle(0, 100),
  3: middle(0, 50, 100),
  4: sides(0, 100),
  5: [...sides(0, 100), ...middle(50)],
  6: sides(0, 50, 100),
  7: [...sides(0, 50, 100), ...middle(25)],
  8: [...sides(0, 50, 100), ...middle(25, 75)],
  9: [...sides(0, 33, 67, 100), ...middle(50)],
  10: [...sides(0, 33, 67, 100), ...middle(17, 83)],
};
const FIGURES = { J: "♞", Q: "♛", K: "♚" };

function centre(rank, suit) {
  if (!(rank in PIPS)) {
    return element("span", { className: rank === "A" ? "ace" : "court" }, FIGURES[rank] ?? suit);
  }
  const pips = PIPS[rank].map(([x, y]) => {
    const pip = element("span", { className: y > 50 ? "upside-down" : "" }, suit);
    Object.assign(pip.style, { left: `${x}%`, top: `${y}%` });
    return pip;
  });
  return element("span", { className: "pips" }, ...pips);
}

// With no face, this is the back of a card.
export function card(face, tag = "span") {
  if (!face) return element(tag, { className: "card back", role: "img", ariaLabel: "face down" });
  const isJoker = face.name === "joker";
  const rank = isJoker ? "JK" : face.symbol.slice(0, -1);
  const suit = isJoker ? "★" : `${face.symbol.slice(-1)}\ufe0e`; // Not as an emoji.
  const corner = (className) => element("span", { className }, rank, element("br"), suit);
  const colour = isJoker ? "joker" : /[♥♦]/.test(suit) ? "red" : "";
  const node = element(tag, { className: `card ${colour}`, ariaLabel: face.name });
  node.classList.toggle("wild", face.is_wild);
  if (tag === "span") node.role = "img";
  node.append(corner("corner"), centre(rank, suit), corner("corner far"));
  return node;
}
