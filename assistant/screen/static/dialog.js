// The parents' page's questions.

import { $, html, text } from "./common.js";

// Resolves to the key of the chosen answer, or to "" if there was none.
export function ask(question, answers, { needsCode = false } = {}) {
  const dialog = $("dialog");
  const cancel = html("button", { type: "button", onclick: () => dialog.close("") }, text("cancel"));
  $("#dialog-question").textContent = question;
  $("dialog label").hidden = !needsCode;
  $("dialog div").replaceChildren(...answers.map((key) => html("button", { value: key }, text(key))), cancel);
  dialog.returnValue = "";
  dialog.showModal();
  (needsCode ? $("#code-again") : cancel).focus();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

export async function askWithCode(question, answers) {
  const answer = await ask(question, answers, { needsCode: true });
  const code = $("#code-again").value;
  $("#code-again").value = "";
  return { answer, code };
}
