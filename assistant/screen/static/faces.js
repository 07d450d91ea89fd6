// Telling the children apart, also siblings whose names begin alike.

import { html, words } from "./common.js";

export const FACES = { fox: "🦊", owl: "🦉", bear: "🐻", cat: "🐱\ufe0f", dog: "🐶", lion: "🦁", monkey: "🐵\ufe0f", penguin: "🐧", elephant: "🐘", unicorn: "🦄" };

const SEATS = ["#ffd9e4", "#bfe1ff", "#c8f0b0", "#ffcf9e", "#dccbff", "#a9eee4", "#ffffff", "#d9d0c4"];
const LONGEST_LABEL = 14;
const KEPT_START = 5;

// How many letters it has in common with the name that begins most like it.
function sharedLength(name, players) {
  const letters = [...name];
  const shared = (other) => [...letters, null].findIndex((letter, at) => letter !== other[at]);
  return Math.max(0, ...players.filter((other) => other !== name).map((other) => shared([...other])));
}

// The initial, and where a sibling has it too, the first letter that is their own. If that is not enough, the seat.
function initials(name, players) {
  const of = (child) => {
    const [letters, shared] = [[...child], sharedLength(child, players)];
    return letters[0] + (shared ? (letters.slice(shared).find((letter) => letter !== " ") ?? "") : "");
  };
  const isTaken = players.some((other) => other !== name && of(other) === of(name));
  return isTaken && players.includes(name) ? [...name][0] + (players.indexOf(name) + 1) : of(name);
}

// A long name is cut down to its start, and the part in which it differs from the others.
export function shortName(name, players) {
  const [letters, shared] = [[...name], sharedLength(name, players)];
  if (letters.length <= LONGEST_LABEL) return name;
  if (shared < LONGEST_LABEL - 1) return `${letters.slice(0, LONGEST_LABEL - 1).join("")}…`;
  const room = LONGEST_LABEL - KEPT_START - 1;
  const from = Math.max(letters.lastIndexOf(" ", shared) + 1, shared + 1 - room);
  return `${letters.slice(0, KEPT_START).join("")}… ${letters.slice(from, from + room).join("")}`;
}

export function face(name, { players, faces }) {
  const seat = players.indexOf(name);
  const animal = Object.keys(words.animals).find((key) => words.animals[key] === name) ?? faces[seat];
  const node = html("i", { class: animal in FACES ? "face" : "face lettered", "aria-hidden": true, "data-face": FACES[animal] ?? initials(name, players) });
  if (seat >= 0) node.style.background = SEATS[seat];
  return node;
}
