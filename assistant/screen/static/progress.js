// How each child is getting on, on the parents' page.

import { $, html, svg, text } from "./common.js";

// Higher is closer. All children share one scale, whose bottom is `worst`.
function plot(misses, worst) {
  const x = (index) => 8 + (index * 284) / (misses.length - 1);
  const y = (miss) => 22 + (miss * 60) / worst;
  return svg("svg", { viewBox: "0 0 300 104", role: "img", "aria-label": text("plot_hint") },
    svg("text", { x: 0, y: 12 }, text("plot_top")),
    svg("path", { d: `M0 ${y(0)}H300`, stroke: "#c9ad72", "stroke-dasharray": 4 }),
    svg("polyline", { points: misses.map(([, miss], n) => `${x(n)},${y(miss)}`).join(" "), fill: "none", stroke: "#1f7a43", "stroke-width": 3 }),
    ...misses.map(([, miss], n) => svg("circle", { cx: x(n), cy: y(miss), r: 4, fill: "#1f7a43" })),
    svg("text", { x: 0, y: 101 }, misses[0][0]),
    svg("text", { x: 300, y: 101, "text-anchor": "end" }, misses.at(-1)[0]));
}

export function showProgress(children, erase) {
  const worst = Math.max(4, ...children.flatMap(({ misses }) => misses.map(([, miss]) => miss)));
  const figure = ({ key, name, habit, sentences, misses }) => html("figure", {},
    html("figcaption", {}, name),
    html("p", { class: "habit" }, habit),
    html("p", {}, sentences.join(" ")),
    ...(misses.length > 1 ? [plot(misses, worst), html("small", {}, text("plot_hint"))] : []),
    html("button", { type: "button", onclick: () => erase(key, name) }, text("erase")));
  $("#plots").replaceChildren(...(children.length ? children.map(figure) : [text("no_progress")]));
}
