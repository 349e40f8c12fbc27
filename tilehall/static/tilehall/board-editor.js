// Painting a board's squares. The text of the layout is what the form sends, and the way in by keyboard.
"use strict";

(() => {
  const SIZE = 15,
    text = document.querySelector("[name=layout]");
  const squares = [...document.querySelectorAll("[data-square]")];
  const brushes = [...document.querySelectorAll("[name=brush]")];
  const marks = () => [...text.value.replace(/\s/g, "").padEnd(SIZE * SIZE, ".")].slice(0, SIZE * SIZE);

  function draw() {
    marks().forEach((mark, at) => {
      const { style = "", label = "?" } = brushes.find((brush) => brush.value === mark)?.dataset ?? {};
      squares[at].className = `square ${style}`;
      if (squares[at].dataset.square !== "H8") squares[at].firstChild.textContent = label;
    });
  }

  squares.forEach((square, at) =>
    square.addEventListener("click", () => {
      const all = marks(),
        brush = brushes.find((choice) => choice.checked).value;
      const mark = all[at] === brush ? "." : brush;
      const both = (line) => (document.getElementById("mirror").checked ? [line, SIZE - 1 - line] : [line]);
      for (const row of both(Math.floor(at / SIZE)))
        for (const column of both(at % SIZE)) all[row * SIZE + column] = mark;
      text.value = all.join("").match(/.{15}/g).join("\n");
      draw();
    }),
  );
  text.addEventListener("input", draw);
  draw();
})();
