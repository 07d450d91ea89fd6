// Draws each view that the server sends. The page keeps no state of its own.

import { ICONS, cardPicture, makeButtons } from "./buttons.js";
import { $, html, post, range, text } from "./common.js";
import { plant, walk } from "./garden.js";

const DOUBLE_TAP_MS = 500;
const drawn = new Map();
let view;
let lastTap = { at: -Infinity };

const showPad = makeButtons((intent) => {
  const tap = { at: performance.now(), what: JSON.stringify(intent) };
  if (tap.what !== lastTap.what || tap.at - lastTap.at > DOUBLE_TAP_MS) post("/tap", { ...intent, answers: view.answers });
  lastTap = tap;
});

function ifChanged(value, draw) {
  const now = JSON.stringify(value);
  if (drawn.get(draw) !== now) draw(value);
  drawn.set(draw, now);
}

function showSign(state) {
  $("#sign").className = state;
  $("#sign path").setAttribute("d", ICONS[state]);
  $("#sign span").textContent = text(state);
}

function showPlayers([names, seat]) {
  $("#players").replaceChildren(...names.map((name, index) => html("li", { "aria-current": index === seat }, name)));
}

function showNumbers([task, count]) {
  $("#task b").textContent = task ?? "";
  $("#count b").textContent = count ?? "";
  const kind = (n) => (n >= task ? "extra" : n < count ? "counted" : "");
  $(".dots").replaceChildren(...range(task ? Math.min(40, Math.max(task, count)) : 0).map((n) => html("i", { class: kind(n) })));
}

function showCard(card) {
  $("#card div").replaceChildren(...(card ? [cardPicture(card)] : []));
}

function showCaptions(lines) {
  const log = $("#captions");
  if ([...log.children].some((line, index) => line.textContent !== lines[index])) log.replaceChildren();
  log.append(...lines.slice(log.children.length).map((line) => html("p", {}, line)));
  log.scrollTop = log.scrollHeight;
}

function showFinish(winner) {
  $("#finish").hidden = !winner;
  if (!winner) return;
  $("#finish img").src = `/static/art/${winner}.svg`;
  $("#finish h1").textContent = text(`${winner}_wins`);
  $("#confetti").replaceChildren(...range(winner === "tortoise" ? 70 : 0).map((n) => {
    const scrap = html("i");
    Object.assign(scrap.style, {
      left: `${(n * 37) % 100}%`, top: `${(n * 53) % 100}%`, rotate: `${n * 40}deg`,
      background: `hsl(${n * 47} 85% 58%)`, animationDelay: `${-n * 0.17}s`,
    });
    return scrap;
  }));
}

const stream = new EventSource("/view");
stream.onerror = () => ifChanged("offline", showSign);
stream.onmessage = ({ data }) => {
  view = JSON.parse(data);
  const resting = view.topic === "wake" || view.topic === "paused";
  ifChanged(view.garden, plant);
  walk(view.spaces, view.practice);
  ifChanged(view.speaking ? "speaking" : resting ? "asleep" : "listening", showSign);
  ifChanged([view.players, view.seat], showPlayers);
  ifChanged([view.task, view.count], showNumbers);
  ifChanged(view.card, showCard);
  ifChanged(view.captions, showCaptions);
  ifChanged(view.winner, showFinish);
  ifChanged([view.topic, view.offers_young], showPad);
  document.body.dataset.answers = view.answers;
};
