// What a child who cannot read goes by: icons, faces, cards, and a picture for each question.

import { html, sprite, svg, words } from "./common.js";

export const ICONS = {
  yes: "M4 13l5 5L20 6",
  no: "M6 6l12 12M18 6L6 18",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  repeat: "M20 12a8 8 0 1 1-3-6.2M18 2v5h-5",
  help: "M8 8a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3.5M12 20v.1",
  pause: "M8 5v14M16 5v14",
  continue: "M7 4l13 8l-13 8z",
  wake: "M12 8a4 4 0 1 0 .1 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1 1M18 18l1 1M5 19l1-1M18 6l1-1",
  short: "M8 12h8M16 12V6l4 2l-4 2",
  long: "M2 19h16a3 3 0 0 0 0-6H6a3 3 0 0 1 0-6h12V1l4 2l-4 2",
  listening: "M9 5a3 3 0 0 1 6 0v6a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v4",
  speaking: "M3 9h4l5-5v16l-5-5H3zM16 9a4 4 0 0 1 0 6M19 5a9 9 0 0 1 0 14",
  asleep: "M19 15A8 8 0 1 1 10 4a7 7 0 0 0 9 11z",
  tapping: "M10 13V5a1.5 1.5 0 0 1 3 0v6l5 1.5a2 2 0 0 1 1.5 2.3L18 21h-8l-4.5-6a1.5 1.5 0 0 1 2.3-1.8L10 15.5",
  offline: "M12 4v10M12 19v.1",
  unplugged: "M1 12h3M4 8h4v8H4zM8 10h3M8 14h3M23 12h-3M20 7h-3v10h3zM14 2v2M10.5 3l1 2M14 22v-2M10.5 21l1-2",
  fix: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  menu: "M8 4a3 3 0 1 0 .1 0M2 20a6 7 0 0 1 12 0M17 6a2.5 2.5 0 1 0 .1 0M17 14a5 6 0 0 1 5 6",
  skip: "M12 12a2.5 2.5 0 1 0 .1 0M7.5 23a4.5 4 0 0 1 9 0M3 14C3 1 20 1 21 13M17.5 10.5L21 14l2-4.5",
  join: "M9 4a3.5 3.5 0 1 0 .1 0M2 21a7 7 0 0 1 14 0M19.5 6v7M16 9.5h7",
  leave: "M13 7V3H3v18h10v-4M9 12h13M18 8l4 4l-4 4",
  new_race: "M21 12a9 9 0 1 1-3-6.7M19 1.5V6h-4.5M10 17V8l5 2.5l-5 2.5",
  game: "M5 22V3M5 4h14v9H5M12 4v9M5 8.5h14",
  why: "M4 7a3.5 3.5 0 1 1 5 3.2q-1.5.8-1.5 3M7.5 18v.1M13 20h9M19 17l3 3l-3 3",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  upset: "M12 2a10 10 0 1 0 .1 0M8.5 9v.5M15.5 9v.5M8 17q4-5 8 0",
  cup: "M7 3h10v6a5 5 0 0 1-10 0zM7 5H3q0 6 4.5 6M17 5h4q0 6-4.5 6M12 14v6M8 21h8",
  challenge: "M12 2l3 7l7 .6l-5.3 4.8l1.6 7.1l-6.3-3.8l-6.3 3.8l1.6-7.1l-5.3-4.8l7-.6z",
  practice: "M2 5q5-2 10 1q5-3 10-1v14q-5-2-10 1q-5-3-10-1zM12 6v14",
  easier: "M2 7v14h20zM11 4l9 6M20 5.5V10h-4.5",
  harder: "M22 9v12H2zM4 11l9-7M8.5 4H13v4.5",
  numbers: "M3 8l3-3v14M13 8a3.5 3.5 0 1 1 6 2.5L13 19h8",
  rulebook: "M2 16h20v5H2zM6 9h12M15 6l3 3l-3 3",
  we_deal: "M9 4a3.5 3.5 0 1 0 .1 0M2 21a7 7 0 0 1 14 0M17 5h6v8h-6z",
  you_deal: "M2 9h3l5-5v16l-5-5H2zM15 7h7v10h-7z",
  earlier: "M12 2a10 10 0 1 0 .1 0M12 6v6H7",
  check_table: "M10 3a7 7 0 1 0 .1 0M15 15l7 7",
  dispute: "M3 7h10v14H3zM7 7V3h10v14h-4M20 9v6M20 19v.1",
  finish_line: "M4 22V3M20 22V3M4 5h16v6H4M9 5v6M15 5v6",
  parents: "M4 7h16M4 17h16M9 4v6M15 14v6",
};
export const FACES = { fox: "🦊", owl: "🦉", bear: "🐻", cat: "🐱\ufe0f", dog: "🐶", lion: "🦁", monkey: "🐵\ufe0f", penguin: "🐧", elephant: "🐘", unicorn: "🦄" };

const SEATS = ["#ffd9e4", "#bfe1ff", "#c8f0b0", "#ffcf9e", "#dccbff", "#a9eee4", "#ffffff", "#d9d0c4"];
const MOST_NUMBERS_SHOWN = 4;

