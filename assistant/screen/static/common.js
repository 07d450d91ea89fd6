// Building elements. Text only ever enters the page as text nodes, so a name cannot be markup.

export let words;

export async function loadWords() {
  words = await (await fetch("/words")).json();
  document.documentElement.lang = words.language;
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = words.text[node.dataset.text];
}
await loadWords();

export const $ = (selector) => document.querySelector(selector);
export const range = (length, first = 0) => Array.from({ length }, (_, index) => first + index);
export const text = (key, values = {}) => words.text[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const sprite = ({ art, x, y, size }) =>
  svg("image", { href: `/static/art/${art}.svg`, x: x - size / 2, y: y - size / 2, width: size, height: size });

export const post = (path, body) =>
  fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
