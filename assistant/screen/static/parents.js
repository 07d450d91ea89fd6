// The parents' page: players, variants and boards. It sends only what was changed on it.

import { addPlayer, answerNamesake, playerChanges, showAllYoung, showOthers, showPlayers } from "./children.js";
import { $, html, loadWords, post, text, words } from "./common.js";
import { showExtras } from "./extras.js";
import { changed } from "./fields.js";
import { showProgress } from "./progress.js";
import { FORBIDDEN, signIn } from "./sign_in.js";
import { boardChanges, showTrack } from "./track.js";

const FOLLOW_MS = 1500;
let shown; // As the server last told it.
let isSaving = false;

// Resolves to the key of the chosen answer, or to "" if there was none.
function ask(question, ...answers) {
  const dialog = $("dialog");
  $("dialog p").textContent = question;
  $("dialog form").replaceChildren(...answers.map((key) => html("button", { value: key }, text(key))), html("button", { value: "", autofocus: "" }, text("cancel")));
  $("dialog label").hidden = !answers.includes("do_erase");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

function variants() {
  const dealer = (id) => ($(id).checked ? "table" : "assistant");
  return { track: $("#track").value, level: +$("#level").value, tasks: dealer("#tasks"), hare: dealer("#hare"), practice: $("#practice").checked };
}

async function fetchFamily() {
  const reply = await fetch("/family");
  if (reply.status === FORBIDDEN) location.reload();
  if (!reply.ok) throw new Error(reply.statusText);
  const family = await reply.json();
  if (family.language !== words.language) await loadWords();
  return family;
}

const showLevel = () => showAllYoung(shown.young_levels.includes(+$("#level").value));

// All that holds no edits.
function showNews({ faults, others, progress }) {
  $("#faults").replaceChildren(...faults.map((fault) => html("p", {}, fault)));
  showOthers(others, erase);
  showProgress(progress, erase);
}

function showFamily(family) {
  shown = family;
  const { settings, overriding } = shown;
  $("#overriding").hidden = !overriding.length;
  $("#overriding").textContent = text("overridden", { options: overriding.join(", ") });
  for (const what of ["players", "practice"]) $(`#tonight-${what}`).hidden = !shown.for_tonight.includes(what);
  showPlayers(shown.players);
  showTrack(shown);
  $("#level").value = settings.level;
  $("#tasks").checked = settings.tasks === "table";
  $("#hare").checked = settings.hare === "table";
  $("#practice").checked = settings.practice;
  showLevel();
  showNews(shown);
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
  const answer = await ask(text(question, { name }), "do_erase");
  const code = $("#code-again").value;
  $("#code-again").value = "";
  if (!answer) return;
  const { family, fault } = await send("/family/erase", { key, code, forgets: question === "really_forget" });
  if (fault) return tell(fault, { isFault: true });
  if (hasEdits()) showNews(family);
  else showFamily(family);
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
  if (startsARace && (await fetchFamily().catch(() => shown)).is_under_way && !(await ask(text("really_new_race"), "new_race"))) return;
  isSaving = true;
  await sendEdits(startsARace).finally(() => (isSaving = false));
}

// Takes in what the table, another device or a command has changed. It waits while there are edits.
async function follow() {
  const before = shown;
  const family = document.hidden ? shown : await fetchFamily().catch(() => null);
  $("#lost").hidden = family !== null;
  const isNews = family && before === shown && JSON.stringify(family) !== JSON.stringify(shown);
  if (isNews && !isSaving && !hasEdits() && !$("dialog").open) showFamily(family);
  setTimeout(follow, FOLLOW_MS);
}

await signIn();
showFamily(await fetchFamily());
$("main").hidden = false;
showExtras();
setTimeout(follow, FOLLOW_MS);
$("#level").onchange = showLevel;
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
