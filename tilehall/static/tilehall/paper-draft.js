// A paper sheet stays on the device, as the query of its typing page, until the server has it.
"use strict";

const PaperDraft = (() => {
  // By game, because a player's link changes from day to day.
  const KEY = `tilehall:paper:${document.currentScript.dataset.game}`;

  // A browser may refuse storage; the address still has what is typed.
  function keep(query) {
    try {
      query ? localStorage.setItem(KEY, query) : localStorage.removeItem(KEY);
    } catch {}
  }

  function kept() {
    try {
      return localStorage.getItem(KEY);
    } catch {
      return null;
    }
  }

  return { keep, kept };
})();

if (location.search === "?saved") {
  PaperDraft.keep(null);
  history.replaceState(null, "", location.pathname);
}

// The page of a saved sheet offers whatever else was typed here.
(() => {
  const offer = document.getElementById("draft");
  if (!offer || !PaperDraft.kept()) return;
  offer.hidden = false;
  offer.querySelector("a").search = PaperDraft.kept();
  offer.querySelector("button").addEventListener("click", () => {
    PaperDraft.keep(null);
    offer.hidden = true;
  });
})();
