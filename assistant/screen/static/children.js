// The parents' page's two lists: who plays, in turn order, and the rest of the register.

import { $, html, text, words } from "./common.js";
import { changed, valueOf } from "./fields.js";

const NEW_PLAYER = { key: "", name: "", young: false, highest_task: 32, patience: 3 };
let players = []; // As the server last told them.
let others = [];
let rows = [];
let drawnFrom;
let forget;
let areAllYoung = false; // By the level.

function button(key, action) {
  const onclick = ({ currentTarget }) => {
    action();
    draw();
    if (currentTarget.isConnected) currentTarget.focus();
  };
  return html("button", { type: "button", onclick }, text(key));
}

function otherRow(child) {
  const mayBeForgotten = others.includes(child);
  return html("div", { class: "other" }, html("b", {}, child.label),
    button("joins", () => rows.push(playerRow(child, { joins: true }))),
    ...(mayBeForgotten ? [html("button", { type: "button", onclick: () => forget(child.key, child.label) }, text("forget"))] : []));
}

function draw() {
  const [nodes, drawn] = [rows.map(({ node }) => node), $("#players").children];
  if (nodes.length !== drawn.length || nodes.some((node, index) => node !== drawn[index])) $("#players").replaceChildren(...nodes);
  rows.forEach(({ player, inputs, begins, toBegin, up }, index) => {
    inputs.find(({ name }) => name === "young").parentNode.hidden = areAllYoung && !player.is_grown;
    for (const input of inputs) input.id = `${input.name}-${index}`;
    begins.hidden = index > 0;
    toBegin.hidden = up.hidden = index === 0;
  });
  const known = new Map([...players, ...others].map((child) => [child.key, child]));
  const away = [...known.values()].filter(({ key }) => !rows.some(({ player }) => player.key === key));
  $("#others").replaceChildren(...away.map(otherRow));
  $("#register").hidden = !away.length;
}

function labelled(input) {
  const label = html("span", {}, text(input.name));
  const hint = html("small", {}, text(`${input.name}_hint`));
  return input.type === "checkbox" ? html("label", { class: "tick" }, input, label, hint) : html("label", {}, label, input, hint);
}

// `more` is sent along with the fields that were changed.
function playerRow(player, more = {}) {
  const input = (name, attributes) => {
    const node = html("input", { name, ...attributes });
    node[node.type === "checkbox" ? "checked" : "value"] = player[name];
    return node;
  };
  const inputs = [
    input("name", { maxlength: 40, oninput: () => delete more.is_new }),
    input("young", { type: "checkbox" }),
    input("highest_task", { type: "number", min: 3, max: 32 }),
    input("patience", { type: "number", min: 1, max: 15, step: "any" }),
  ];
  const at = () => rows.indexOf(row);
  const begins = html("span", { class: "begins" }, text("begins"));
  const toBegin = button("to_begin", () => rows.push(...rows.splice(0, at())));
  const up = button("up", () => rows.splice(at() - 1, 2, row, rows[at() - 1]));
  const buttons = html("div", { class: "buttons" }, begins, toBegin, up, button("remove", () => rows.splice(at(), 1)));
  const [name, young, ...numbers] = inputs.map(labelled);
  const details = html("details", {}, html("summary", {}, text("child_details")), ...numbers);
  const row = { player, more, inputs, begins, toBegin, up, node: html("div", { class: "player" }, name, young, details, buttons) };
  return row;
}

export function showPlayers(children) {
  const isAsShown = JSON.stringify([children, words.language]) === drawnFrom && !playerChanges().players;
  if (isAsShown) return; // A card that is open, or has the focus, stays so.
  drawnFrom = JSON.stringify([children, words.language]);
  [players, rows] = [children, children.map((child) => playerRow(child))];
  draw();
}

// A tick that the level overrules is hidden, and comes back as it was.
export function showAllYoung(are) {
  areAllYoung = are;
  $("#all-young").hidden = !are;
  draw();
}

export function showOthers(children, erase) {
  [others, forget] = [children, erase];
  draw();
}

export function dropPlayer(key) {
  players = players.filter((player) => player.key !== key);
  rows = rows.filter(({ player }) => player.key !== key);
}

export function addPlayer() {
  rows.push(playerRow(NEW_PLAYER));
  draw();
  rows.at(-1).inputs[0].focus();
}

export function answerNamesake(field, isNew) {
  rows.find(({ inputs }) => inputs[0].id === field).more.is_new = isNew;
}

export function playerChanges() {
  const entries = rows.map(({ player, more, inputs }) => {
    const values = Object.fromEntries(inputs.map((input) => [input.name, valueOf(input)]));
    return { key: player.key, ...changed(values, player), ...more };
  });
  const [keys, before] = [entries, players].map((list) => list.map(({ key }) => key));
  const removed = before.filter((key) => !keys.includes(key));
  const stayers = before.filter((key) => keys.includes(key));
  // The server seats known children before new ones, unless it is given the order.
  const reordered = keys.length > stayers.length + 1 || stayers.some((key, index) => key !== keys[index]);
  const isEdited = entries.some((entry) => !entry.key || Object.keys(entry).length > 1);
  return isEdited || reordered || removed.length ? { players: entries, removed, reordered } : {};
}
