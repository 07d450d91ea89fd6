// The cup's place, with the track laid out like a plough's furrows in whatever room there is.

import { $, range, sprite, svg, text } from "./common.js";

const SMALLEST_CELL = 46;
const LARGEST_CELL = 150;
const SMALLEST_FONT = 12;
const INK = "#4a3222";
const STONES = ["#fff3c4", "#ffd9e4", "#d6ecff", "#e8dcff"];
// By the cup's name. `skyline` is a file of art/places/, whose lower edge has the colour of `ground`.
export const PLACES = {
  carrot: { skyline: "farm", ground: "#9bd66b", road: ["#b98a4e", "#e6c38a"], things: ["cabbage", "places/hen", "tomato"] },
  cabbage: { skyline: "river", ground: "#8fd3f0", road: ["#8a5a2b", "#d9a066"], things: ["places/duck", "places/lily", "places/frog"] },
  pumpkin: { skyline: "forest", ground: "#e3a857", road: ["#7a4a22", "#a9713c"], things: ["places/mushroom", "places/hedgehog", "pumpkin"] },
  tomato: { skyline: "fair", ground: "#d9bdf0", road: ["#c2342c", "#fff3df"], things: ["places/balloon", "places/ice_cream", "places/drum"] },
  flower: { skyline: "mountains", ground: "#5fbf8f", road: ["#77808c", "#d5dae0"], things: ["places/sheep", "flower", "places/butterfly"] },
  sun: { skyline: "seaside", ground: "#ffe9a8", road: ["#d9a94e", "#fff8e1"], things: ["places/crab", "places/starfish", "places/bucket"] },
};
const SKYLINE_SHARE = 0.26;
const TRACK_OVER_SKYLINE = 0.15;
const ROW_TO_COLUMN = 1.15;
let first = 0;
let drawn = "";
let tokens = {};

function grid(width, height, spaces) {
  const fit = (cell) => [Math.max(4, Math.floor(width / cell)), Math.max(1, Math.floor(height / cell / ROW_TO_COLUMN))];
  const cells = range(LARGEST_CELL - SMALLEST_CELL).map((less) => fit(LARGEST_CELL - less));
  const [columns, rows] = cells.find(([across, down]) => across * down >= spaces) ?? fit(SMALLEST_CELL);
  const used = Math.min(rows, Math.ceil(spaces / columns));
  return [Math.min(columns, Math.ceil(spaces / used)), used];
}

// All the spaces if they fit. Else one stretch with both tokens, or one for each.
function shownSpaces({ board, tortoise, hare, practice }, room) {
  const [behind, ahead] = practice ? [tortoise, tortoise] : [Math.min(tortoise, hare), Math.max(tortoise, hare)];
  const startFor = (space, length) => Math.max(0, Math.min(space - 1, board.finish + 1 - length));
  if (board.finish < room) return range(board.finish + 1);
  if (ahead - behind > room - 2) {
    const half = Math.floor(room / 2);
    const second = startFor(ahead, room - half);
    return [...range(half, Math.max(0, Math.min(behind - 1, second - half))), ...range(room - half, second)];
  }
  if (behind < first || Math.min(ahead + 2, board.finish) >= first + room) first = startFor(behind, room);
  first = Math.min(first, board.finish + 1 - room);
  return range(room, first);
}

function layOut(spaces, [columns, rows], width, height, skyline) {
  const [across, up] = [width / columns, (height - skyline) / rows];
  const radius = Math.min(across * 0.42, up * 0.36);
  return spaces.map((space, index) => {
    const row = Math.floor(index / columns);
    const column = row % 2 ? columns - 1 - (index % columns) : index % columns;
    return { space, radius, across, up, facing: row % 2 ? -1 : 1, x: (column + 0.5) * across, y: height - (row + 0.42) * up };
  });
}

