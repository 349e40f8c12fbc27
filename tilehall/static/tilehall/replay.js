// Stepping through a game without reloading, by the buttons or the arrow keys.
"use strict";

(() => {
  // Previous and Next count from the turn last asked for, since the page may not have caught up with it yet.
  function addressOf(link) {
    const by = { "step-back": -1, "step-on": 1 }[link.id];
    if (!by) return link.href;
    const last = Number(document.getElementById("step-on").dataset.last);
    const asked = Number.parseInt(new URLSearchParams(location.search).get("turn"), 10);
    const turn = Math.max((Number.isNaN(asked) ? last : Math.min(asked, last)) + by, 0);
    return turn < last ? `?turn=${turn}` : "?";
  }

  function step(link) {
    history.replaceState(null, "", addressOf(link));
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
