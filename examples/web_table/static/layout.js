// The cards grow into the room that the rest of the table leaves.
import { byId } from "./dom.js";
import { fitNews } from "./news.js";

const LARGEST = 2.5;
const STEP = 0.05;
// Shares of the window's height: for the news, and for any text that grows by a line or two.
const NEWS_SHARE = 0.1;
const SPARE_SHARE = 0.06;
const main = document.querySelector("main");

let sizedFor;

const overflows = () => main.offsetHeight > innerHeight + 1;

function sizeCards() {
  byId("news").style.minHeight = `${innerHeight * NEWS_SHARE}px`;
  main.style.paddingBottom = `${innerHeight * SPARE_SHARE}px`;
  for (let scale = LARGEST; scale > 1 - STEP / 2; scale -= STEP) {
    main.style.setProperty("--scale", scale);
    if (!overflows()) break;
  }
  main.style.paddingBottom = "";
}

// Cards keep their size while the hand and the window do, so that none moves under a finger.
export function layOut() {
  const key = String([byId("hand").children.length, innerWidth, innerHeight]);
  floatRefusal(true);
  if (key !== sizedFor || overflows()) {
    sizedFor = key;
    sizeCards();
  }
  floatRefusal(false);
  if (overflows()) floatRefusal(true);
}

// A refusal never takes room from the cards. If there is no other room, it covers the text above them.
function floatRefusal(isFloating) {
  byId("refusal").classList.toggle("floating", isFloating);
  fitNews();
}

addEventListener("resize", layOut);
