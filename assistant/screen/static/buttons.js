// The touch pad: the answers that are possible at the open question, and no others. And its tools.

import { $, html, range, text, words } from "./common.js";
import { FACES, cardPicture, face, icon } from "./pictures.js";

const DOUBLE_TAP_MS = 500;
const MOST_NUMBERS = 33;
const HIGHEST_NUMBER = 99;
const RACE_CARDS = 32;
const MOST_PLAYERS = 8;
const CAN_BE_SKIPPED = ["lift", "read_task"];
const resting = new Map();

// A finger that was on its way would land on buttons that it has not seen. Unlike `disabled`, this keeps the focus.
export function rest(node = $("#answers")) {
  node.setAttribute("aria-disabled", true);
  clearTimeout(resting.get(node));
  resting.set(node, setTimeout(() => node.removeAttribute("aria-disabled"), DOUBLE_TAP_MS));
}

export function onTap(action) {
  return ({ currentTarget }) => {
    if (currentTarget.closest('[aria-disabled="true"]')) return;
    rest();
    action();
  };
}

function replaceKeys(node, keys) {
  const focused = node.contains(document.activeElement) && document.activeElement.dataset.tap;
  node.replaceChildren(...keys);
  if (focused) (keys.find((key) => key.dataset.tap === focused) ?? keys.find((key) => !key.disabled)).focus();
}

