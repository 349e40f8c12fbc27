// The scoresheet. The server does all the scoring; this draws what is being typed, and sends until it is heard.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: other scripts use it.
const Sheet = (() => {
  const RETRY_MS = 2000,
    page = document.body.dataset;
  const entry = document.getElementById("entry"),
    box = document.getElementById("move");
  const preview = document.getElementById("preview"),
    told = document.getElementById("told");
  const UNSENT = `tilehall-unsent-${page.game}`;
  const hasKeyboard = matchMedia("(pointer: fine)").matches;
  const twins = JSON.parse(box.dataset.twins);
  let isPreviewing = false,
    sending = false;
  let instead = null; // The play that the server offered for what is in the box, which a second Save accepts.

  function tell(text, level) {
    Object.assign(told, { textContent: text, hidden: !text, className: `notice ${level}` });
  }

  function drawnTile(tag, { letter, value, blank }) {
    const tile = document.createElement(tag);
    tile.className = `tile${blank ? " blank" : ""}${letter.length > 1 ? " wide" : ""}`;
    tile.append(letter, Object.assign(document.createElement("sub"), { textContent: value || "" }));
    return tile;
  }

  const squareNamed = (name) => document.querySelector(`[data-square="${name}"]`);

  // An Erudit turn has several parts, joined by +. Taps and the arrow are about the last.
  const earlierParts = () => box.value.slice(0, box.value.lastIndexOf("+") + 1);
  const lastPart = () => box.value.slice(earlierParts().length);

  function typedStart() {
    const latin = [...lastPart()].map((letter) => twins[letter] ?? letter).join("");
    const [, row, column, downColumn, downRow] = /^\s*(?:(\d\d?)([a-o])|([a-o])(\d\d?))\b/i.exec(latin) ?? [];
    if (row) return { name: column.toUpperCase() + row, down: false };
    return downRow ? { name: downColumn.toUpperCase() + downRow, down: true } : null;
  }

  function draw({ tiles, words, bonus, score, fault }) {
    for (const ghost of document.querySelectorAll(".ghost")) ghost.remove();
    const [chips, sum] = preview.children;
    const focused = [...chips.children].indexOf(document.activeElement);
    chips.replaceChildren();
    for (const tile of tiles) {
      squareNamed(tile.square).appendChild(drawnTile("span", tile)).classList.add("ghost");
      if (!tile.flipped) continue;
      const chip = chips.appendChild(drawnTile("button", tile));
      Object.assign(chip, { type: "button", ariaLabel: `${preview.dataset.blank}: ${tile.letter}` });
      chip.setAttribute("aria-pressed", tile.blank);
      chip.addEventListener("mousedown", (event) => event.preventDefault()); // Keeps a phone's keyboard open.
      chip.addEventListener("click", () => type(tile.flipped));
    }
    chips.children[focused]?.focus();
    sum.className = fault ? "soft small" : "";
    sum.textContent = fault ?? "";
    if (words) {
      const parts = [...words.map(([word, points]) => `${word} ${points}`), ...(bonus ? [bonus] : [])];
      sum.append(
        parts.length > 1 ? `${parts.join(" + ")} = ` : `${words[0][0]} `,
        Object.assign(document.createElement("b"), { textContent: score }),
      );
    }
  }

  // One request is in flight at a time. What is typed meanwhile is asked about when it is back.
  async function show() {
    const start = typedStart();
    delete document.querySelector("[data-arrow]")?.dataset.arrow;
    if (start) squareNamed(start.name)?.setAttribute("data-arrow", start.down ? "↓" : "→");
    const typed = box.value,
      text = /\S\s+\S/.test(lastPart()) ? typed : earlierParts().slice(0, -1);
    if (!text) return draw({ tiles: [] });
    if (isPreviewing) return;
    isPreviewing = true;
    const query = new URLSearchParams(location.search),
      version = page.version;
    query.set("preview", text);
    const found = await Tilehall.request(`?${query}`)
      .then((answer) => JSON.parse(answer.text))
      .catch(() => ({ tiles: [] }));
    isPreviewing = false;
    if (typed === box.value && version === page.version) draw(found);
    else show();
  }

  function type(text) {
    if (box.value !== text) box.value = text;
    entry.elements.overruled.value = "";
    instead = null;
    if (!sending) tell("");
    show();
  }

  function tap(name) {
    const start = typedStart(),
      earlier = earlierParts() && `${earlierParts()} `;
    if (/^\s*swap\s*$/i.test(lastPart())) type(`${earlier}swap ${name} + `);
    else {
      const word = start ? (lastPart().trim().split(/\s+/)[1] ?? "") : "";
      const down = start?.name === name ? !start.down : start?.down;
      type(`${earlier}${down ? name : name.slice(1) + name[0]} ${word}`);
    }
    box.focus({ preventScroll: true });
  }

  function addPart(text) {
    const parts = box.value.split("+").map((part) => part.trim());
    type([...parts.filter(Boolean), text].join(" + "));
    box.focus({ preventScroll: true });
  }

  // The same request each time: it names its move's number, so one that did arrive is not stored twice.
  async function deliver(body) {
    for (;;) {
      try {
        const options = { method: "POST", body: new URLSearchParams(body), headers: { Accept: "application/json" } };
        const { reply, text } = await Tilehall.request(location.pathname, options);
        if (reply.headers.get("Content-Type") === "application/json" && reply.status < 500) return JSON.parse(text);
        if (reply.status === 404) location.reload(); // The page that comes says what happened to the link.
        if (reply.status <= 500) return { level: "error", code: "broken", detail: told.dataset.broken };
      } catch {
        // Nothing came back.
      }
      tell(told.dataset.waiting, "warning");
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }

  async function keepUntilDelivered(body) {
    localStorage.setItem(UNSENT, body);
    const answer = await deliver(body);
    localStorage.removeItem(UNSENT);
    return answer;
  }

  async function send(fields) {
    if (sending) return false;
    sending = box.readOnly = true;
    const body = new URLSearchParams(fields),
      action = body.get("do");
    let answer = await keepUntilDelivered(body);
    if (answer.question) {
      tell("");
      body.set("answer", await askQuestion(answer.question, answer.choices));
      if (body.get("answer")) answer = await keepUntilDelivered(body);
    }
    for (const form of document.forms) Tilehall.renew(form);
    const saved = !answer.code && action !== "judge";
    if (saved && page.phase === "fixing") location.replace(location.pathname);
    else if (saved || answer.code?.startsWith("stale") || answer.code === "closed") {
      if (saved && ["move", "pass", "exchange"].includes(action)) entry.reset();
      await Tilehall.refresh().catch(() => {});
    }
    if (answer.code && body.get("move")) box.value = body.get("move");
    entry.elements.overruled.value = answer.code === "word_not_found" ? "on" : "";
    instead = answer.instead;
    tell(answer.detail, instead || answer.code === "word_not_found" ? "warning" : answer.level);
    sending = box.readOnly = false;
    if (saved) {
      document.dispatchEvent(new Event("tilehall:saved"));
      if (hasKeyboard) (document.getElementById("left") ?? box).focus({ preventScroll: true });
    }
    return saved;
  }

  // For what no form on the page sends.
  function record(fields) {
    const { csrfmiddlewaretoken, number } = Object.fromEntries(new FormData(entry));
    return send({ csrfmiddlewaretoken, number, ...fields });
  }

  document.addEventListener("submit", (event) => {
    if (!event.target.closest("main")) return;
    event.preventDefault();
    const fields = new FormData(event.target);
    if (event.submitter?.name) fields.set(event.submitter.name, event.submitter.value);
    if (["pass", "exchange"].includes(fields.get("do"))) fields.set("rack", entry.elements.rack.value);
    if (instead && event.target === entry) fields.set("move", instead);
    send(fields);
  });
  document.addEventListener("click", (event) => {
    const square = event.target.closest("[data-square]");
    if (square && !sending && box.offsetParent) tap(square.dataset.square);
  });
  document.getElementById("another-word")?.addEventListener("click", () => sending || addPart(""));
  document.getElementById("take-blank")?.addEventListener("click", () => sending || addPart("swap "));
  document.addEventListener("toggle", ({ target }) => target.open && target.querySelector("#exchanged")?.focus(), true);
  document.addEventListener("tilehall:refreshed", show);
  box.addEventListener("input", () => type(box.value));
  box.addEventListener("keydown", (event) => event.key === "Escape" && type(""));

  if (hasKeyboard) box.focus({ preventScroll: true });
  show();
  if (localStorage.getItem(UNSENT)) send(localStorage.getItem(UNSENT));
  return { record };
})();
