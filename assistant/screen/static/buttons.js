// The touch pad: the answers that are possible at the open question, and no others. And its tools.

import { $, html, text, words } from "./common.js";
import { FACES, face, shortName } from "./faces.js";
import { ROW_LENGTH, columnOf, numberPages } from "./number_pages.js";
import { art, cardPicture, icon } from "./pictures.js";
import { onTap, restNewKeys } from "./taps.js";

const HIGHEST_NUMBER = 99;
const RACE_CARDS = 32;
const MOST_PLAYERS = 8;
const MORE_MINUTES = 10;
const CAN_BE_SKIPPED = ["lift", "read_task"];
const PANEL_COLUMNS = { menu: 4, game: 3, leave: 3 };

function replaceKeys(node, keys) {
  const focused = node.contains(document.activeElement) && document.activeElement.dataset.tap;
  node.replaceChildren(...keys);
  if (focused) (keys.find((key) => key.dataset.tap === focused && !key.disabled) ?? keys.find((key) => !key.disabled)).focus();
}

const usualTask = ({ tasks }) => [...tasks].sort((one, other) => one - other)[Math.floor(tasks.length / 2)];

// The number that the answer is likely to be near, if there is one.
function expected({ key, topic, values }, scene) {
  if (key === "read_task" || key === "ask_task_again") return usualTask(scene);
  const theirLastLift = scene.slots.filter(({ due, player }) => due === "count" && player === values.name).at(-1);
  return topic === "count" ? (values.pile ?? values.task ?? theirLastLift?.task) : undefined;
}