// Words are files of art/, `:name` is an icon, `{name}` a blank of the question, and the rest is shown as it stands.
const QUESTIONS = {
  offer_resume: ["tortoise", "▶️", "flag"],
  same_as_last_time: ["{names}"],
  are_these_playing: ["{names}", "tortoise"],
  how_many_players: ["👧", "👦", "🧒"],
  youngest_animal: ["🧒", "🦊", "🦉"],
  next_animal: ["🧒", "🦉", "🐻"],
  which_animal: ["🧒", "🦊", "🦉"],
  have_box: ["📦", "tortoise", "hare"],
  all_can_count: ["👧", "👦", "1 … ", "{highest}"],
  how_far_can_count: ["{name}", "1 2 3 …"],
  which_track: ["tortoise", "👣", "flag"],
  which_track_is_laid: ["tortoise", "👣", "flag"],
  say_when_laid: ["👣", "carrot", "flag"],
  make_track: ["✋", "carrot", "flag"],
  own_cards: ["✋", "🔢", "hare"],
  ask_you_deal: [":you_deal"],
  hare_on_table: ["✋", "hare"],
  tasks_on_table: ["✋", "🔢"],
  offer_board: ["👣", "1 2 3"],
  ask_finish: ["👣", "flag"],
  first_carrot: ["👣", "carrot"],
  next_carrot: ["carrot", "👣", "carrot"],
  read_back: ["carrot", "{carrots}", "flag", "{finish}"],
  read_back_bare: ["flag", "{finish}"],
  young_for: ["{name}", "🐣", "tortoise"],
  young_for_all: ["🐣", "tortoise"],
  grown_for: ["{name}", "💪", "tortoise"],
  who_leaves: ["🧒", ":leave"],
  is_leaving: ["{name}", ":leave"],
  ask_join: [":join"],
  is_joining: [":join", "{name}"],
  played_before: ["{name}", "🔁"],
  is_first: ["{name}", "1."],
  ask_skip: ["{name}", ":skip"],
  ask_animal: ["{name}", "🔁", "🦊", "🦉"],
  did_you_say: ["{number}"],
  skipped: ["🔁", "1 2 3"],
  ask_finished: ["{animal}", "flag"],
  is_animal_at: ["{animal}", "👣", "{space}"],
  ask_place: ["{animal}", "👣", "1 2 3 …"],
  ask_forgotten: ["{animal}", "✋"],
  ask_hop: ["hare", "👣", "carrot"],
  hop_forward: ["hare", "➡️", "flag"],
  ask_check_table: [":check_table"],
  is_turn_of: ["{name}"],
  ask_go_on: ["▶️", "{name}"],
  is_out_of_turn: ["{name}", "✋"],
  is_there_a_number: ["hare", "🔢"],
  ask_recount: ["{name}", ":dispute"],
  recount: ["{name}", "1 2 3 …"],
  which_to_mend: [":fix"],
  ask_track: ["tortoise", "👣", "flag"],
  ask_practice: [":practice"],
  ask_lesson: [":practice"],
  feel: ["{name}", "1 … ", "{pile}"],
  feel_again: [":repeat", "1 … ", "{pile}"],
  race_now: ["tortoise", "hare", "flag"],
  what_would_help: [":upset"],
  ask_too_hard: [":easier"],
  ask_too_easy: [":harder"],
  offer_easier: ["tortoise", ":easier"],
  offer_harder: ["tortoise", ":harder"],
  ask_easier: ["tortoise", ":easier"],
  ask_harder: ["tortoise", ":harder"],
  ask_rulebook: ["tortoise", "hare"],
  ask_to_restart: [":new_race", "tortoise", "hare"],
  ask_language: ["💬"],
  play_again: [":new_race", "tortoise", "hare"],
  ask_quit: ["👋"],
  ask_new_race: [":new_race", "tortoise", "hare"],
  ask_pause: ["rest"],
  ask_undo: [":undo"],
};

export const icon = (name) => svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

// Two children with one initial differ by their seats' colours.
export function face(name, { players, faces }) {
  const seat = players.indexOf(name);
  const animal = Object.keys(words.animals).find((key) => words.animals[key] === name) ?? faces[seat];
  const node = html("i", { class: "face", "aria-hidden": true, "data-face": FACES[animal] ?? [...name][0] });
  if (seat >= 0) node.style.background = SEATS[seat];
  return node;
}

export function cardPicture(card) {
  const { label, sprites } = words.cards[card];
  const numeral = card.startsWith("hop") ? [svg("text", { x: 4, y: 36, "font-size": 40, "font-weight": 800, fill: "#c2342c" }, card.at(-1))] : [];
  return svg("svg", { viewBox: "0 0 100 130", role: "img", "aria-label": label }, ...sprites.map(sprite), ...numeral);
}

const art = (name) => html("img", { src: `/static/art/${name}.svg`, alt: "" });
const numerals = (numbers) => html("span", { class: numbers.length > 1 ? "several" : "" },
  numbers.slice(0, MOST_NUMBERS_SHOWN).join(" "), numbers.length > MOST_NUMBERS_SHOWN ? " …" : "");

function blank(name, value, children) {
  if (name === "name" || name === "names") return [value].flat().map((child) => face(child, children));
  if (name === "animal") return art(value.key.replace("the_", ""));
  return numerals([value].flat());
}

// Empty where the task, the count and the Hare's card show the question.
export function questionPicture({ key, value, values, offer }, children) {
  const part = (it) => {
    if (it.startsWith("{")) return blank(it.slice(1, -1), values[it.slice(1, -1)], children);
    if (it.startsWith(":")) return icon(it.slice(1));
    return /^[a-z]+$/.test(it) ? art(it) : html("span", {}, it);
  };
  const asking = (...parts) => [...parts, html("span", {}, "?")];
  if (key in QUESTIONS) return asking(...QUESTIONS[key].flatMap(part));
  if (value !== null && !offer) return asking(value in words.cards ? cardPicture(value) : numerals([value]));
  if (key === "paused" || key === "asleep") return [art("rest")];
  return children.players.length ? [] : [art("tortoise"), art("hare")];
}
