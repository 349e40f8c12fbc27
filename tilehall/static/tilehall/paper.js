// Typing up a paper sheet: the board follows the boxes, Enter goes to the next box, and a tap settles a doubtful square.
"use strict";

(() => {
  const form = document.getElementById("paper"),
    boxes = document.getElementById("boxes");
  const PAUSE_MS = 350;
  let typing;

  function follow() {
    const typed = [...new FormData(form)].filter(
      ([name, value]) => value && !["once", "csrfmiddlewaretoken"].includes(name),
    );
    history.replaceState(null, "", `?${new URLSearchParams(typed)}`);
    clearTimeout(typing);
    typing = setTimeout(() => Tilehall.refresh().catch(() => {}), PAUSE_MS);
  }

  // There is always an empty row below the one being typed in.
  function makeRoom(turn) {
    const seats = Number(boxes.dataset.seats),
      count = boxes.children.length;
    if ([...boxes.children].indexOf(turn) < count - seats || count + seats > form.dataset.most) return;
    for (let line = count + 1; line <= count + seats; line += 1) {
      const added = boxes.lastElementChild.cloneNode(true);
      added.classList.remove("wrong");
      for (const box of added.children) {
        box.value = "";
        for (const name of ["name", "aria-label", "placeholder"]) {
          if (box.hasAttribute(name)) box.setAttribute(name, box.getAttribute(name).replace(/\d+/, line));
        }
      }
      boxes.append(added);
    }
  }

  function choose(option) {
    form.elements[`chosen${option.dataset.line}`].value = option.value;
    follow();
  }

  // An option's number goes on the squares that are its alone, or else on its first that has no number yet.
  function numberedSquares() {
    const options = [...document.querySelectorAll("[data-squares]")].map(({ dataset }) => dataset);
    const covered = options.flatMap((option) => option.squares.split(" "));
    const numbers = new Map();
    for (const option of options) {
      const squares = option.squares.split(" ");
      const own = squares.filter((name) => covered.indexOf(name) === covered.lastIndexOf(name));
      for (const name of own.length ? own : [squares.find((name) => !numbers.has(name))]) {
        numbers.set(name, option.number);
      }
    }
    return numbers;
  }

  function draw() {
    const numbers = numberedSquares();
    for (const { dataset } of document.querySelectorAll("[data-square]")) {
      if (numbers.has(dataset.square)) dataset.option = numbers.get(dataset.square);
      else delete dataset.option;
    }
    const wrong = Number(document.getElementById("news").dataset.wrong);
    [...boxes.children].forEach((turn, index) => turn.classList.toggle("wrong", index + 1 === wrong));
  }

  form.addEventListener("input", ({ target }) => {
    const turn = target.closest(".turn");
    if (turn) makeRoom(turn);
    // A word without its score is no mistake yet, so the board waits for the score.
    const isHalfTyped = target.name.startsWith("word") && !turn.children[1].value && target.value;
    if (!isHalfTyped) follow();
  });
  form.addEventListener(
    "change",
    ({ target }) => document.activeElement.closest(".turn") !== target.closest(".turn") && follow(),
  );
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.closest(".turn")) return;
    event.preventDefault();
    const shown = [...boxes.querySelectorAll("input")].filter((box) => box.offsetParent);
    shown[shown.indexOf(event.target) + 1]?.focus();
    if (!event.target.name.startsWith("word")) follow();
  });
  form.addEventListener("click", ({ target }) => {
    const number = target.closest("[data-option]")?.dataset.option;
    const option = number ? form.querySelector(`[data-number="${number}"]`) : target.closest("[data-squares]");
    if (option) choose(option);
  });
  document.addEventListener("tilehall:refreshed", draw);
  draw();
})();
