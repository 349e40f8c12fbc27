// Stepping through a game without reloading, by the buttons or the arrow keys.
"use strict";

(() => {
  function step(link) {
    history.replaceState(null, "", link.href);
    Tilehall.refresh().catch(() => location.reload());
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-step]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    step(link);
    // On a phone the list of moves lies below the board.
    if (link.closest("#turns, #review")) document.querySelector(".at-the-board").scrollIntoView({ block: "nearest" });
  });
  document.addEventListener("keydown", (event) => {
    const id = { ArrowLeft: "step-back", ArrowRight: "step-on" }[event.key];
    if (id && !event.altKey && !event.metaKey) step(document.getElementById(id));
  });
})();
