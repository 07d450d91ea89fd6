// The parents' page. It sends only what was changed on it.

import { addPlayer, answerNamesake, dropPlayer, playerChanges, showAllYoung, showOthers, showPlayers } from "./children.js";
import { $, html, loadWords, post, text, words } from "./common.js";
import { ask, askWithCode } from "./dialog.js";
import { showExtras } from "./extras.js";
import { changed, valueOf } from "./fields.js";
import { showProgress } from "./progress.js";
import { FORBIDDEN, signIn } from "./sign_in.js";
import { boardChanges, showTrack } from "./track.js";

const FOLLOW_MS = 1500;
let shown; // As the server last told it.
let shownChoices; // As the form took them: a slider rounds its value.
let isSaving = false;

function choices() {
  const dealer = (id) => ($(id).checked ? "table" : "assistant");
  const plain = Object.fromEntries(["track", "practice", "language", "speed", "volume", "bedtime"].map((id) => [id, valueOf($(`#${id}`))]));
  return { ...plain, level: +$("#level").value, tasks: dealer("#tasks"), hare: dealer("#hare") };
}

const edits = () => ({ ...playerChanges(), ...changed(choices(), shownChoices), ...boardChanges() });
const hasEdits = () => Object.keys(edits()).length > 0;
const showLevel = () => showAllYoung(shown.young_levels.includes(+$("#level").value));

async function fetchFamily() {
  const reply = await fetch("/family");
  if (reply.status === FORBIDDEN) location.reload();
  if (!reply.ok) throw new Error(reply.statusText);
  const family = await reply.json();
  if (family.settings.language !== words.language) await loadWords().then(() => showExtras());
  return family;
}

// All that holds no edits.
function showNews({ faults, others, progress }) {
  $("#faults").replaceChildren(...faults.map((fault) => html("p", {}, fault)));
  showOthers(others, erase);
  showProgress(progress, erase);
}

function showFamily(family) {
  shown = family;
  const { settings, overriding, languages } = family;
  $("#overriding").hidden = !overriding.length;
  $("#overriding").textContent = text("overridden", { options: overriding.join(", ") });
  for (const what of ["players", "practice"]) $(`#tonight-${what}`).hidden = !family.for_tonight.includes(what);
  $("#language").replaceChildren(...Object.entries(languages).map(([value, name]) => html("option", { value }, name)));
  for (const id of ["level", "language", "speed", "volume", "bedtime"]) $(`#${id}`).value = settings[id];
  for (const id of ["tasks", "hare"]) $(`#${id}`).checked = settings[id] === "table";
  $("#practice").checked = settings.practice;
  showPlayers(family.players);
  showTrack(family);
  showLevel();
  showNews(family);
  shownChoices = choices();
}

function tell(outcome, { isFault = false, field = "" } = {}) {
  for (const node of document.querySelectorAll("[aria-invalid]")) node.removeAttribute("aria-invalid");
  $("output").textContent = outcome;
  $("output").className = isFault ? "fault" : "";
  const input = document.getElementById(field);
  input?.closest("details")?.setAttribute("open", "");
  input?.setAttribute("aria-invalid", true);
  input?.focus();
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

// What was typed for the others stays on the page.
async function erase(key, name) {
  const plays = shown.players.some((child) => child.key === key);
  const { answer, code } = await askWithCode(text(plays ? "really_erase" : "really_forget", { name }), plays ? ["erase_results", "erase_all"] : ["erase_all"]);
  if (!answer) return;
  const forgets = answer === "erase_all";
  const { family, fault } = await send("/family/erase", { key, code, forgets });
  if (fault) return tell(fault, { isFault: true });
  if (forgets) dropPlayer(key);
  if (hasEdits()) showNews(family);
  else showFamily(family);
  tell(text(forgets ? "forgotten" : "erased", { name }));
}

async function sendEdits(startsARace) {
  const { family, fault, field, kind } = await send("/family", { ...edits(), starts_a_race: startsARace });
  if (kind === "is_namesake") {
    const answer = await ask(fault, ["same_child", "new_child"]);
    if (!answer) return tell(text("not_yet_saved"), { isFault: true, field });
    answerNamesake(field, answer === "new_child");
    return sendEdits(startsARace);
  }
  if (fault) return tell(fault, { isFault: true, field });
  showFamily(family);
  if (startsARace) location = "/";
  else tell(text("saved"));
}

async function save({ startsARace = false } = {}) {
  const isWrong = (input) => !input.validity.valid || (input.type === "number" && !input.value);
  const wrong = [...document.querySelectorAll("input[type=number], input[type=time]")].find(isWrong);
  if (wrong) return tell(text(`bad_${wrong.id.split("-")[0]}`), { isFault: true, field: wrong.id });
  if (isSaving) return;
  if (!startsARace && !hasEdits()) return tell(text("unchanged"));
  isSaving = true;
  await sendEdits(startsARace).finally(() => (isSaving = false));
}

async function startARace() {
  const isUnderWay = (await fetchFamily().catch(() => shown)).is_under_way;
  if (!isUnderWay || (await ask(text("really_new_race"), ["new_race"]))) save({ startsARace: true });
}

async function print() {
  if (hasEdits()) await save();
  if (!hasEdits()) location = `/set.pdf?paper=${$("#paper").value}`;
}

async function goBack(event) {
  if (!hasEdits()) return;
  event.preventDefault();
  const answer = await ask(text("really_leave"), ["save", "discard"]);
  if (answer === "save") await save();
  if (answer === "discard") showFamily(shown);
  if (!hasEdits()) location = "/";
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
$("#family").hidden = false;
showExtras();
setTimeout(follow, FOLLOW_MS);
$("#level").onchange = showLevel;
$("#add").onclick = addPlayer;
$("#no-bedtime").onclick = () => ($("#bedtime").value = "");
$("#new").onclick = startARace;
$("#print").onclick = print;
$("#back").onclick = goBack;
onbeforeunload = (event) => void (hasEdits() && event.preventDefault());
// "Saved" must not stand beside edits that are not.
$("#family").oninput = $("#family").onclick = () => {
  if ($("output").textContent === text("saved") && hasEdits()) tell("");
};
$("#family").onsubmit = (event) => {
  event.preventDefault();
  save();
};
