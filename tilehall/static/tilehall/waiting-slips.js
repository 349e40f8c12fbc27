// The slips that wait under the result box. They are in the browser's storage, so that they outlast the page.
// A slip is plain data: what was `typed`, and the `answer` that says why it is not saved. One that went to the server
// also has its `game` and `seat`, and what was `confirmed` about its scores.
"use strict";

// `desk` has what the buttons do: `takeUp`, `sendAgain`, `sendUnanswered` and `focus`.
// biome-ignore lint/correctness/noUnusedVariables: desk.js uses it.
function waitingSlips(form, desk) {
  const KEPT_MS = 14 * 24 * 60 * 60 * 1000;
  const words = form.dataset;
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // A key is the desk's address, the time and a count. Each slip has its own, so two tabs cannot overwrite each other's.
  const keys = () =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith(form.action))
      .sort();
  const read = (key) => JSON.parse(localStorage.getItem(key));
  const isUnanswered = (slip) => slip.answer.code === "unanswered";
  const isQueried = (slip) => ["score_unusual", "score_repeated"].includes(slip.answer.code);
  const unanswered = () => keys().filter((key) => isUnanswered(read(key)));

  function keep(slip, key = `${form.action} ${Date.now()} ${keys().length}`) {
    localStorage.setItem(key, JSON.stringify(slip));
    draw();
  }

  function drop(key) {
    localStorage.removeItem(key);
    draw();
  }

  // A slip that waits is no longer needed once the same scores have reached the server. Nor is a try at that
  // game in which a score was not a number.
  function dropCopiesOf(saved) {
    const resultOf = ({ game, seat, typed: [, ...scores] }) => `${game?.id} ${seat ? scores.reverse() : scores}`;
    const isMistyped = ({ game, typed: [, ...scores] }) =>
      game?.id === saved.game.id && !scores.every((score) => /^[-−]?\d+$/.test(score.trim()));
    for (const key of keys()) {
      if (resultOf(read(key)) === resultOf(saved) || isMistyped(read(key))) drop(key);
    }
  }

  // Slips hold full names, so those that were left behind, at any event, are not kept for ever.
  function dropOld() {
    for (const key of Object.keys(localStorage)) {
      const keptAt = key.match(/\/desk\/ (\d+) \d+$/)?.[1];
      if (keptAt && Date.now() - keptAt > KEPT_MS) localStorage.removeItem(key);
    }
  }

  // The second click of a double click would land on the next slip's button, which has moved up meanwhile.
  function button(textContent, act, className = "compact") {
    const onclick = (event) => event.detail < 2 && act();
    return element("button", { type: "button", className, textContent, onclick });
  }

  function row(key) {
    const slip = read(key);
    const { game, seat, typed, answer } = slip;
    const scores = game
      ? `${game.label}: ${game.names[seat]} ${typed[1]} – ${game.names[1 - seat]} ${typed[2]}`
      : `${typed[0]} ${typed.slice(1).filter(Boolean).join("–")}`;
    const dropAnd = (act) => () => {
      drop(key);
      act();
    };
    const confirm = () => {
      keep({ ...slip, confirmed: answer.confirmation }, key);
      desk.sendAgain([key]);
    };
    const preview = dropAnd(() => location.assign(answer.preview));
    const takeUp = dropAnd(() => desk.takeUp(slip));
    const notice = element("p", { className: "notice error", textContent: `${scores}\n${answer.detail}\n` });
    if (isQueried(slip)) notice.append(button(words.saveAgain, confirm), " ");
    notice.append(answer.preview ? button(words.preview, preview) : button(words.putBack, takeUp));
    notice.append(" ", button(words.discard, dropAnd(desk.focus)));
    return notice;
  }

  function draw() {
    const heading = element("div", { className: "heading" });
    heading.append(element("h3", { textContent: words.waiting }));
    if (unanswered().length) heading.append(button(words.sendAgain, desk.sendUnanswered, "compact primary"));
    document.getElementById("unsaved").replaceChildren(...(keys().length ? [heading, ...keys().map(row)] : []));
  }

  addEventListener("storage", draw);
  dropOld();
  draw();
  return { keys, read, keep, dropCopiesOf, unanswered, isUnanswered, isQueried };
}
