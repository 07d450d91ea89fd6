// The garden, and the two tokens that walk it a space at a time.

import { $, range, sprite, svg, text } from "./common.js";

const STEP_MS = 300;
const INK = "#4a3222";
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const tokens = {};
let garden;

function scenery([width, , horizon]) {
  const cloud = (x, y) => svg("path", { d: `M${x} ${y}a16 16 0 0 1 6-30a22 22 0 0 1 42-4a18 18 0 0 1 14 34z`, fill: "#fff" });
  const picket = (n) =>
    svg("path", { d: `M${n * 34 - 700} ${horizon + 8}v-36l11-11l11 11v36z`, fill: "#fffaf0", stroke: INK, "stroke-width": 2 });
  return [
    svg("rect", { x: -2000, y: -2000, width: width + 4000, height: 2000 + horizon, fill: "#bfe6ff" }),
    cloud(90, 48), cloud(400, 42), cloud(690, 50),
    svg("path", { d: `M-700 ${horizon - 14}h${width + 1400}`, stroke: "#d9b983", "stroke-width": 9 }),
    ...range(71).map(picket),
  ];
}

export function plant(next) {
  garden = next;
  const { stones, radius, size } = garden;
  const points = stones.map(({ x, y }) => `${x},${y}`).join(" ");
  const road = (stroke, width) =>
    svg("polyline", { points, fill: "none", stroke, "stroke-width": width, "stroke-linejoin": "round", "stroke-linecap": "round" });
  const stone = ({ x, y, colour }, space) => [
    svg("circle", { cx: x, cy: y, r: radius * 0.88, fill: colour, stroke: INK, "stroke-width": 3 }),
    svg("text", { x, y: y + radius * 0.22, "font-size": radius * (space ? 0.7 : 0.48) }, space || text("start")),
  ];
  for (const animal of ["hare", "tortoise"]) {
    const picture = svg("g", {}, sprite({ art: animal, x: 0, y: 0, size: radius * 2.2 }));
    clearTimeout(tokens[animal]?.timer);
    tokens[animal] = { picture, node: svg("g", { id: animal, class: "token" }, picture) };
  }
  $("#garden").setAttribute("viewBox", `0 0 ${size[0]} ${size[1]}`);
  $("#garden").replaceChildren(
    ...scenery(size),
    road("#b98a4e", radius * 1.5), road("#e6c38a", radius * 1.3),
    ...garden.plants.map(sprite), ...stones.flatMap(stone), ...garden.markers.map(sprite),
    tokens.hare.node, tokens.tortoise.node,
  );
}

function stand() {
  const shared = tokens.hare.at === tokens.tortoise.at && tokens.hare.node.style.display !== "none";
  for (const [animal, { node, picture, at }] of Object.entries(tokens)) {
    if (at === undefined) continue;
    const { x, y, facing } = garden.stones[at];
    const aside = shared ? (animal === "hare" ? -0.38 : 0.3) * garden.radius : 0;
    node.style.translate = `${x + aside * 0.7 * facing}px ${y - garden.radius * 0.55 + aside * 1.3}px`;
    picture.style.scale = `${facing} 1`;
    node.dataset.space = at;
  }
}

function step(token) {
  token.timer = undefined;
  token.node.classList.remove("moving");
  if (token.at === token.goal) return;
  token.at += Math.sign(token.goal - token.at);
  token.node.getBoundingClientRect(); // Lets the hop start again.
  token.node.classList.add("moving");
  token.timer = setTimeout(step, STEP_MS, token);
  stand();
}

export function walk(spaces, practice) {
  tokens.hare.node.style.display = practice ? "none" : "";
  for (const [animal, token] of Object.entries(tokens)) {
    token.goal = spaces[animal];
    if (token.at === undefined || calm.matches) token.at = token.goal;
    else if (!token.timer) step(token);
  }
  stand();
  $("#garden").setAttribute("aria-label", text("garden", { ...spaces, finish: garden.stones.length - 1 }));
}
