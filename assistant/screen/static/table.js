// Draws each view that the server sends. The page keeps no state of the game.

import { makeButtons } from "./buttons.js";
import { $, html, post, range, text, words } from "./common.js";
import { cupPicture, showCup } from "./cup.js";
import { face } from "./faces.js";
import { showGarden } from "./garden.js";
import { ICONS, art, cardPicture, dots, icon, pile, questionPicture } from "./pictures.js";
import { Sound } from "./sound.js";
import { followViews } from "./stream.js";
import { onTap, rest } from "./taps.js";

const SMALLEST_FONT = 12;
const drawn = new Map();
const sound = new Sound(() => show());
let view;
let isOnline = true;
let panel = null; // What this page's pad shows in place of the question's answers.
let closedNotice = "";

const mendedSlot = () => panel.slot ?? view.scene.last;
const panelName = () => (panel?.name === "mend" && mendedSlot().due === "hare" ? "mend_card" : panel?.name);

// The referee says what has been opened. Turning to other numbers opens nothing new.
function open(wanted) {
  panel = wanted;
  if (panel && panel.page === undefined) watch(post("/opened", { panel: panelName() }));
  show();
}

const { showPad, showTools } = makeButtons((intent) => {
  watch(post("/tap", { ...intent, prompt_id: view.asked.prompt_id }));
  open(null);
}, open);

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

// The name shrinks before a word of it is broken.
function fitTheName() {
  const name = $('#players [aria-current="true"] span');
  if (!name) return;
  Object.assign(name.style, { fontSize: "", overflowWrap: "normal" });
  const isTooWide = () => name.scrollWidth > name.clientWidth;
  let size = parseFloat(getComputedStyle(name).fontSize);
  while (size > SMALLEST_FONT && (isTooWide() || name.offsetHeight > 0.9 * name.parentNode.clientHeight)) {
    size = Math.max(size - 1, SMALLEST_FONT);
    name.style.fontSize = `${size}px`;
  }
  if (isTooWide()) name.style.overflowWrap = "anywhere";
}

function showPlayers(players, faces, seat) {
  $("#players").replaceChildren(...players.map((name, index) => html("li",
    { "aria-current": index === seat, title: name }, face(name, { players, faces }), html("span", {}, name))));
  fitTheName();
}

function showNumbers(task, counting, count) {
  $("#task b").textContent = task ?? "";
  $("#count b").textContent = counting ?? count ?? "";
  $("#task > div").replaceChildren(...(task ? [dots(task, counting)] : []));
  $("#pile").replaceChildren(...(task ? [pile(task)] : []));
}

function showCard(card) {
  $("#card div").replaceChildren(...(card ? [cardPicture(card)] : []));
}

// A tile with nothing on it is not shown.
function showTiles(asked, children, has) {
  const picture = questionPicture(asked, children);
  const isLift = !picture.length && has.task;
  $("#question").replaceChildren(...(picture.length ? picture : [art("tortoise"), art("hare")]));
  $("#question").hidden = isLift;
  for (const [tile, isFilled] of Object.entries(has)) $(`#${tile}`).hidden = !(isLift && isFilled);
}

function showWords(question, captions) {
  $("#asked").textContent = question;
  showCaptions(captions.filter((line) => line !== question));
}

function showCaptions(lines) {
  const log = $("#captions");
  if ([...log.children].some((line, index) => line.textContent !== lines[index])) log.replaceChildren();
  log.append(...lines.slice(log.children.length).map((line) => html("p", {}, line)));
  log.scrollTop = log.scrollHeight;
}

function showFinish(winner, cup, isLesson) {
  $("#finish").hidden = !winner;
  if (!winner) return;
  const hasTheCup = cup?.tortoise >= cup?.wins_needed;
  $("#winner").replaceChildren(art(winner), ...(hasTheCup ? [cupPicture(cup.name)] : []));
  $("#finish h1").textContent = text(isLesson ? "lesson_done" : hasTheCup ? "cup_won" : `${winner}_wins`);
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
  const isFree = ["off", "elsewhere"].includes(sound.state) && !view.sound_is_taken;
  const isAwaited = sound.state === "interrupted" || (view.sound === "wanted" && isFree);
  $("#start").hidden = !(isPossible && isAwaited && isOnline);
  const fault = sound.state === "on" ? sound.microphoneFault : "";
  $("#listen").hidden = !isPossible || isAwaited || (sound.state === "on" && !["busy", "missing"].includes(fault));
  const isRejected = sound.state === "rejected";
  const notice = isRejected ? "sound_rejected" : fault && `microphone_${fault}`;
  $("#refused").textContent = notice && text(notice, { status: sound.rejection });
  if (notice !== closedNotice) closedNotice = "";
  $("#notice").hidden = notice === closedNotice;
  $("#notice button").setAttribute("aria-label", text("close"));
  $("#notice button").onclick = () => {
    closedNotice = notice;
    show();
  };
}

