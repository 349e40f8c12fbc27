// A player's result form. What is typed stays on the phone, by game, until the server has it.
"use strict";

(() => {
  const notice = document.getElementById("receipt");
  const BOXES = ["score0", "score1"];
  const keyOf = (form) => `tilehall:${location.pathname}:${form.elements.pairing.value}`;
  const remembered = new Map(); // For a browser that refuses storage.

  function keep(key, scores) {
    remembered.set(key, scores);
    try {
      scores ? localStorage.setItem(key, JSON.stringify(scores)) : localStorage.removeItem(key);
    } catch {}
  }

  function restore() {
    const form = document.getElementById("claim");
    if (!form) return;
    let scores = remembered.get(keyOf(form));
    try {
      scores ??= JSON.parse(localStorage.getItem(keyOf(form)));
    } catch {}
    scores?.forEach((score, box) => { form.elements[BOXES[box]].value = score; });
  }

  function tell(text) {
    notice.textContent = text;
    notice.hidden = !text;
  }

  document.addEventListener("input", ({ target: { form } }) => {
    if (form?.id === "claim") keep(keyOf(form), BOXES.map((name) => form.elements[name].value));
  });

  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.elements.pairing) return;
    event.preventDefault();
    const button = form.querySelector("button");
    button.disabled = true;
    try {
      const options = { method: "POST", body: new FormData(form), headers: { Accept: "application/json" } };
      const { reply, text } = await Tilehall.request(location.pathname, options);
      const answer = JSON.parse(text);
      tell(answer.detail);
      if (reply.ok) {
        keep(keyOf(form), null);
        form.reset();
        await Tilehall.refresh().catch(() => {});
      } else {
        form.elements.confirmed.value = answer.confirmation ?? "";
        form.elements[answer.field]?.select?.();
      }
    } catch {
      tell(document.body.dataset.notSaved);
    } finally {
      button.disabled = false;
    }
  });

  restore();
  document.addEventListener("tilehall:refreshed", restore);
})();
