// Typing up a paper sheet: the board follows the boxes, Enter goes to the next box, and a tap answers a question.
"use strict";

(() => {
  const form = document.getElementById("paper"),
    boxes = document.getElementById("boxes");
  const behind = document.getElementById("behind");
  const PAUSE_MS = 350,
    SLOW_MS = 1500,
    RETRY_MS = 2000;
  const NEEDS_NO_SCORE = /^$|[-−–] *\d+ *$|\) *$/; // An empty box, an overtime penalty, or the tiles left.
  let due,
    isAsking = false,
    isStale = false,
    isHalfTyped = false;

  function tell(text) {
    Object.assign(behind, { textContent: text, hidden: !text });
  }

  function askIn(milliseconds) {
    clearTimeout(due);
    due = setTimeout(ask, milliseconds);
  }

  // One request is in flight at a time. Whatever is typed meanwhile goes in the next.
  async function ask() {
    if (isAsking || !isStale) return;
    isAsking = true;
    isStale = false;
    const slow = setTimeout(() => behind.hidden && tell(behind.dataset.slow), SLOW_MS);
    try {
      await Tilehall.refresh();
      tell("");
      form.classList.toggle("unread", isStale || isHalfTyped);
      askIn(PAUSE_MS);
    } catch {
      isStale = true;
      tell(behind.dataset.failed);
      askIn(RETRY_MS * (1 + Math.random())); // At random, so that the phones that were refused do not return together.
    } finally {
      clearTimeout(slow);
      isAsking = false;
    }
  }

  function query() {
    const typed = [...new FormData(form)].filter(
      ([name, value]) => value && !["once", "csrfmiddlewaretoken"].includes(name),
    );
    return String(new URLSearchParams(typed));
  }

  function changed() {
    PaperDraft.keep(query());
    form.classList.add("unread");
  }

  function follow() {
    changed();
    history.replaceState(null, "", `?${query()}`);
    isStale = true;
    isHalfTyped = false;
    askIn(PAUSE_MS);
  }

  // The page is left only once the server has answered, so a save that is lost leaves the sheet on screen.
  async function save(event) {
    event.preventDefault();
    const unsent = document.getElementById("unsent");
    unsent.hidden = true;
    PaperDraft.keep(query());
    const sending = Tilehall.request(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
    const { reply } = await sending.catch(() => ({}));
    if (!reply || reply.status >= 500) unsent.hidden = false;
    else if (reply.url.endsWith("?saved")) location.assign(reply.url);
    else form.submit(); // It was refused, and the same form brings the page that says why.
  }

  // What was typed here before comes back, unless it was typed over another version of the sheet.
  function restore() {
    const draft = PaperDraft.kept();
    if (!draft || draft === location.search.slice(1)) return;
    if (new URLSearchParams(draft).get("version") === form.elements.version.value) location.replace(`?${draft}`);
  }

  // The squares that were chosen for a turn, and for those after it, rested on its old word and score.
  function forgetSquares(turn) {
    for (let later = turn; later; later = later.nextElementSibling) later.querySelector("[name^=chosen]").value = "";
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

  // The turn with that number, and all after it, move on by one box. The new turn is a pass until it is typed over.
  function insertTurn() {
    const number = document.getElementById("missing");
    const turn = boxes.children[number.value - 1];
    if (!turn) return number.focus();
    const isTyped = (one) => [...one.children].some((box) => box.value);
    if (isTyped(boxes.lastElementChild)) makeRoom(boxes.lastElementChild);
    if (isTyped(boxes.lastElementChild)) return; // The sheet is full.
    for (let later = boxes.lastElementChild; later !== turn; later = later.previousElementSibling) {
      for (const [at, box] of [...later.children].entries())
        box.value = later.previousElementSibling.children[at].value;
    }
    for (const box of turn.children) box.value = "";
    turn.firstElementChild.value = "pass";
    number.value = "";
    turn.firstElementChild.focus();
    turn.firstElementChild.select();
    follow();
  }

  function choose(answer) {
    for (const [name, value] of Object.entries(JSON.parse(answer.dataset.fills))) {
      const box = form.elements[name];
      box.value = value;
      if (/^(word|score)/.test(name)) {
        makeRoom(box.closest(".turn"));
        forgetSquares(box.closest(".turn"));
      }
    }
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
    if (!target.name) return;
    if (turn) makeRoom(turn);
    if (/^(word|score)/.test(target.name)) forgetSquares(turn);
    // A word without its score is no mistake yet, so the board waits for the score.
    isHalfTyped = target.name.startsWith("word") && !turn.children[1].value && !NEEDS_NO_SCORE.test(target.value);
    if (isHalfTyped) changed();
    else follow();
  });
  form.addEventListener("submit", save);
  form.addEventListener(
    "change",
    ({ target }) => document.activeElement.closest(".turn") !== target.closest(".turn") && follow(),
  );
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.closest(".turn, #missing")) return;
    event.preventDefault();
    if (event.target.id === "missing") return insertTurn();
    const shown = [...boxes.querySelectorAll("input")].filter((box) => box.offsetParent);
    shown[shown.indexOf(event.target) + 1]?.focus();
    if (!event.target.name.startsWith("word")) follow();
  });
  form.addEventListener("click", ({ target }) => {
    const number = target.closest("[data-option]")?.dataset.option;
    const option = number ? form.querySelector(`[data-number="${number}"]`) : target.closest("[data-squares]");
    if (option) choose(option);
  });
  document.getElementById("insert").addEventListener("click", insertTurn);
  document.addEventListener("tilehall:refreshed", draw);
  draw();
  if (form.matches("[data-refused]")) follow();
  else restore();
})();
