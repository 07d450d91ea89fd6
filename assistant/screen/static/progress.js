// Each child's progress, on the parents' page.

import { $, html, svg, text } from "./common.js";

function plot(misses, top) {
  const x = (index) => 34 + (misses.length > 1 ? (index * 250) / (misses.length - 1) : 125);
  const y = (miss) => 120 - (miss * 108) / top;
  const label = misses.map(([day, miss]) => `${day}: ${miss.toFixed(1)}`).join(", ");
  return svg("svg", { viewBox: "0 0 300 145", role: "img", "aria-label": label },
    ...[0, top / 2, top].flatMap((miss) => [
      svg("path", { d: `M24 ${y(miss)}H296`, stroke: "#c9ad72" }), svg("text", { x: 4, y: y(miss) + 4 }, miss)]),
    svg("polyline", { points: misses.map(([, miss], n) => `${x(n)},${y(miss)}`).join(" "), fill: "none", stroke: "#1f7a43", "stroke-width": 3 }),
    ...misses.map(([, miss], n) => svg("circle", { cx: x(n), cy: y(miss), r: 4, fill: "#1f7a43" })),
    svg("text", { x: 24, y: 140 }, misses[0][0]),
    svg("text", { x: 296, y: 140, "text-anchor": "end" }, misses.at(-1)[0]));
}

export function showProgress(children, erase) {
  const worst = Math.max(4, ...children.flatMap(({ misses }) => misses.map(([, miss]) => miss)));
  const figure = (child) => html("figure", {},
    html("figcaption", {}, child.name),
    html("p", { class: "habit" }, html("b", {}, child.habit)),
    html("p", {}, text("tally", { ...child, miss: child.misses.at(-1)[1].toFixed(1) })),
    plot(child.misses, 2 * Math.ceil(worst / 2)),
    html("button", { onclick: () => erase(child.key, child.name) }, text("erase")));
  $("#plots").replaceChildren(...(children.length ? children.map(figure) : [text("no_guesses")]));
}
