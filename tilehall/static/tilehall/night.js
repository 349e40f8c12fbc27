// A club night's pages: the questions that the server asks about a form, and the recap after closing.
"use strict";

(() => {
  let pressed = null;
  document.addEventListener("submit", (event) => (pressed = event.submitter));

  // The form is sent again with the answer, by the button that sent it first.
  document.addEventListener("tilehall:answered", async ({ target, detail: { question, choices } }) => {
    if (!question) return;
    const { name, value } = pressed ?? {};
    const answer = await askQuestion(question, choices);
    const form = document.getElementById(target.id); // A refresh may have replaced it meanwhile.
    if (!answer || !form) return;
    const field = Object.assign(document.createElement("input"), { type: "hidden", name: "answer", value: answer });
    form.append(field);
    const buttons = [...form.querySelectorAll("button")];
    form.requestSubmit(buttons.find((button) => button.name === name && button.value === value));
    field.remove();
  });

  // A result from a phone moves its game into the closed list of games, with whatever the desk was typing for it.
  const isChanged = (form) =>
    [...form.querySelectorAll("input[id]")].some((box) => box.value !== box.defaultValue) ||
    [...form.querySelectorAll("select")].some((menu) => menu.selectedIndex && !menu.selectedOptions[0].defaultSelected);
  const warned = new Set();
  function showUnsaved() {
    for (const warning of document.querySelectorAll(".unsaved")) {
      const form = warning.closest("form");
      if (isChanged(form) && !form.closest("details").open) warned.add(form.id);
      if (!isChanged(form)) warned.delete(form.id);
      warning.hidden = !warned.has(form.id);
      if (!warning.hidden) form.closest("details").open = document.getElementById("finished").open = true;
    }
  }
  showUnsaved();
  document.addEventListener("tilehall:refreshed", showUnsaved);
  document.addEventListener("reset", () => setTimeout(showUnsaved));

  // A paragraph that has not been saved is saved before the sheet is opened.
  let opening = null;
  document.addEventListener("click", (event) => {
    const link = event.target.closest("#weekly a"),
      note = link?.closest("form").elements.note;
    if (!note || note.value === note.defaultValue) return;
    event.preventDefault();
    opening = link.href;
    note.form.requestSubmit(note.form.querySelector("[value=note]"));
  });
  document.addEventListener("tilehall:answered", ({ detail }) => {
    if (opening && !detail.code) location.assign(opening);
    opening = null;
  });

  // On a phone, the button that closes the night is a screen or more below the recap.
  let hadRecap = document.getElementById("recap") !== null;
  document.addEventListener("tilehall:refreshed", () => {
    const recap = document.getElementById("recap");
    if (recap && !hadRecap) document.getElementById("weekly").scrollIntoView();
    hadRecap = recap !== null;
  });
})();