function showConnection() {
  $("#lost").hidden = isOnline;
  $("#answers").disabled = !isOnline;
  $("#lost h1").textContent = view?.asked.key === "goodbye" ? view.question : text("offline");
}

// A panel asks a question of its own. To correct a lift, the whole page goes back to it.
function moment() {
  const { scene, asked, question, captions, counting } = view;
  const key = `panel_${panelName()}`;
  if (!(key in words.text)) return { ...scene, asked, question, captions, counting };
  const asking = { ...scene, asked: { key, value: null }, question: text(key), captions: [], counting: null };
  if (panel.name !== "mend") return asking;
  const { player, task, due, value } = mendedSlot();
  return { ...asking, seat: scene.players.indexOf(player), task, count: due === "count" ? value : null, card: due === "hare" ? value : null };
}

function show() {
  showConnection();
  if (!view) return;
  const { scene, asked } = view;
  const now = moment();
  const isRacing = scene.players.length > 0 && asked.key !== "offer_resume" && asked.topic !== "wake";
  const children = { players: scene.players, faces: scene.faces };
  showSound();
  ifChanged(showSign, sign(view));
  ifChanged(showPlayers, now.players, now.faces, now.seat);
  ifChanged(showNumbers, now.task, now.counting, now.count);
  ifChanged(showCard, now.card);
  ifChanged(showTiles, now.asked, children,
    { task: now.task !== null, count: (now.counting ?? now.count) !== null, card: !!now.card && !scene.practice, pile: scene.is_lesson });
  ifChanged(showWords, now.question, now.captions);
  ifChanged(showFinish, scene.winner, scene.cup, scene.is_lesson);
  ifChanged(showCup, scene.cup);
  // The pad stays as it is from one part of an announcement to the next.
  const forThePad = { ...children, last: scene.last, slots: scene.slots, tasks: scene.board.tasks, isBedtimeFixed: scene.bedtime_is_fixed };
  ifChanged(showPad, { asked: asked.topic ? asked : { mends: asked.mends }, scene: forThePad }, panel);
  const isResting = ["wake", "paused"].includes(asked.topic);
  ifChanged(showTools, scene.last?.value ?? null, { isRacing, isResting, isUndoing: asked.key === "ask_undo" }, panel?.name);
  $("#count").disabled = !isRacing || now.count === null || scene.last === null;
  showGarden(scene);
  Object.assign(document.body.dataset, { answers: view.answers, promptId: asked.prompt_id });
}

function isPanelStale(next) {
  if (panel.name === "numbers") return next.asked.prompt_id !== view.asked.prompt_id;
  const isOtherLift = JSON.stringify(next.scene.slots) !== JSON.stringify(view.scene.slots);
  return next.answers !== view.answers || isOtherLift || !next.scene.players.length;
}

const watch = followViews((next) => {
  if (panel && isPanelStale(next)) panel = null;
  [view, isOnline] = [next, true];
  show();
}, () => {
  isOnline = false;
  ifChanged(showSign, "offline");
  show();
});

$("#lost").prepend(icon("unplugged"));
$("#notice button").append(icon("no"));
$("#parents").prepend(icon("parents"));
$("#count").onclick = onTap(() => open({ name: "mend" }));
$("#start").onclick = $("#listen").onclick = () => {
  closedNotice = "";
  sound.start();
  rest();
};
// A key that is held down would answer one question after another.
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
new ResizeObserver(() => view && showGarden(view.scene)).observe($("#field"));
new ResizeObserver(fitTheName).observe($("#players"));
new ResizeObserver(([{ target }]) => (target.scrollTop = target.scrollHeight)).observe($("#captions"));
