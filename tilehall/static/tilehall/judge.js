// The word judge: Tab asks, as at tournaments, and a verdict clears after ten seconds.
"use strict";

(() => {
  const words = document.getElementById("words"),
    again = document.getElementById("again");
  words?.addEventListener("keydown", (event) => {
    if (event.key !== "Tab" || event.shiftKey || !words.value.trim()) return;
    event.preventDefault();
    words.form.requestSubmit();
  });
  if (again) {
    again.focus();
    setTimeout(() => location.replace(again.href), 10_000);
  }
})();
