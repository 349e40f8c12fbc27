// Guards against three slips that can happen on any page.
"use strict";

// A quick server answers between the two halves of a double click, and the second would press whatever is there by then.
(() => {
  const DOUBLE_CLICK_MS = 400,
    KEY = "tilehall:pressed";

  function settle(since) {
    const left = since + DOUBLE_CLICK_MS - Date.now();
    if (left <= 0 || left > DOUBLE_CLICK_MS) return;
    document.documentElement.classList.add("settling");
    setTimeout(() => document.documentElement.classList.remove("settling"), left);
  }

  // A browser may refuse storage. Then only the page that was clicked is guarded.
  try {
    settle(Number(sessionStorage.getItem(KEY)));
  } catch {}
  document.addEventListener(
    "click",
    (event) => {
      const button = event.target.closest("button");
      if (!event.detail || button?.type !== "submit" || !button.form) return;
      settle(Date.now());
      try {
        sessionStorage.setItem(KEY, Date.now());
      } catch {}
    },
    true,
  );
})();

// A name in Hebrew or Arabic would reverse the figures beside it, so each is fenced off with Unicode's isolates.
document.addEventListener("DOMContentLoaded", () => {
  const LETTER = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]";
  const NAME = new RegExp(`\u2068?(${LETTER}+(?:[ '’.\\u200c-]{1,2}${LETTER}+)*)\u2069?`, "g");

  function isolate(node) {
    if (node.textContent.search(NAME) < 0 || node.matches?.("script, textarea, option")) return;
    if (node.nodeType === Node.TEXT_NODE) node.data = node.data.replace(NAME, "\u2068$1\u2069");
    else node.childNodes.forEach(isolate);
  }

  isolate(document.body);
  const isolateAdded = (changes) => changes.forEach((change) => change.addedNodes.forEach(isolate));
  new MutationObserver(isolateAdded).observe(document.body, { childList: true, subtree: true });
});

// An iPhone's number pad has no minus sign, so a score box gets one while it is being typed in.
(() => {
  if (!matchMedia("(pointer: coarse)").matches) return;
  const key = Object.assign(document.createElement("button"), { type: "button", className: "minus", tabIndex: -1 });
  key.textContent = "±";
  key.setAttribute("aria-label", document.currentScript.dataset.minus);
  key.addEventListener("mousedown", (event) => event.preventDefault()); // The box keeps the cursor and the keypad.
  key.addEventListener("click", () => {
    const box = key.previousElementSibling;
    box.value = box.value.startsWith("-") ? box.value.slice(1) : `-${box.value}`;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches("input.score:not([type=number])")) {
      target.after(key);
      key.style.left = `${target.offsetLeft + target.offsetWidth - key.offsetWidth}px`;
      key.style.top = `${target.offsetTop}px`;
      key.style.height = `${target.offsetHeight}px`;
    } else if (target !== key) {
      key.remove();
    }
  });
})();
