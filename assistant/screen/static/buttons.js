// The touch pad: the answers that are possible at the open question, and no others.

import { $, html, range, text, words } from "./common.js";
import { FACES, cardPicture, icon } from "./pictures.js";

const MOST_NUMBERS = 33;
const HIGHEST_NUMBER = 99;
const RACE_CARDS = 32;

export function makeButtons(send) {
  const button = (kind, intent, ...content) =>
    html("button", { class: kind, "data-tap": intent.number ?? intent.name ?? intent.act, onclick: () => send(intent) }, ...content);
  const big = (act, name) => button(`big ${act}`, { act, name }, icon(name ?? act), text(name ?? act));
  const numberKey = (intent) => button(`ten${Math.floor(intent.number / 10) % 4}`, intent, intent.number);

  function numbers(asked, first) {
    const highest = Math.min(asked.highest, HIGHEST_NUMBER);
    const last = Math.min(highest, first + MOST_NUMBERS - 1 - asked.takes_done);
    const keys = range(last - first + 1, first).map((number) => numberKey({ act: "number", number }));
    const turnOver = () => show(asked, false, last < highest ? last + 1 : asked.lowest);
    if (first > asked.lowest || last < highest) {
      keys.push(html("button", { "data-tap": "more", "aria-label": text("more"), onclick: turnOver }, "…"));
    }
    return asked.takes_done ? [button("wide no", { act: "done" }, icon("no"), text("done")), ...keys] : keys;
  }

  const yesNo = () => [big("yes"), big("no")];
  const pads = {
    count: numbers,
    number: numbers,
    "hare-card": () => Object.keys(words.cards).map((name) => button("picture", { act: "card", name }, cardPicture(name))),
    "yes-no": yesNo,
    "yes-no-card": yesNo,
    animal: ({ animals }) => animals.map((name) =>
      button("animal", { act: "animal", name }, html("span", { "aria-hidden": true }, FACES[name] ?? ""), words.animals[name])),
    track: () => [big("track", "short"), big("track", "long")],
    paused: () => [big("continue")],
    wake: () => [big("wake")],
  };

  function show(asked, isMending, first = asked.lowest) {
    const pad = $("#pad");
    const hadFocus = pad.contains(document.activeElement);
    const keys = isMending
      ? range(RACE_CARDS + 1).map((number) => numberKey({ act: "correct", name: "count", number }))
      : asked.topic ? pads[asked.topic](asked, first) : [big("continue")];
    if (asked.offer && !isMending) {
      const label = asked.value ?? text(asked.offer.startsWith("offer_young") ? "young" : asked.offer);
      keys.push(button("wide yes", { act: "yes" }, icon("yes"), label));
    }
    const cells = keys.length + keys.filter((key) => key.classList.contains("wide")).length;
    pad.style.setProperty("--columns", cells > 24 ? 7 : cells > 8 ? 5 : Math.min(cells, 4));
    pad.classList.toggle("mending", isMending);
    pad.setAttribute("aria-label", text(isMending ? "mend" : "answers"));
    pad.replaceChildren(...keys);
    if (hadFocus) keys[0].focus();
    $("#tools div").replaceChildren(...["undo", "repeat", "pause", "help"].map((act) => button("", { act }, icon(act), text(act))));
  }
  return show;
}