// `send` answers the referee. `open` changes only this page's pad: to a panel, or back with null.
export function makeButtons(send, open) {
  const key = (kind, id, action, ...content) => html("button", { class: kind, "data-tap": id, onclick: onTap(action) }, ...content);
  const answer = (kind, intent, ...content) => key(kind, intent.number ?? intent.name ?? intent.act, () => send(intent), ...content);
  const labelled = (name) => [icon(name), html("span", {}, text(name))];
  const big = (act, name) => answer(`big ${act}`, { act, name }, ...labelled(name ?? act));
  const wish = (act, name) => answer("big", { act, name }, ...labelled(name ?? act));
  const numberKey = (intent) => answer(`ten${Math.floor(intent.number / 10) % 4}`, intent, intent.number);
  const close = (kind) => key(`${kind} close`, "close", () => open(null), icon("no"), html("span", {}, text("close")));
  const onlyIf = (isPossible, button) => Object.assign(button, { disabled: !isPossible });

  function numbers(asked, first = asked.lowest) {
    const highest = Math.min(asked.highest, HIGHEST_NUMBER);
    const last = Math.min(highest, first + MOST_NUMBERS - 1 - asked.takes_done);
    const keys = range(last - first + 1, first).map((number) => numberKey({ act: "number", number }));
    if (first > asked.lowest || last < highest) {
      keys.push(key("", "more", () => open({ name: "numbers", first: last < highest ? last + 1 : asked.lowest }), "…"));
      keys.at(-1).setAttribute("aria-label", text("more"));
    }
    return asked.takes_done ? [answer("wide no", { act: "done" }, icon("no"), html("span", {}, text("done"))), ...keys] : keys;
  }

  const iconKey = (kind, name, action, picture) => {
    const button = key(kind, name, action, icon(picture));
    button.setAttribute("aria-label", text(name));
    return button;
  };
  const cards = (details) => Object.keys(words.cards).map((name) => answer("picture", { act: "card", name, ...details }, cardPicture(name)));
  const crossed = (name) => answer("big", { act: "finished", name }, html("img", { src: `/static/art/${name}.svg`, alt: "" }), html("span", {}, text("crossed")));
  const yesNo = () => [big("yes"), big("no")];
  const answers = {
    count: numbers,
    number: numbers,
    "hare-card": () => cards(),
    "yes-no": yesNo,
    "yes-no-card": yesNo,
    animal: ({ animals }) => animals.map((name) =>
      answer("animal", { act: "animal", name }, html("i", { "aria-hidden": true }, FACES[name] ?? ""), html("span", {}, words.animals[name]))),
    track: () => [big("track", "short"), big("track", "long")],
    paused: () => [big("continue")],
    wake: () => [big("wake")],
  };

  function corrections({ turn, due, value }) {
    const mends = [turn, due];
    const lowest = due === "task" ? 1 : 0;
    const keys = due === "hare" ? cards({ mends }) : range(RACE_CARDS + 1 - lowest, lowest).map((number) => numberKey({ act: "number", number, mends }));
    keys.find((it) => it.dataset.tap === String(value))?.setAttribute("aria-current", true);
    return keys;
  }

  function slotKey(slot, scene) {
    const { turn, due, player, value } = slot;
    const shown = due === "hare" ? (value ? cardPicture(value) : "?") : html("b", {}, value);
    const button = key(`slot ${due}`, `${due}-${turn}`, () => open({ name: "mend", slot }), face(player, scene), shown);
    button.setAttribute("aria-label", `${player}, ${text(due === "hare" ? "hare_card" : due)}: ${words.cards[value]?.label ?? value ?? "?"}`);
    return button;
  }

  function forTheQuestion({ asked, scene }, first) {
    if (asked.mends) return corrections(scene.last);
    if (asked.choices?.length) return [...asked.choices.map(({ act, name }) => wish(act, name || undefined)), big("continue")];
    const keys = asked.topic ? answers[asked.topic](asked, first) : [big("continue")];
    if (!asked.offer) return keys;
    const label = asked.value ?? text(asked.offer.startsWith("offer_young") ? "young" : asked.offer);
    return [...keys, answer("wide yes", { act: "yes" }, icon("yes"), html("span", {}, label))];
  }

  const panels = {
    numbers: (view, { first }) => forTheQuestion(view, first),
    mend: ({ scene }, { slot = scene.last }) => [
      ...corrections(slot),
      iconKey("small", "which_to_mend", () => open({ name: "slots" }), "earlier"),
      iconKey("small close", "close", () => open(null), "no"),
    ],
    slots: ({ scene }) => [
      ...scene.slots.map((slot) => slotKey(slot, scene)),
      iconKey("small", "check_table", () => send({ act: "check_table" }), "check_table"),
      iconKey("small", "dispute", () => send({ act: "dispute" }), "dispute"),
      iconKey("small", "finish_line", () => open({ name: "finish" }), "finish_line"),
      iconKey("small close", "close", () => open(null), "no"),
    ],
    menu: ({ asked, scene: { players } }) => [
      wish("why"),
      wish("hint"),
      wish("upset"),
      onlyIf(players.length > 1 && CAN_BE_SKIPPED.includes(asked.key), big("skip")),
      onlyIf(players.length < MOST_PLAYERS, big("change", "join")),
      onlyIf(players.length > 1, key("big", "leave", () => open({ name: "leave" }), ...labelled("leave"))),
      big("new_race"),
      key("big", "game", () => open({ name: "game" }), ...labelled("game")),
      close("big"),
    ],
    game: () => [
      wish("cup"), wish("cup", "challenge"),
      ...["practice", "easier", "harder", "rulebook", "we_deal", "you_deal"].map((name) => wish("change", name)),
      close("big"),
    ],
    finish: () => [crossed("tortoise"), crossed("hare"), close("big")],
    leave: ({ scene }) => [
      ...scene.players.map((child, seat) =>
        key("child", `seat-${seat}`, () => send({ act: "change", name: "leave", child }), face(child, scene), html("span", {}, child))),
      close("big"),
    ],
  };

  function showPad(view, panel) {
    const pad = $("#pad");
    const keys = panel ? panels[panel.name](view, panel) : forTheQuestion(view);
    const cells = keys.length + keys.filter((it) => it.classList.contains("wide")).length;
    const isMending = panel ? panel.name === "mend" : view.asked.mends;
    const isMenu = ["menu", "leave", "game", "finish"].includes(panel?.name);
    pad.style.setProperty("--columns", cells > 24 ? 7 : cells > 12 ? 5 : Math.min(cells, isMenu ? 3 : view.asked.choices?.length ? 2 : 4));
    pad.classList.toggle("mending", isMending);
    pad.setAttribute("aria-label", text(isMending ? "mend" : "answers"));
    if (pad.children.length) rest(pad);
    replaceKeys(pad, keys);
  }

  function showTools(last, isRacing, panel) {
    const tool = (act, name) => key("", act, () => send({ act, name }), ...labelled(act));
    const opener = (name, isPossible, ...content) => {
      const button = onlyIf(isPossible, key("", name, () => open({ name }), ...content));
      button.setAttribute("aria-expanded", panel === name);
      return button;
    };
    replaceKeys($("#tools"), [
      tool("undo"),
      opener(last === null ? "slots" : "mend", isRacing, html("b", {}, icon("fix"), last ?? ""), html("span", {}, text("fix"))),
      tool("repeat", "task"), // The question alone, without the last move.
      tool("pause"),
      tool("help"),
      opener("menu", isRacing, ...labelled("menu")),
    ]);
  }

  return { showPad, showTools };
}
