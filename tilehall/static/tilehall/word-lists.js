// While a word list is being fetched, only the card of lists is renewed, so that the upload form keeps its file.
"use strict";

(async () => {
  const PAUSE_MS = 2000;
  while ("fetching" in document.getElementById("word-lists").dataset) {
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    await Tilehall.refresh().catch(() => {});
  }
})();
