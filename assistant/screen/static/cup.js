// The cup that is being played for, each animal's wins in it, and the family's shelf.

import { $, html, range, sprite, svg, text } from "./common.js";

const MOST_ON_THE_SHELF = 4;

export const cupPicture = (name) => svg("svg", { class: "cup", viewBox: "0 0 100 100", "aria-hidden": true },
  sprite({ art: "cup", x: 50, y: 50, size: 100 }), sprite({ art: name, x: 50, y: 33, size: 36 }));

function wins(animal, cup) {
  return html("span", { class: "wins", "data-animal": animal }, html("img", { src: `/static/art/${animal}.svg`, alt: "" }),
    ...range(cup.wins_needed).map((n) => html("i", { class: n < cup[animal] ? "won" : "" })));
}

export function showCup(cup) {
  const strip = $("#cup");
  strip.hidden = !cup;
  if (!cup) return;
  const more = cup.won.length > MOST_ON_THE_SHELF ? [html("b", {}, cup.won.length)] : [];
  const shelf = html("span", { class: "shelf" }, ...more, ...cup.won.slice(-MOST_ON_THE_SHELF).map(cupPicture));
  strip.setAttribute("aria-label", text("cup_standing", { ...cup, won: cup.won.length }));
  strip.replaceChildren(cupPicture(cup.name), wins("tortoise", cup), wins("hare", cup), ...(cup.won.length ? [shelf] : []));
}