function draw(stones, { finish, carrots }, place) {
  const road = (stroke, share) => stones.slice(1).map((to, index) => {
    const from = stones[index];
    const isGap = to.space !== from.space + 1;
    return svg("path", {
      d: `M${from.x} ${from.y}L${to.x} ${to.y}`, stroke: isGap ? INK : stroke, "stroke-linecap": "round",
      "stroke-width": to.radius * share * (isGap ? 0.15 : 1), "stroke-dasharray": isGap ? "0 6" : "none",
    });
  });
  const stone = ({ space, x, y, radius }) => {
    const fill = space === finish ? "#ffd45e" : !space ? "#fff" : carrots.includes(space) ? "#ffc489" : STONES[space % STONES.length];
    return svg("g", { "data-stone": space },
      svg("circle", { cx: x, cy: y, r: radius * 0.92, fill, stroke: INK, "stroke-width": Math.max(1.5, radius / 14) }),
      svg("text", { x, y: y + radius * 0.25, "font-size": Math.max(SMALLEST_FONT, radius * (space ? 0.8 : 0.52)) }, space || text("start")));
  };
  const marker = ({ space, x, y, radius }) =>
    sprite({ art: space === finish ? "flag" : "carrot", x: x + radius * 0.6, y: y - radius * 0.75, size: radius * 1.3 });
  const thing = ({ x, y, radius, across, up, facing }, index) =>
    sprite({ art: place.things[index % place.things.length], x: x + (across / 2) * facing, y: y - up / 2, size: Math.min(radius * 1.3, up - radius * 1.3) });
  const isMarked = ({ space }) => space === finish || carrots.includes(space);
  // Between two rows, and clear of the carrots.
  const hasRoomBeside = (it, index) => {
    const next = stones[index + 1];
    return next?.y === it.y && it.y !== stones.at(-1).y && it.space % 2 && !isMarked(it.facing > 0 ? it : next);
  };
  tokens = Object.fromEntries(["hare", "tortoise"].map((art) =>
    [art, svg("g", { id: art, class: "token" }, svg("g", {}, sprite({ art, x: 0, y: 0, size: stones[0].radius * 2.5 })))]));
  $("#garden").replaceChildren(
    ...road(place.road[0], 1), ...road(place.road[1], 0.8),
    ...stones.filter(hasRoomBeside).map(thing),
    ...stones.map(stone), ...stones.filter(isMarked).map(marker), tokens.hare, tokens.tortoise,
  );
}

function stand(stones, scene) {
  const isShared = scene.hare === scene.tortoise && !scene.practice;
  for (const [animal, token] of Object.entries(tokens)) {
    const stone = stones.find(({ space }) => space === scene[animal]);
    token.style.display = animal === "hare" && scene.practice ? "none" : "";
    if (!stone) continue;
    const aside = isShared ? (animal === "hare" ? -0.3 : 0.3) * stone.radius : 0;
    // Only a single step is animated, so a token is never seen where it has not been.
    token.classList.toggle("stepping", Math.abs(scene[animal] - token.dataset.space) <= 1);
    token.style.translate = `${stone.x + aside * stone.facing}px ${stone.y - stone.radius * 0.55 + aside * (aside < 0 ? 1.6 : 0.6)}px`;
    token.firstChild.style.scale = `${stone.facing} 1`;
    token.dataset.space = scene[animal];
  }
}

export function showGarden(scene) {
  const { clientWidth: width, clientHeight: height } = $("#field");
  const place = PLACES[scene.cup?.name ?? "carrot"];
  const skyline = Math.round(height * SKYLINE_SHARE);
  const keptClear = skyline * (1 - TRACK_OVER_SKYLINE);
  const cells = grid(width, height - keptClear, scene.board.finish + 1);
  const stones = layOut(shownSpaces(scene, cells[0] * cells[1]), cells, width, height, keptClear);
  const layout = JSON.stringify([stones, scene.board, place, text("start")]);
  if (layout !== drawn) {
    $("#field").style.background = `url(/static/art/places/${place.skyline}.svg) top center / auto ${skyline}px repeat-x ${place.ground}`;
    draw(stones, scene.board, place);
  }
  drawn = layout;
  stand(stones, scene);
  $("#garden").setAttribute("aria-label", text("garden", { ...scene, finish: scene.board.finish }));
}
