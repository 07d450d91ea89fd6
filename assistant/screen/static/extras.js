// The voice and the hearing that are in use, and getting or removing the better ones.

import { $, post, text, words } from "./common.js";
import { ask } from "./dialog.js";

const WORKING_MS = 500;
const IDLE_MS = 3000; // A voice can fail, and Parakeet takes a while to load.
let nextLook;

// A screen reader would say it again at each look.
function write(selector, sentences) {
  if ($(selector).textContent !== sentences.join(" ")) $(selector).textContent = sentences.join(" ");
}

function inUse({ voice, recogniser, missing, offered }) {
  const keys = [`voice_${voice}`];
  if (voice === "none" && !missing.includes("voice")) keys.push("voice_ready");
  keys.push(`recogniser_${recogniser}`);
  if (recogniser !== "parakeet" && !missing.includes("parakeet")) keys.push("parakeet_idle");
  if (missing.includes("parakeet") && !offered.includes("parakeet")) keys.push("parakeet_too_big");
  return keys.map((key) => text(key));
}

function draw(extras) {
  const { offered, removable, troubles, progress, is_working: isWorking, is_cancelled: isCancelled } = extras;
  const sizes = Object.fromEntries(Object.entries(extras.sizes).map(([key, size]) => [key, size.toLocaleString(words.language)]));
  write("#in-use", inUse(extras));
  write("#extras-fault", troubles.map((kind) => text(`trouble_${kind}`)));
  write("#offer p", offered.map((extra) => text(`offer_${extra}`, sizes)));
  $("#extras-fault").hidden = !troubles.length;
  $("#offer").hidden = isWorking || !offered.length;
  $("#get-extras").onclick = () => showExtras(post("/extras", { wanted: offered }));
  $("#get-voice").hidden = offered.length < 2;
  $("#getting").hidden = !isWorking;
  $("#getting progress").value = progress;
  $("#getting span").textContent = text(isCancelled || !progress ? "one_moment" : "getting", { percent: Math.floor(100 * progress) });
  for (const extra of ["voice", "parakeet"]) {
    $(`#remove-${extra}`).hidden = isWorking || !removable.includes(extra);
    $(`#remove-${extra}`).onclick = async () => {
      if (await ask(text("really_remove"), [`remove_${extra}`])) showExtras(post("/extras/remove", { wanted: [extra] }));
    };
  }
}

export async function showExtras(request = fetch("/extras")) {
  const extras = await request.then((reply) => (reply.ok ? reply.json() : null)).catch(() => null);
  if (extras) draw(extras);
  clearTimeout(nextLook);
  nextLook = setTimeout(showExtras, extras?.is_working ? WORKING_MS : IDLE_MS);
}

$("#get-voice").onclick = () => showExtras(post("/extras", { wanted: ["voice"] }));
$("#cancel-extras").onclick = () => showExtras(post("/extras/cancel", {}));
