// Asks for the parents' code, unless this device has given it before.

import { $, post, text } from "./common.js";

export const FORBIDDEN = 403;

export async function signIn() {
  history.replaceState(null, "", location.pathname); // The key is in a cookie by now.
  if ((await fetch("/family")).status !== FORBIDDEN) return;
  const form = $("#sign-in");
  form.hidden = false;
  await new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      const reply = await post("/sign-in", { code: $("#code").value }).catch(() => null);
      form.reset();
      if (reply?.ok) return resolve();
      $("#sign-in .fault").textContent = (await reply?.json().catch(() => null))?.fault ?? text("lost");
    };
  });
  form.hidden = true;
}

$("#sign-out").onclick = async () => {
  await post("/sign-out", {});
  location = "/";
};
