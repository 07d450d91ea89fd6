// When a tap counts. A resting button is marked with `aria-disabled`, which unlike `disabled` keeps the focus.

import { $ } from "./common.js";

const DOUBLE_TAP_MS = 500;
const NEW_KEY_MS = 800;
const SLOW_SECOND_TAP_MS = 2000;
const resting = new WeakMap();
let lastTap = { at: -Infinity, box: new DOMRect() };

const overlap = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

export function rest(node = $("#answers"), ms = DOUBLE_TAP_MS) {
  node.setAttribute("aria-disabled", true);
  clearTimeout(resting.get(node));
  resting.set(node, setTimeout(() => node.removeAttribute("aria-disabled"), ms));
}

// A finger that was on its way would land on keys that it has not seen, most likely where it has just been.
export function restNewKeys(pad) {
  const secondTapMs = lastTap.at + SLOW_SECOND_TAP_MS - performance.now();
  rest(pad, NEW_KEY_MS);
  if (secondTapMs <= NEW_KEY_MS) return;
  for (const key of pad.querySelectorAll(".sends")) if (overlap(key.getBoundingClientRect(), lastTap.box)) rest(key, secondTapMs);
}

export function onTap(action) {
  return ({ currentTarget }) => {
    if (currentTarget.closest('[aria-disabled="true"]')) return;
    lastTap = { at: performance.now(), box: currentTarget.getBoundingClientRect() };
    rest();
    action();
  };
}