// `send` answers the referee. `open` changes only this page's pad: to a panel, or back with null.
export function makeButtons(send, open) {
  const key = (kind, id, action, ...content) => html("button", { class: kind, "data-tap": id, onclick: onTap(action) }, ...content);
  const sender = (kind, id, intent, ...content) => key(`${kind} sends`, id, () => send(intent), ...content);
  const answer = (kind, intent, ...content) => sender(kind, intent.number ?? intent.name ?? intent.act, intent, ...content);
  const label = (name) => html("span", {}, text(name));
  const named = (button, name) => Object.assign(button, { title: name });
  const big = (act, name) => answer(`big ${act}`, { act, name }, icon(name ?? act), label(name ?? act));
  const pictured = (name) => [art(`tools/${name}`), label(name)];
  const wish = (act, name) => answer("tool", { act, name }, ...pictured(name ?? act));
  const opener = (name) => key("tool", name, () => open({ name }), ...pictured(name));
  const close = () => named(key("close", "close", () => open(null), icon("no")), text("close"));
  const onlyIf = (isPossible, button) => (isPossible ? [button] : []);

  // One page of numbers. `others` are the keys that go beside them, on the first page.
  function numberPad(pages, panel, details, others) {
    const page = panel.page ?? 0;
    const keys = pages[page].map((number) => {
      const button = answer(`number ten${Math.floor(Math.max(0, number - 1) / 10) % 4}`, { act: "number", number, ...details }, number);
      if (number) button.style.gridColumn = columnOf(number);
      return button;
    });
    const turn = () => open({ ...panel, page: (page + 1) % pages.length });
    const more = named(key("more", "more", turn, art("tools/more")), text("more"));
    return [...keys, ...(page ? [] : others), ...onlyIf(panel.name === "mend", close()), ...onlyIf(pages.length > 1, more)];
  }

  const cards = (details) => Object.keys(words.cards).map((name) => answer("picture", { act: "card", name, ...details }, cardPicture(name)));
  const crossed = (name) => answer("tool", { act: "finished", name }, art(name), label("crossed"));
  const yesNo = () => [big("yes"), big("no")];
  const answers = {
    "hare-card": () => cards(),
    "yes-no": yesNo,
    "yes-no-card": yesNo,
    animal: ({ animals }) => animals.map((name) =>
      answer("animal", { act: "animal", name }, html("i", { "aria-hidden": true }, FACES[name] ?? ""), html("span", {}, words.animals[name]))),
    track: () => [big("track", "short"), big("track", "long")],
    paused: () => [big("continue")],
    wake: () => [big("wake")],
  };

  function corrections({ turn, due, task, value }, panel, others) {
    const mends = [turn, due];
    const pages = numberPages(due === "task" ? 1 : 0, RACE_CARDS, task);
    const keys = due === "hare" ? [...cards({ mends }), ...others, close()] : numberPad(pages, panel, { mends }, others);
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

  function childKey(child, seat, scene) {
    const intent = { act: "change", name: "leave", child };
    const button = sender("child", `seat-${seat}`, intent, face(child, scene), html("span", {}, shortName(child, scene.players)));
    button.setAttribute("aria-label", child);
    return button;
  }

  function forTheQuestion({ asked, scene }, panel = { name: "numbers" }) {
    if (asked.mends) return corrections(scene.last, panel, []);
    if (!asked.topic) return [big("continue")];
    if (asked.choices.length) return [...asked.choices.map(({ act, name }) => wish(act, name || undefined)), big("continue")];
    const offered = () => asked.value ?? text(asked.offer.startsWith("offer_young") ? "young" : asked.offer);
    const others = [
      ...onlyIf(asked.takes_done, answer("wide no", { act: "done" }, icon("no"), label("done"))),
      ...(asked.offer ? [answer("wide yes", { act: "yes" }, icon("yes"), html("span", {}, offered()))] : []),
    ];
    if (asked.topic in answers) return [...answers[asked.topic](asked), ...others];
    return numberPad(numberPages(asked.lowest, Math.min(asked.highest, HIGHEST_NUMBER), expected(asked, scene)), panel, {}, others);
  }

  const small = (name, action) => named(key("small", name, action, ...pictured(name)), text(name));
  const panels = {
    numbers: forTheQuestion,
    mend: ({ scene }, panel) => corrections(panel.slot ?? scene.last, panel, [small("which_to_mend", () => open({ name: "slots" }))]),
    slots: ({ scene }) => [
      ...scene.slots.map((slot) => slotKey(slot, scene)),
      small("check_table", () => send({ act: "check_table" })),
      small("dispute", () => send({ act: "dispute" })),
      small("finish_line", () => open({ name: "finish" })),
      close(),
    ],
    menu: ({ asked, scene: { players, isBedtimeFixed } }) => [
      ...["story", "joke", "why", "hint", "upset"].map((act) => wish(act)),
      opener("game"),
      sender("tool", "new_race", { act: "new_race" }, ...pictured("restart")),
      ...onlyIf(!isBedtimeFixed, opener("bedtime")),
      ...onlyIf(players.length < MOST_PLAYERS, wish("change", "join")),
      ...onlyIf(players.length > 1, opener("leave")),
      ...onlyIf(players.length > 1 && CAN_BE_SKIPPED.includes(asked.key), wish("skip")),
      close(),
    ],
    game: () => [
      answer("tool", { act: "cup" }, art("cup"), label("cup")),
      wish("cup", "challenge"),
      ...["practice", "easier", "harder"].map((name) => wish("change", name)),
      close(),
    ],
    bedtime: () => [
      sender("tool", "last_round", { act: "bedtime" }, ...pictured("last_round")),
      sender("tool", "ten_minutes", { act: "bedtime", number: MORE_MINUTES }, ...pictured("ten_minutes")),
      close(),
    ],
    finish: () => [crossed("tortoise"), crossed("hare"), close()],
    leave: ({ scene }) => [...scene.players.map((child, seat) => childKey(child, seat, scene)), close()],
  };

  function columnsFor(keys, { asked }, panel) {
    const cells = keys.length + keys.filter((it) => it.classList.contains("wide")).length;
    if (keys.some((it) => it.classList.contains("number"))) return ROW_LENGTH;
    if (!panel && asked.choices?.length) return 2;
    return PANEL_COLUMNS[panel?.name] ?? (cells > 20 ? 7 : cells > 12 ? 5 : Math.min(cells, 4));
  }

  function showPad(view, panel) {
    const pad = $("#pad");
    const keys = panel ? panels[panel.name](view, panel) : forTheQuestion(view);
    const isMending = panel && panel.name !== "numbers" ? panel.name === "mend" : !!view.asked.mends;
    pad.style.setProperty("--columns", columnsFor(keys, view, panel));
    pad.classList.toggle("mending", isMending);
    pad.setAttribute("aria-label", text(isMending ? "fix" : "answers"));
    replaceKeys(pad, keys);
    restNewKeys(pad);
  }

  // Each keeps its place, and one that can do nothing now is not shown.
  function showTools(last, { isRacing, isResting, isUndoing }, panel) {
    const tool = (act, isPossible, name) => Object.assign(sender("", act, { act, name }, ...pictured(act)), { disabled: !isPossible });
    const panelTool = (name, ...content) => {
      const button = key("", name, () => open({ name }), ...content);
      button.setAttribute("aria-expanded", panel === name);
      return Object.assign(button, { disabled: !isRacing });
    };
    replaceKeys($("#tools"), [
      panelTool(last === null ? "slots" : "mend", art("tools/mend"), html("b", {}, last ?? ""), label("fix")),
      tool("undo", !isUndoing),
      tool("repeat", true, "task"), // The question alone, without the last move.
      tool("help", true),
      tool("pause", !isResting),
      panelTool("menu", ...pictured("menu")),
    ]);
  }

  return { showPad, showTools };
}
