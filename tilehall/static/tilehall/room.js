// Pages the room screen through its lists, as many rows at a time as fit.
"use strict";

(() => {
  const PAGE_MS = 9000;
  let turn = 0;

  function show() {
    const sections = [...document.querySelectorAll("#boards > section")];
    const pages = sections.flatMap((section) => {
      for (const other of sections) other.hidden = other !== section;
      const list = section.querySelector("ol"),
        rows = [...list.children];
      if (!rows.length) return [];
      rows[0].hidden = false;
      const fit = Math.max(1, Math.floor(list.clientHeight / rows[0].getBoundingClientRect().height));
      const count = Math.ceil(rows.length / fit),
        size = Math.ceil(rows.length / count);
      return Array.from({ length: count }, (_, number) => ({ section, rows, number, count, size }));
    });
    if (!pages.length) return;
    const { section, rows, number, count, size } = pages[turn % pages.length];
    for (const other of sections) other.hidden = other !== section;
    rows.forEach((row, index) => {
      row.hidden = Math.floor(index / size) !== number;
    });
    section.querySelector("small").textContent = count > 1 ? `${number + 1} / ${count}` : "";
  }

  show();
  setInterval(() => {
    turn += 1;
    show();
  }, PAGE_MS);
  addEventListener("resize", show);
  document.addEventListener("tilehall:refreshed", show);
})();
