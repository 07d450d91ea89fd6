// The voice and the recogniser that are in use, and the one question that gets the better ones.

import { $, post, text } from "./common.js";

const DOWNLOADING_MS = 500;
const IDLE_MS = 5000; // A voice can fail, and Parakeet takes a while to load.
let nextLook;

function draw({ voice, recogniser, missing, offered, question, fault, progress, is_installing: isInstalling }) {
  const isIdle = recogniser !== "parakeet" && !missing.includes("parakeet");
  const isTooBig = missing.includes("parakeet") && !offered.includes("parakeet");
  const keys = [`voice_${voice}`, `recogniser_${recogniser}`, ...(isIdle ? ["parakeet_idle"] : []), ...(isTooBig ? ["parakeet_too_big"] : [])];
  if (voice === "none" && !missing.includes("voice")) keys.splice(1, 0, "voice_ready");
  const inUse = keys.map((key) => text(key)).join(" ");
  if ($("#in-use").textContent !== inUse) $("#in-use").textContent = inUse;
  if ($("#extras-fault").textContent !== fault) $("#extras-fault").textContent = fault;
  $("#extras-fault").hidden = !fault;
  $("#offer").hidden = isInstalling || !offered.length;
  $("#offer p").textContent = [question, ...offered.map((extra) => text(`${extra}_licence`))].join(" ");
  $("#get-extras").onclick = () => showExtras(post("/extras", { wanted: offered }));
  $("#get-voice").onclick = () => showExtras(post("/extras", { wanted: ["voice"] }));
  $("#get-voice").hidden = offered.length < 2;
  $("#getting").hidden = !isInstalling;
  $("#getting progress").value = progress;
  $("#getting span").textContent = text("getting", { percent: Math.floor(100 * progress) });
}

export async function showExtras(request = fetch("/extras")) {
  const extras = await request.then((reply) => reply.json()).catch(() => null);
  if (extras) draw(extras);
  clearTimeout(nextLook);
  nextLook = setTimeout(showExtras, extras?.is_installing ? DOWNLOADING_MS : IDLE_MS);
}
