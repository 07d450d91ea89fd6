// The touch pad: for each topic, the answers that a player could also say.

import { $, html, range, sprite, svg, text, words } from "./common.js";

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
  offline: "M12 4v10M12 19v.1",
};
const FACES = { fox: "🦊", owl: "🦉", bear: "🐻", cat: "🐱", dog: "🐶", lion: "🦁", monkey: "🐵", penguin: "🐧", elephant: "🐘", unicorn: "🦄" };

export function cardPicture(card) {
  const { label, sprites } = words.cards[card];
  const numeral = card.startsWith("hop") ? [svg("text", { x: 4, y: 36, "font-size": 40, "font-weight": 800, fill: "#c2342c" }, card.at(-1))] : [];
  return svg("svg", { viewBox: "0 0 100 130", role: "img", "aria-label": label }, ...sprites.map(sprite), ...numeral);
}

export function makeButtons(send) {
  const button = (kind, intent, ...content) =>
    html("button", { class: kind, "data-tap": intent.number ?? intent.name ?? intent.act, onclick: () => send(intent) }, ...content);
  const icon = (name) => svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
  const big = (act, name) => button(`big ${act}`, { act, name }, icon(name ?? act), text(name ?? act));
  const numbers = (length) => range(length).map((number) => button(`ten${Math.floor(number / 10) % 4}`, { act: "number", number }, number));
  const done = () => button("wide", { act: "done" }, text("done"));
  const more = () => html("button", { class: "wide", onclick: () => $("#pad").replaceChildren(...numbers(100), done()) }, text("more"));
  const yesNo = () => [big("yes"), big("no")];
  const pads = {
    count: () => numbers(33),
    number: () => [...numbers(33), more(), done()],
    "hare-card": () => Object.keys(words.cards).map((name) => button("picture", { act: "card", name }, cardPicture(name))),
    "yes-no": yesNo,
    "yes-no-card": yesNo,
    animal: () => Object.entries(words.animals).map(([name, label]) =>
      button("picture", { act: "animal", name }, html("span", { "aria-hidden": true }, FACES[name] ?? ""), label)),
    track: () => [big("track", "short"), big("track", "long")],
    paused: () => [big("continue")],
    wake: () => [big("wake")],
  };
  $("#pad").setAttribute("aria-label", text("answers"));
  $("#tools").prepend(...["undo", "repeat", "pause", "help"].map((act) => button("", { act }, icon(act), text(act))));

  return ([topic, offersYes]) => {
    const hadFocus = $("#pad").contains(document.activeElement);
    const offer = offersYes ? [button("wide yes", { act: "yes" }, text("young"))] : [];
    $("#pad").className = topic === "count" || topic === "number" ? "numbers" : "";
    $("#pad").replaceChildren(...pads[topic](), ...offer);
    if (hadFocus) $("#pad button").focus();
  };
}
