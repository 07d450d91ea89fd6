// The parents' page: players, variants and boards. It sends only what was changed on it.

import { addPlayer, answerNamesake, playerChanges, showOthers, showPlayers } from "./children.js";
import { $, html, post, range, text } from "./common.js";
import { showExtras } from "./extras.js";
import { changed, valueOf } from "./fields.js";
import { showProgress } from "./progress.js";
import { followViews } from "./stream.js";

let shown; // As the server last told it.
let carrots;
let view; // At the table's last question.
let isUnderWay = false;
let isSaving = false;

// Resolves to the key of the chosen answer, or to "" if there was none.
function ask(question, ...answers) {
  const dialog = $("dialog");
  $("dialog p").textContent = question;
  $("dialog form").replaceChildren(...answers.map((key) => html("button", { value: key }, text(key))), html("button", { value: "", autofocus: "" }, text("cancel")));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

function boardEditor(track, board) {
  const marked = (carrots[track] = new Set(board.carrots));
  const spaces = html("div", { class: "spaces" });
  const finish = html("input", { id: `finish-${track}`, type: "number", min: 5, max: 99, value: board.finish, oninput: showSpaces });
  function showSpaces() {
    if (!finish.validity.valid || !finish.value) return;
    const beyond = [...marked].filter((number) => number >= +finish.value);
    spaces.replaceChildren(...[...range(finish.value - 1, 1), ...beyond].map((number) => html("button", {
      type: "button",
      class: beyond.includes(number) ? "beyond" : "",
      "aria-label": text("space", { number }),
      "aria-pressed": marked.has(number),
      onclick: ({ currentTarget }) => currentTarget.setAttribute("aria-pressed", !marked.delete(number) && !!marked.add(number)),
    }, number)));
  }
  showSpaces();
  return html("fieldset", { id: `board-${track}` }, html("legend", {}, text(`${track}_board`)),
    html("label", {}, text("finish"), finish), html("p", {}, text("carrots")), spaces);
}

function variants() {
  const dealer = (id) => ($(id).checked ? "table" : "assistant");
  return { track: $("#track").value, level: +$("#level").value, tasks: dealer("#tasks"), hare: dealer("#hare"), practice: $("#practice").checked };
}

const fetchFamily = async () => (await fetch("/family")).json();

function showFamily(family) {
  shown = family;
  const { settings, boards, faults, overriding } = shown;
  $("#faults").replaceChildren(...faults.map((fault) => html("p", {}, fault)));
  $("#overriding").hidden = !overriding.length;
  $("#overriding").textContent = text("overridden", { options: overriding.join(", ") });
  for (const what of ["players", "practice"]) $(`#tonight-${what}`).hidden = !shown.for_tonight.includes(what);
  showPlayers(shown.players);
  showOthers(shown.others, erase);
  $("#track").value = settings.track;
  $("#level").value = settings.level;
  $("#tasks").checked = settings.tasks === "table";
  $("#hare").checked = settings.hare === "table";
  $("#practice").checked = settings.practice;
  carrots = {};
  $("#boards").replaceChildren(...Object.entries(boards).map(([track, board]) => boardEditor(track, board)));
  showProgress(shown.progress, erase);
}

function boardChanges() {
  const boards = Object.entries(shown.boards).map(([track, board]) => [track, {
    ...changed({ finish: valueOf($(`#finish-${track}`)) }, board),
    add: [...carrots[track]].filter((space) => !board.carrots.includes(space)),
    remove: board.carrots.filter((space) => !carrots[track].has(space)),
  }]).filter(([, it]) => "finish" in it || it.add.length || it.remove.length);
  return boards.length ? { boards: Object.fromEntries(boards) } : {};
}

const edits = () => ({ ...playerChanges(), ...changed(variants(), shown.settings), ...boardChanges() });
const hasEdits = () => Object.keys(edits()).length > 0;

function tell(outcome, { isFault = false, field = "" } = {}) {
  for (const node of document.querySelectorAll("[aria-invalid]")) node.removeAttribute("aria-invalid");
  $("output").textContent = outcome;
  $("output").className = isFault ? "fault" : "";
  document.getElementById(field)?.setAttribute("aria-invalid", true);
  document.getElementById(field)?.focus();
}

// Resolves to the family as it then is, or to the fault.
async function send(path, body) {
  tell("");
  try {
    const reply = await (await post(path, body)).json();
    return reply.fault ? reply : { family: await fetchFamily() };
  } catch {
    return { fault: text("not_saved") };
  }
}

// What was typed stays on the page unless it was saved.
async function erase(key, name, question = "really_erase") {
  if (!(await ask(text(question, { name }), "do_erase"))) return;
  const { family, fault } = await send("/family/erase", { key, forgets: question === "really_forget" });
  if (fault) return tell(fault, { isFault: true });
  showOthers(family.others, erase);
  showProgress(family.progress, erase);
  const isListed = [...family.players, ...family.others].some((child) => child.key === key);
  tell(text(isListed ? "erased" : "forgotten", { name }));
}

async function sendEdits(startsARace) {
  const { family, fault, field, kind } = await send("/family", { ...edits(), starts_a_race: startsARace });
  if (kind === "is_namesake") {
    const answer = await ask(fault, "same_child", "new_child");
    if (!answer) return tell(text("not_yet_saved"), { isFault: true, field });
    answerNamesake(field, answer === "new_child");
    return sendEdits(startsARace);
  }
  if (fault) return tell(fault, { isFault: true, field });
  showFamily(family);
  if (startsARace) location = "/";
  else tell(text("saved"));
}

async function save(startsARace) {
  const wrong = [...document.querySelectorAll("input[type=number]")].find((input) => !input.validity.valid || !input.value);
  if (wrong) return tell(text(`bad_${wrong.id.split("-")[0]}`), { isFault: true, field: wrong.id });
  if (isSaving) return;
  if (!startsARace && !hasEdits()) return tell(text("unchanged"));
  if (startsARace && isUnderWay && !(await ask(text("really_new_race"), "new_race"))) return;
  isSaving = true;
  await sendEdits(startsARace).finally(() => (isSaving = false));
}

// Takes in what the table has changed by voice, unless the parent is at work.
async function refresh() {
  const family = await fetchFamily().catch(() => shown);
  const isBusy = isSaving || hasEdits() || $("dialog").open;
  if (!isBusy && JSON.stringify(family) !== JSON.stringify(shown)) showFamily(family);
}

// Not after every move, since the server reads the whole history for it.
function isNews({ scene, answers, language }) {
  const table = (it) => JSON.stringify([it.players, it.board, it.practice, it.winner]);
  const wasNoMove = answers !== view.answers && JSON.stringify(scene.last) === JSON.stringify(view.scene.last);
  return wasNoMove || language !== view.language || table(scene) !== table(view.scene);
}

showFamily(await fetchFamily());
showExtras();
followViews((next) => {
  const { winner, last, tortoise, hare } = next.scene;
  isUnderWay = !winner && (last !== null || tortoise + hare > 0);
  if (view && !next.asked.topic) return;
  if (!$("#lost").hidden || (view && isNews(next))) refresh();
  view = next;
  $("#lost").hidden = true;
}, () => ($("#lost").hidden = false));
document.onvisibilitychange = () => document.hidden || refresh();
$("#add").onclick = addPlayer;
// "Saved" must not stand beside edits that are not.
$("#family").oninput = $("#family").onclick = () => {
  if ($("output").textContent === text("saved") && hasEdits()) tell("");
};
$("#family").onsubmit = (event) => {
  event.preventDefault();
  save(false);
};
$("#new").onclick = () => save(true);
