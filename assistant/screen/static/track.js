// The parents' page's choice of track, and the editor of the one that is chosen.

import { $, html, range, text } from "./common.js";
import { changed, valueOf } from "./fields.js";

let family; // As the server last told it.
let carrots;
let isConfirmed; // A guess is right as it stands.

const chosen = () => $("#track").value;

function showSpaces() {
  const finish = $("#finish");
  if (!finish.validity.valid || !finish.value) return;
  const beyond = [...carrots].filter((number) => number >= +finish.value);
  $(".spaces").replaceChildren(...[...range(finish.value - 1, 1), ...beyond].map((number) => html("button", {
    type: "button",
    class: beyond.includes(number) ? "beyond" : "",
    "aria-label": text("space", { number }),
    "aria-pressed": carrots.has(number),
    onclick: ({ currentTarget }) => currentTarget.setAttribute("aria-pressed", !carrots.delete(number) && !!carrots.add(number)),
  }, number)));
}

function showBoard() {
  const board = family.boards[chosen()];
  [carrots, isConfirmed] = [new Set(board.carrots), false];
  $("#finish").value = board.finish;
  $("#guess").hidden = !family.guessed.includes(chosen());
  showSpaces();
}

export function showTrack(told) {
  family = told;
  for (const option of $("#track").options) {
    const track = text(option.value);
    option.textContent = option.value === family.settings.track ? text("in_use", { track }) : track;
  }
  $("#track").value = family.settings.track;
  showBoard();
}

export function boardChanges() {
  const board = family.boards[chosen()];
  const change = {
    track: chosen(),
    ...changed({ finish: valueOf($("#finish")) }, board),
    add: [...carrots].filter((space) => !board.carrots.includes(space)),
    remove: board.carrots.filter((space) => !carrots.has(space)),
  };
  return isConfirmed || "finish" in change || change.add.length || change.remove.length ? { board: change } : {};
}

$("#track").onchange = showBoard;
$("#finish").oninput = showSpaces;
$("#confirm-guess").onclick = () => ([isConfirmed, $("#guess").hidden] = [true, true]);
