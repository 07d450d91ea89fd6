// Draws each view that the server sends. The page keeps no state of the game.

import { makeButtons } from "./buttons.js";
import { $, followView, html, loadWords, post, range, text, words } from "./common.js";
import { showGarden } from "./garden.js";
import { ICONS, cardPicture, faceOf, questionPicture } from "./pictures.js";
import { Sound } from "./sound.js";

const DOUBLE_TAP_MS = 500;
const MOST_DOTS = 40;
const drawn = new Map();
const sound = new Sound(() => show());
let view;
let isOnline = true;
let mendingAt = null; // The question at which the last count was tapped.

// The second tap of a double tap would land on the next question's buttons.
function rest() {
  $("#answers").disabled = true;
  const focused = document.activeElement;
  setTimeout(() => {
    $("#answers").disabled = false;
    if (focused.matches(":focus-visible, #answers *") && document.activeElement === document.body) {
      (focused.isConnected ? focused : $("#pad button"))?.focus();
    }
  }, DOUBLE_TAP_MS);
}

const showPad = makeButtons((intent) => {
  post("/tap", { ...intent, asking: view.asked.asking }).catch(() => {});
  mendingAt = null;
  rest();
});

function ifChanged(draw, ...values) {
  const now = JSON.stringify([values, words.language]);
  if (drawn.get(draw) !== now) draw(...values);
  drawn.set(draw, now);
}

function sign({ asked, speaking, hears, sound: kind, sound_is_taken: isTaken }) {
  if (!isOnline || (kind === "wanted" && !isTaken)) return "offline";
  if (speaking) return "speaking";
  if (asked.topic === "wake" || asked.topic === "paused") return "asleep";
  return hears ? "listening" : "tapping";
}

function showSign(state) {
  $("#sign").className = state;
  $("#sign path").setAttribute("d", ICONS[state]);
  $("#sign span").textContent = text(state);
}

function showPlayers(names, seat) {
  $("#players").replaceChildren(...names.map((name, index) => html("li",
    { "aria-current": index === seat, "data-face": faceOf(name), title: name }, html("span", {}, name))));
}

function showNumbers(task, counting, count) {
  $("#task b").textContent = task ?? "";
  $("#count b").textContent = counting ?? count ?? "";
  $("#count").disabled = counting !== null || count === null;
  const kind = (n) => (n >= task ? "extra" : n < counting ? "counted" : "");
  const dots = task ? Math.min(MOST_DOTS, Math.max(task, counting)) : 0;
  $(".dots").replaceChildren(...range(dots).map((n) => html("i", { class: kind(n) })));
}

function showCard(card) {
  $("#card div").replaceChildren(...(card ? [cardPicture(card)] : []));
}

function showQuestion(asked) {
  const picture = questionPicture(asked);
  $("#question").replaceChildren(...picture, html("span", {}, "?"));
  $("#question").hidden = !picture.length;
  $("#task").hidden = $("#card").hidden = picture.length > 0;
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

function showSound() {
  const isPossible = view.sound !== "devices" && isSecureContext;
  const isFree = sound.state === "off" || (sound.state === "elsewhere" && !view.sound_is_taken);
  const isAwaited = sound.state === "interrupted" || (view.sound === "wanted" && isFree);
  $("#start").hidden = !(isPossible && isAwaited);
  $("#listen").hidden = !isPossible || isAwaited || sound.state === "on";
  const isRejected = sound.state === "rejected";
  $("#refused").textContent = text(isRejected ? "sound_rejected" : "no_microphone", { status: sound.rejection });
  $("#refused").hidden = !(isRejected || (sound.isRefused && sound.state === "on"));
}

function show() {
  const { scene, asked } = view;
  const isMending = asked.mends || (mendingAt === asked.asking && scene.last !== null);
  showSound();
  ifChanged(showSign, sign(view));
  ifChanged(showPlayers, scene.players, scene.seat);
  ifChanged(showNumbers, scene.task, view.counting, scene.last?.count ?? null);
  ifChanged(showCard, scene.card);
  ifChanged(showQuestion, asked);
  ifChanged(showCaptions, view.captions);
  ifChanged(showFinish, scene.winner);
  ifChanged(showPad, asked, isMending);
  $("#count").hidden = !scene.players.length;
  $("#count").setAttribute("aria-pressed", isMending);
  showGarden(scene);
  document.body.dataset.answers = view.answers;
}

$("#count").onclick = () => {
  mendingAt = mendingAt === view.asked.asking ? null : view.asked.asking;
  show();
};
$("#start").onclick = $("#listen").onclick = () => {
  sound.start();
  rest();
};
new ResizeObserver(() => view && showGarden(view.scene)).observe($("#field"));

followView({
  onLost() {
    isOnline = false;
    ifChanged(showSign, "offline");
  },
  async onView(next) {
    [view, isOnline] = [next, true];
    if (view.language !== words.language) await loadWords();
    show();
  },
});
