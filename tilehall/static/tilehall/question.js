// Asks a question over the page, so that what was typed behind it stays.
"use strict";

// Each choice is an answer and its label. Resolves to the chosen answer, or to "" for Cancel.
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it.
function askQuestion(text, choices) {
  const dialog = document.getElementById("question");
  const buttons = choices.map(([answer, label]) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "primary" });
    button.textContent = label;
    button.onclick = () => dialog.close(answer);
    return button;
  });
  document.getElementById("question-text").textContent = text;
  document.getElementById("question-choices").replaceChildren(...buttons);
  document.getElementById("question-cancel").onclick = () => dialog.close();
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}
