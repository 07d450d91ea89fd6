// The parents' page: settings, the board editor, and each child's guesses.

import { $, html, post, range, svg, text } from "./common.js";

const response = await fetch("/family");
if (!response.ok) $("output").textContent = await response.text();
const { settings, boards, guesses } = await response.json();
const edited = new Set();
const board = () => boards[$("#track").value];

function addPlayer(player = { name: "", young: false, highest_task: 32, patience: 3 }) {
  const field = (name, attributes) => {
    const input = html("input", { name, ...attributes });
    input[input.type === "checkbox" ? "checked" : "value"] = player[name];
    return html("label", {}, text(name), input);
  };
  const row = html("div", { class: "player" },
    field("name", { required: "", maxlength: 40 }),
    field("young", { type: "checkbox" }),
    field("highest_task", { type: "number", min: 3, max: 32, required: "" }),
    field("patience", { type: "number", min: 1, max: 15, step: "any", required: "" }),
    html("button", { type: "button", onclick: () => row.remove() }, text("remove")));
  $("#players").append(row);
}

function showSpaces() {
  const toggle = (number, button) => {
    const has = board().carrots.includes(number);
    board().carrots = has ? board().carrots.filter((it) => it !== number) : [...board().carrots, number];
    button.setAttribute("aria-pressed", !has);
    edited.add(board());
  };
  $("#spaces").replaceChildren(...range(board().finish).slice(1).map((number) => html("button", {
    type: "button",
    "aria-label": text("space", { number }),
    "aria-pressed": board().carrots.includes(number),
    onclick: ({ currentTarget }) => toggle(number, currentTarget),
  }, number)));
}

function showBoard() {
  $("#finish").value = board().finish;
  showSpaces();
}

function plot({ name, races }) {
  const top = 2 * Math.ceil(Math.max(4, ...races.map(([, miss]) => miss)) / 2);
  const x = (index) => 34 + (races.length > 1 ? (index * 250) / (races.length - 1) : 125);
  const y = (miss) => 120 - (miss * 108) / top;
  const label = races.map(([day, miss]) => `${day}: ${miss.toFixed(1)}`).join(", ");
  return html("figure", {}, html("figcaption", {}, name), svg("svg", { viewBox: "0 0 300 145", role: "img", "aria-label": label },
    ...[0, top / 2, top].flatMap((miss) => [
      svg("path", { d: `M24 ${y(miss)}H296`, stroke: "#c9ad72" }), svg("text", { x: 4, y: y(miss) + 4 }, miss)]),
    svg("polyline", { points: races.map(([, miss], n) => `${x(n)},${y(miss)}`).join(" "), fill: "none", stroke: "#1f7a43", "stroke-width": 3 }),
    ...races.map(([, miss], n) => svg("circle", { cx: x(n), cy: y(miss), r: 4, fill: "#1f7a43" })),
    svg("text", { x: 24, y: 140 }, races[0][0]),
    svg("text", { x: 296, y: 140, "text-anchor": "end" }, races.at(-1)[0])));
}

async function save() {
  const players = [...document.querySelectorAll(".player")].map((row) => {
    const [name, young, highest, patience] = row.querySelectorAll("input");
    return { name: name.value.trim(), young: young.checked, highest_task: +highest.value, patience: +patience.value };
  });
  const dealer = (id) => ($(id).checked ? "table" : "assistant");
  const changed = Object.entries(boards).filter(([, it]) => edited.has(it));
  const reply = await post("/family", {
    settings: { players, track: $("#track").value, tasks: dealer("#tasks"), hare: dealer("#hare"), practice: $("#practice").checked },
    boards: Object.fromEntries(changed.map(([track, it]) => [track, { ...it, carrots: it.carrots.filter((at) => at < it.finish) }])),
  });
  $("output").textContent = reply.ok ? text("saved") : await reply.text();
  return reply.ok;
}

settings.players.forEach((player) => addPlayer(player));
$("#track").value = settings.track ?? "long";
$("#tasks").checked = settings.tasks === "table";
$("#hare").checked = settings.hare === "table";
$("#practice").checked = settings.practice;
showBoard();
$("#plots").append(...(guesses.length ? guesses.map(plot) : [text("no_guesses")]));

$("#add").onclick = () => addPlayer();
$("#track").onchange = showBoard;
$("#finish").oninput = ({ target }) => {
  if (!target.validity.valid) return;
  board().finish = +target.value;
  edited.add(board());
  showSpaces();
};
$("form").onsubmit = (event) => {
  event.preventDefault();
  save();
};
$("#new").onclick = async () => {
  if (!($("form").reportValidity() && (await save()))) return;
  await post("/tap", { act: "new_race" });
  location = "/";
};
