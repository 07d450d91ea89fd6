// The cup that is being played for, each animal's wins in it, and the family's shelf.

import { $, html, range, sprite, svg, text } from "./common.js";
import { PLACES } from "./garden.js";
import { art } from "./pictures.js";

export const cupPicture = (name) => svg("svg", { class: "cup", viewBox: "0 0 100 100", "aria-hidden": true },
  sprite({ art: "cup", x: 50, y: 50, size: 100 }), sprite({ art: name, x: 50, y: 33, size: 40 }));

function wins(animal, cup) {
  return html("span", { class: "wins", "data-animal": animal }, art(animal),
    ...range(cup.wins_needed).map((n) => html("i", { class: n < cup[animal] ? "won" : "" })));
}

// Each place's cup has its own spot, where a shadow stands until it is won.
function spot(name, won) {
  const times = won.filter((it) => it === name).length;
  return html("span", {}, times ? cupPicture(name) : art("cup"), ...(times > 1 ? [html("b", {}, times)] : []));
}

export function showCup(cup) {
  const strip = $("#cup");
  strip.hidden = !cup;
  if (!cup) return;
  const shelf = html("span", { class: "shelf" }, ...Object.keys(PLACES).map((name) => spot(name, cup.won)));
  strip.setAttribute("aria-label", text("cup_standing", { ...cup, won: cup.won.length }));
  strip.replaceChildren(cupPicture(cup.name), wins("tortoise", cup), wins("hare", cup), shelf);
}
