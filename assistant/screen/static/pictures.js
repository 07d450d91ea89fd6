// What a child who cannot read goes by: icons, cards, piles, and a picture for each question.

import { html, range, sprite, svg, words } from "./common.js";
import { face } from "./faces.js";

export const ICONS = {
  yes: "M4 13l5 5L20 6",
  no: "M6 6l12 12M18 6L6 18",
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
  parents: "M4 7h16M4 17h16M9 4v6M15 14v6",
};

const MOST_DOTS = 40;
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
  ask_you_deal: [":speaking", "tools/practice"],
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
  panel_leave: ["🧒", "tools/leave"],
  is_leaving: ["{name}", "tools/leave"],
  ask_join: ["tools/join"],
  is_joining: ["tools/join", "{name}"],
  ask_join_name: ["tools/join", "{name}"],
  is_your_name: ["🧒", "{name}"],
  ask_new_name: ["{old}", "➡️", "{name}"],
  ask_bedtime: ["tools/last_round"],
  ask_bedtime_in: ["{minutes}", "tools/bedtime"],
  played_before: ["{name}", "🔁"],
  is_first: ["{name}", "1."],
  ask_skip: ["{name}", "tools/skip"],
  ask_animal: ["{name}", "🔁", "🦊", "🦉"],
  did_you_say: ["{number}"],
  skipped: ["🔁", "1 2 3"],
  ask_finished: ["{animal}", "flag"],
  is_animal_at: ["{animal}", "👣", "{space}"],
  ask_place: ["{animal}", "👣", "1 2 3 …"],
  ask_forgotten: ["{animal}", "✋"],
  ask_hop: ["hare", "👣", "carrot"],
  hop_forward: ["hare", "➡️", "flag"],
  ask_check_table: ["tools/check_table"],
  is_turn_of: ["{name}"],
  ask_go_on: ["▶️", "{name}"],
  is_out_of_turn: ["{name}", "✋"],
  is_there_a_number: ["hare", "🔢"],
  ask_recount: ["{name}", "tools/dispute"],
  recount: ["{name}", "1 2 3 …"],
  panel_finish: ["tools/finish_line"],
  panel_bedtime: ["tools/bedtime"],
  read_task: ["{name}", "tools/task"],
  panel_slots: ["tools/mend"],
  ask_track: ["tortoise", "👣", "flag"],
  ask_practice: ["tools/practice"],
  ask_lesson: ["tools/practice"],
  feel: ["{name}", "{pile}"],
  feel_again: ["{pile}"],
  race_now: ["tortoise", "hare", "flag"],
  what_would_help: ["tools/upset"],
  ask_too_hard: ["tools/easier"],
  ask_too_easy: ["tools/harder"],
  offer_easier: ["tortoise", "tools/easier"],
  offer_harder: ["tortoise", "tools/harder"],
  ask_easier: ["tortoise", "tools/easier"],
  ask_harder: ["tortoise", "tools/harder"],
  ask_rulebook: ["tortoise", "hare"],
  ask_to_restart: ["tools/restart", "tortoise", "hare"],
  ask_language: ["💬"],
  play_again: ["tools/restart", "tortoise", "hare"],
  ask_quit: ["👋"],
  ask_new_race: ["tools/restart", "tortoise", "hare"],
  ask_pause: ["rest"],
  ask_undo: ["tools/undo"],
};

export const icon = (name) => svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

export function cardPicture(card) {
  const { label, sprites } = words.cards[card];
  const numeral = card.startsWith("hop") ? [svg("text", { x: 4, y: 36, "font-size": 40, "font-weight": 800, fill: "#c2342c" }, card.at(-1))] : [];
  return svg("svg", { viewBox: "0 0 100 130", role: "img", "aria-label": label }, ...sprites.map(sprite), ...numeral);
}

export const art = (name) => html("img", { src: `/static/art/${name}.svg`, alt: "" });

// One for each card of the task, in tens. Those that have been counted are filled in.
export function dots(task, counting = 0) {
  const kind = (n) => (n >= task ? "extra" : n < counting ? "counted" : "");
  return html("div", { class: "dots" }, ...range(Math.min(MOST_DOTS, Math.max(task, counting))).map((n) => html("i", { class: kind(n) })));
}

// That many cards, seen from the side. All piles are on one scale, so a bigger one is thicker.
export function pile(cards) {
  const [bottom, thickness] = [76, 2.3];
  const card = (n) => svg("path", {
    d: `M${8 + (n % 3)} ${bottom - n * thickness}l44 18l40 -20l-44 -16z`, fill: n === cards - 1 ? "#6cc46e" : "#fffaf0",
    stroke: "#4a3222", "stroke-width": n === cards - 1 ? 2.2 : 0.9, "stroke-linejoin": "round",
  });
  const top = Math.min(bottom - cards * thickness - 20, 20);
  return svg("svg", { class: "pile", viewBox: `0 ${top} 100 ${100 - top}` }, ...range(cards).map(card));
}

const numerals = (numbers) => html("span", { class: numbers.length > 1 ? "several" : "" },
  numbers.slice(0, MOST_NUMBERS_SHOWN).join(" "), numbers.length > MOST_NUMBERS_SHOWN ? " …" : "");

function blank(name, value, children) {
  if (name === "name" || name === "old") return face(value, children);
  if (name === "names") return [value].flat().map((child, _, all) => face(child, children.players.length ? children : { players: all, faces: [] }));
  if (name === "pile") return [numerals([value]), pile(value), dots(value)];
  if (name === "animal") return art(value.key.replace("the_", ""));
  return numerals([value].flat());
}

// Empty where the task, the count and the Hare's card show the question.
export function questionPicture({ key, value, values, offer }, children) {
  const part = (it) => {
    if (it.startsWith("{")) return blank(it.slice(1, -1), values[it.slice(1, -1)], children);
    if (it.startsWith(":")) return icon(it.slice(1));
    return /^[a-z_/]+$/.test(it) ? art(it) : html("span", {}, it);
  };
  const asking = (...parts) => (values?.pile ? parts : [...parts, html("span", {}, "?")]);
  if (key in QUESTIONS) return asking(...QUESTIONS[key].flatMap(part));
  if (value !== null && !offer) return asking(value in words.cards ? cardPicture(value) : numerals([value]));
  return key === "paused" || key === "asleep" ? [art("rest")] : [];
}
